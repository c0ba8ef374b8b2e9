import { UserError } from '../../../src-shared/problem.ts'
import { compare } from '../../../src-shared/results/compare.ts'
import { type GateOutcome, judgeGate, worstOf } from '../../../src-shared/results/gate.ts'
import type { Gate } from '../../../src-shared/results/run.ts'
import { byTarget } from '../../reports/merged.ts'
import { checkOutputs, type OutputFiles } from '../../reports/outputs.ts'
import type { Results } from '../../reports/results.ts'
import { writeAndList } from '../conclude.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingResults } from '../lookup.ts'
import { askedGate, type GateOptions } from '../options.ts'
import { paint, print } from '../terminal.ts'
import { oneLine } from '../views/layout.ts'
import { GATE_EXIT, printGate, printSummary } from '../views/outcome.ts'

/** A run that had a baseline is reported beside it again. Where that is gone, the run stands alone. */
async function writeWithBaseline(candidate: Results, options: OutputFiles & StoreOption): Promise<void> {
  const { run, summary } = candidate
  const wanted = run?.settings.gate?.baseline
  if (!run || !wanted?.outcome) return writeAndList(candidate, options)
  let isAtHand = false
  await usingResults(wanted.file ?? wanted.run_id, options, async (baseline) => {
    isAtHand = baseline.summary.run_id === wanted.run_id
    if (!isAtHand) return
    const comparison = compare(baseline, candidate, wanted.alpha ?? undefined)
    await writeAndList(
      { ...candidate, compared: { baseline, candidate, comparison, gate: judgeGate(summary, run) } },
      options,
    )
  }).catch((error: unknown) => {
    if (isAtHand || !(error instanceof UserError)) throw error
  })
  if (isAtHand) return
  print(oneLine(`The baseline, run ${wanted.run_id}, is no longer at hand, so the run is reported alone.`))
  await writeAndList(candidate, options)
}

/** In a file with several targets each must meet the gate, so that a good one cannot carry a bad one. */
async function worstOutcome(results: Results, gate: Gate): Promise<GateOutcome> {
  const parts = await byTarget(results)
  const outcomes = parts.map(({ run, summary, target }) => {
    const outcome = judgeGate(summary, { planned: run?.planned ?? 0, settings: { gate } })
    return parts.length === 1 ? outcome : { ...outcome, reason: `${target}: ${outcome.reason}` }
  })
  return worstOf(outcomes) as GateOutcome
}

export async function report(reference: string, options: OutputFiles & StoreOption & GateOptions): Promise<ExitCode> {
  checkOutputs(options)
  return usingResults(reference, options, async (results) => {
    printSummary(results.summary)
    const { run } = results
    if (run && run.attempts < run.planned) {
      print(paint.yellow(`The run has not finished: only ${run.attempts} of its ${run.planned} attempts are here.`))
    }
    const gate = askedGate(options)
    const outcome = gate && (await worstOutcome(results, gate))
    if (outcome === null) {
      await writeWithBaseline(results, options)
      return EXIT.ok
    }
    await writeAndList({ ...results, gate: outcome }, options)
    printGate(outcome)
    return GATE_EXIT[outcome.result]
  })
}
