import { counted } from '../text/excerpt.ts'
import { percent } from '../text/units.ts'
import { cellName } from './cells.ts'
import type { Comparison } from './compare.ts'
import type { GateOutcome } from './gate.ts'
import { DEFAULT_GATE } from './run.ts'

export interface RegressionGate {
  /** Null fails on any drop. With a number, the comparison must have been made at that alpha. */
  alpha: number | null
  /** The largest share of the baseline's cells that may have no pair. */
  max_unpaired: number
}

export const DEFAULT_MAX_UNPAIRED = 0.2

export function formatP(p: number): string {
  return p < 0.0001 ? 'p < 0.0001' : `p = ${Number(p.toPrecision(2))}`
}

function whyInconclusive(comparison: Comparison, { alpha, max_unpaired }: RegressionGate): string | null {
  const { baseline, candidate, paired, unpaired_rate, repeats_needed } = comparison
  const unfinished = [baseline, candidate].find(({ finished }) => !finished)
  if (unfinished) return `Run ${unfinished.run_id} has not finished.`
  if (paired === 0) return 'The runs have no graded task in common.'
  if (unpaired_rate > max_unpaired) {
    return `${percent(unpaired_rate)} of the baseline's cells have no pair, and at most ${percent(max_unpaired)} may (--max-unpaired).`
  }
  if (alpha === null || repeats_needed === null) return null
  return `The runs are too small for any drop to be significant at ${alpha}. Make both with at least ${counted(repeats_needed, 'repeat')} (--repeat ${repeats_needed}).`
}

/** What the comparison says, in one sentence, whether or not it gates anything. */
export function findingOf({ paired, regressions, significant, p_value, repeats_needed }: Comparison): string {
  const [worst] = regressions
  if (p_value === null) return 'The runs have no graded task in common.'
  if (worst === undefined) return `None of ${counted(paired, 'cell')} got worse.`
  const which = regressions.length === 1 ? cellName(worst) : `${regressions.length} of ${paired} cells`
  if (significant) return `${which} got worse, by more than chance explains (${formatP(p_value)}).`
  if (repeats_needed !== null) return `${which} got worse. The runs are too small to tell that from chance.`
  return `${which} got worse, which chance could explain (${formatP(p_value)}).`
}

export function judgeComparison(
  comparison: Comparison,
  gate: RegressionGate,
  maxSkipped: number = DEFAULT_GATE.max_skipped,
): GateOutcome {
  const obstacle = whyInconclusive(comparison, gate)
  if (obstacle) return { result: 'inconclusive', reason: obstacle }
  const isMissed = gate.alpha === null ? comparison.regressions.length > 0 : comparison.significant
  if (!isMissed && comparison.skipped_rate > maxSkipped) {
    const reason = `${percent(comparison.skipped_rate)} of the candidate's attempts at the paired cells were skipped, and at most ${percent(maxSkipped)} may be (--max-skipped).`
    return { result: 'inconclusive', reason }
  }
  return { result: isMissed ? 'missed' : 'met', reason: findingOf(comparison) }
}

/** Says how much of the candidate was skipped, where that is too much to go by. */
export function skipsOf({ skipped_rate }: Comparison): string | null {
  if (skipped_rate <= DEFAULT_GATE.max_skipped) return null
  return `${percent(skipped_rate)} of the candidate's attempts were skipped.`
}

/** What was not compared may hide a regression, so only a whole comparison is shown as a clean result. */
export function isWhole(comparison: Comparison): boolean {
  const { unpaired_rate, baseline, candidate } = comparison
  return unpaired_rate === 0 && skipsOf(comparison) === null && baseline.finished && candidate.finished
}
