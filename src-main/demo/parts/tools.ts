import { attemptName } from '../../../src-shared/results/explanation.ts'
import type { DemoPart } from '../part.ts'

const PACKS = ['../../task-packs/travel-booking.yaml']
const PLANTED = ['cheapest-flight [tool-malformed]', 'nonstop-flight', 'no-flights', 'change-date']

export const tools: DemoPart = async ({ play }) => {
  await play({
    name: 'demo-tools-baseline',
    introduction: 'A travel agent works with tools that Checkride hosts, watches and sometimes breaks on purpose.',
    request: { packs: PACKS, target: 'careful' },
    isPlanted: () => false,
  })
  await play({
    name: 'demo-tools-candidate',
    introduction: 'The same agent after a careless rewrite. Its replies still sound fine, but its calls give it away.',
    request: { packs: PACKS, target: 'careless' },
    isPlanted: (attempt) => PLANTED.includes(attemptName(attempt)),
  })
}
