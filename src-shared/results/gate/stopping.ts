import { counted } from '../../text/excerpt.ts'
import { cellNames } from '../cells.ts'
import type { CellChange, Comparison } from '../compare.ts'
import type { Remark } from './rules.ts'

export function pointsText(drop: number): string {
  return counted(Math.ceil(Number((drop * 100).toFixed(6))), 'point')
}

/** A cell that never failed before, and fails this often in a row, is dead unless its record was luck. */
const DEAD_AFTER = 10

const looksDead = ({ baseline, candidate }: CellChange): boolean =>
  baseline.passed === baseline.graded && candidate.passed === 0 && candidate.graded >= DEAD_AFTER

/** What a gate says of where `--repeat auto` stopped, and of what that leaves open. */
export function stoppingRemarks({ candidate, weighed, significant, regressions }: Comparison): Remark[] {
  const { stopped, saved, attempts, run_id } = candidate
  const remarks: Remark[] = []
  if (weighed?.cut_short) {
    const text = `Run ${run_id} stopped before this comparison was decided. Run it again with this baseline.`
    remarks.push({ kind: 'doubt', text })
  }
  const dead = weighed && !significant ? regressions.filter(looksDead) : []
  if (dead.length > 0) {
    const names = cellNames(
      dead,
      (cell) => `${cell.baseline.passed}/${cell.baseline.graded} → 0/${cell.candidate.graded}`,
    )
    const text = `The baseline has too few attempts to tell whether ${names} broke. Make it again with more repeats.`
    remarks.push({ kind: 'doubt', text })
  }
  if (stopped === 'budget' && !significant) {
    const text = 'The attempts that were allowed showed no regression, but did not rule one out (--max-attempts).'
    remarks.push({ kind: 'met', text })
  }
  if (weighed && !significant) {
    const text = `It could have missed a drop of up to ${pointsText(weighed.could_miss)} in the pass rate.`
    remarks.push({ kind: 'met', text })
  }
  if (stopped) {
    const saving = saved ? `, ${counted(saved, 'fewer', 'fewer')} than --repeat 5 makes` : ''
    remarks.push({ kind: 'note', text: `It stopped after ${counted(attempts, 'attempt')}${saving}.` })
  }
  return remarks
}
