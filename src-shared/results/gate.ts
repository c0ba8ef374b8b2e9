import { counted } from '../text/excerpt.ts'
import { percent } from '../text/units.ts'
import type { Gate } from './run.ts'
import type { Summary } from './summary.ts'

/** `inconclusive` keeps a broken harness apart from a worse agent. */
export interface GateOutcome {
  result: 'met' | 'missed' | 'inconclusive' | 'none'
  reason: string
}

type Totals = Pick<Summary, 'attempts' | 'graded' | 'skipped' | 'pass_rate' | 'supported_rate'>

export function judgeGate(summary: Totals, run: { planned: number; settings: { gate: Gate | null } }): GateOutcome {
  const { gate } = run.settings
  const { attempts, skipped, pass_rate, supported_rate } = summary
  const inconclusive = (reason: string): GateOutcome => ({ result: 'inconclusive', reason })

  if (gate === null) return { result: 'none', reason: 'None was asked for.' }
  if (attempts < run.planned) return inconclusive(`Only ${attempts} of ${counted(run.planned, 'attempt')} have run.`)
  if (pass_rate === null) return inconclusive('Nothing was graded.')
  if (skipped / attempts > gate.max_skipped) {
    return inconclusive(
      `Only ${summary.graded} of ${attempts} graded: ${percent(skipped / attempts)} were skipped, and at most ${percent(gate.max_skipped)} may be.`,
    )
  }
  if (pass_rate < gate.fail_under) {
    return { result: 'missed', reason: `${percent(pass_rate)} passed, and ${percent(gate.fail_under)} must.` }
  }
  if (gate.fail_under_supported !== null && gate.fail_under_supported > 0) {
    if (supported_rate === null) return inconclusive('No citation could be judged, so the supported rate is unknown.')
    if (supported_rate < gate.fail_under_supported) {
      const reason = `${percent(supported_rate)} were right and supported by a citation, and ${percent(gate.fail_under_supported)} must be.`
      return { result: 'missed', reason }
    }
  }
  if (gate.baseline)
    return (
      gate.baseline.outcome ??
      inconclusive('The run has not been compared with its baseline; "checkride resume" does that.')
    )
  return { result: 'met', reason: `${percent(pass_rate)} passed, and ${percent(gate.fail_under)} must.` }
}

const BEST_FIRST: GateOutcome['result'][] = ['none', 'met', 'missed', 'inconclusive']

export function worstOf(outcomes: readonly GateOutcome[]): GateOutcome | undefined {
  return outcomes.toSorted((a, b) => BEST_FIRST.indexOf(b.result) - BEST_FIRST.indexOf(a.result))[0]
}
