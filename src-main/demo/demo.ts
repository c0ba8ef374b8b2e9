import { UserError } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { planRun } from '../engine/plan.ts'
import { type RunControl, startRun } from '../engine/run.ts'
import { surroundingsOf } from '../engine/surroundings.ts'
import { shippedFile } from '../system/places.ts'
import { serveSite } from './site.ts'

export interface DemoStep {
  name: string
  introduction: string
  pack: string
  target: string
  /** The tasks that the planted faults break. The demo is only a success if these fail, and no others. */
  plantedFailures: string[]
}

const STEPS: DemoStep[] = [
  {
    name: 'demo-buggy',
    introduction: 'An agent answers seven questions about a small local site. It sounds sure of all seven.',
    pack: 'answers.yaml',
    target: 'buggy',
    plantedFailures: ['team-price', 'stars', 'weekly-downloads'],
  },
  {
    name: 'demo-mended',
    introduction: 'The same agent, with those three bugs mended.',
    pack: 'answers.yaml',
    target: 'mended',
    plantedFailures: [],
  },
]

export interface DemoGuide {
  before(step: DemoStep): void
  after(step: DemoStep, run: Run): Promise<void>
}

/** Real runs of real agents, from files that ship with Checkride. Nothing leaves this machine. */
export async function runDemo(control: RunControl, guide?: DemoGuide): Promise<void> {
  const folder = shippedFile('examples', 'demo')
  const site = await serveSite(shippedFile('examples', 'demo', 'site'))
  try {
    const surroundings = surroundingsOf(folder, { DEMO_SITE: site.url })
    for (const step of STEPS) {
      guide?.before(step)
      const plan = planRun({ packs: [step.pack], target: step.target }, surroundings)
      const { run, problems } = await startRun(plan, { name: step.name }, control)
      if (problems.length > 0) throw new UserError(problems)
      if (run.status !== 'finished') return
      await guide?.after(step, run)
    }
  } finally {
    site.close()
  }
}
