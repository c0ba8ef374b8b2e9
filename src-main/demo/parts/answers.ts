import { shippedFile } from '../../system/places.ts'
import type { DemoPart, DemoStep } from '../part.ts'
import { serveSite } from '../site.ts'

const STEPS: DemoStep[] = [
  {
    name: 'demo-buggy',
    introduction: 'An agent answers seven questions about a small local site. It sounds sure of all seven.',
    request: { packs: ['answers.yaml'], target: 'buggy' },
    isPlanted: ({ task_id }) => ['team-price', 'stars', 'weekly-downloads'].includes(task_id),
  },
  {
    name: 'demo-mended',
    introduction: 'The same agent, with those three bugs mended.',
    request: { packs: ['answers.yaml'], target: 'mended' },
    isPlanted: () => false,
  },
]

export const answers: DemoPart = async ({ play }) => {
  const site = await serveSite(shippedFile('examples', 'demo', 'site'))
  try {
    for (const step of STEPS) await play(step, { DEMO_SITE: site.url })
  } finally {
    site.close()
  }
}
