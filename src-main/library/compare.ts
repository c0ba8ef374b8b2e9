import { UserError } from '../../src-shared/problem.ts'
import { rowOf } from '../../src-shared/results/attempt.ts'
import { type Comparison, compare as compareSides, type Side } from '../../src-shared/results/compare.ts'
import type { GateOutcome } from '../../src-shared/results/gate.ts'
import { DEFAULT_MAX_UNPAIRED, judgeComparison } from '../../src-shared/results/regression-gate.ts'
import { requireOneTarget } from '../reports/results.ts'
import { readResultsFile } from '../reports/results-file.ts'
import type { RunResult } from './run.ts'

export interface CompareOptions {
  /** Fail only on a drop that chance does not explain. Without it, any drop fails. */
  alpha?: number
  max_unpaired?: number
  max_skipped?: number
}

export interface CompareResult extends Comparison {
  /** Whether the gate was met. An inconclusive comparison has not passed. */
  passed: boolean
  gate: GateOutcome
}

async function sideOf(given: RunResult | string): Promise<Side> {
  if (typeof given !== 'string') {
    const { run, summary, attempts } = given
    return {
      run,
      summary,
      target: run.target.name,
      rows: attempts.map((attempt, position) => rowOf(attempt, position)),
    }
  }
  const results = readResultsFile(given)
  await requireOneTarget(given, results)
  return results
}

/** Each side is what `run` gave, or the path of a results file. */
export async function compare(
  baseline: RunResult | string,
  candidate: RunResult | string,
  { alpha, max_unpaired = DEFAULT_MAX_UNPAIRED, max_skipped }: CompareOptions = {},
): Promise<CompareResult> {
  const areRates = [max_unpaired, max_skipped ?? 0].every((rate) => rate >= 0 && rate <= 1)
  if (!((alpha === undefined || (alpha > 0 && alpha < 1)) && areRates)) {
    throw new UserError({
      message: 'alpha, max_unpaired or max_skipped is out of range',
      fix: 'give rates between 0 and 1',
    })
  }
  const comparison = compareSides(await sideOf(baseline), await sideOf(candidate), alpha)
  const gate = judgeComparison(comparison, { alpha: alpha ?? null, max_unpaired }, max_skipped)
  return { ...comparison, gate, passed: gate.result === 'met' }
}
