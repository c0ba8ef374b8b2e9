import type { Pack } from '../../../src-shared/pack/pack.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { ScenarioWriter } from '../../engine/drafting/generate.ts'
import type { Surroundings } from '../../engine/surroundings.ts'
import { Refusal } from '../refusal.ts'

export type ScenarioDrafter = (pack: Pack, count: number, signal: AbortSignal) => Promise<Pack>

/** Adds `count` tasks to a pack, shared out among those that it has. */
export function scenarioDrafter(model: string | undefined, surroundings: Surroundings): ScenarioDrafter {
  if (model === undefined) {
    return async () => {
      const fix = 'leave scenarios out, or start the server with --model PROVIDER:MODEL'
      throw new UserError({ message: 'scenarios need a model, and this server has none', fix })
    }
  }
  // A missing key then stops the server's start, and not its first request.
  new ScenarioWriter(model, [], surroundings)

  return async (pack, count, signal) => {
    const writer = new ScenarioWriter(model, pack.tasks, surroundings)
    const tasks = [...pack.tasks]
    for (const [index, base] of pack.tasks.slice(0, count).entries()) {
      const share = Math.ceil((count - index) / pack.tasks.length)
      const { scenarios } = await writer.write(base, share, signal).catch((error: unknown) => {
        throw error instanceof UserError && error.problems[0] ? new Refusal(502, error.problems[0]) : error
      })
      tasks.push(...scenarios.map(({ task }) => task))
    }
    if (tasks.length > pack.tasks.length) return { ...pack, tasks, placeOf: () => ({ file: pack.file }) }
    throw new Refusal(502, { message: 'the model gave no scenario that could be used', fix: 'try again' })
  }
}
