import { planResume } from '../../engine/resume.ts'
import { resumeRun } from '../../engine/run.ts'
import { checkOutputs, type OutputFiles } from '../../reports/outputs.ts'
import { conclude, watched } from '../conclude.ts'
import type { ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingRun } from '../lookup.ts'
import { type QueueOption, surroundingsFor, usingQueue } from '../queueing.ts'
import { print } from '../terminal.ts'

export async function resume(
  reference: string,
  options: OutputFiles & StoreOption & QueueOption & { target?: string },
): Promise<ExitCode> {
  checkOutputs(options)
  return usingRun(reference, options, async (run, store) => {
    if (run.status === 'finished') {
      print(`Run ${run.run_id} has already finished.`)
      return conclude(store, { run, problems: [] }, options)
    }
    const plan = await planResume(store, run, surroundingsFor(options), options.target)
    return usingQueue(options, async (queue) =>
      conclude(store, await watched(store, (control) => resumeRun(plan, run.run_id, { ...control, queue })), options),
    )
  })
}
