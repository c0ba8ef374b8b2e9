import type { AttemptRow } from '../../src-shared/results/attempt.ts'
import type { Change } from '../../src-shared/results/compare.ts'
import { type GateOutcome, judgeGate } from '../../src-shared/results/gate.ts'
import { findingOf, isWhole, skipsOf } from '../../src-shared/results/regression-gate.ts'
import { judgeReplays, REPLAY_WORDS } from '../../src-shared/results/replay.ts'
import { cellKey } from '../../src-shared/results/summary.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { dollars, duration, percent } from '../../src-shared/text/units.ts'
import type { Compared, Results } from './results.ts'

export type State = 'passed' | 'failed' | 'skipped' | 'ungraded' | 'warning'

export interface Figure {
  label: string
  value: string
  note: string
}

/** What a report says first, in any format. */
export interface Headline {
  state: State
  outcome: string
  reason: string
  figures: Figure[]
}

type Outcome = Omit<Headline, 'figures'>

const GATE_OUTCOMES: Record<Exclude<GateOutcome['result'], 'none'>, Omit<Outcome, 'reason'>> = {
  met: { state: 'passed', outcome: 'Gate met' },
  missed: { state: 'failed', outcome: 'Gate missed' },
  inconclusive: { state: 'warning', outcome: 'Inconclusive' },
}

const figure = (count: number): string => count.toLocaleString('en-US')

export function nameOf({ run, summary }: Results): string {
  return run?.name ?? `Run ${summary.run_id}`
}

export function countOf(rows: readonly AttemptRow[], status: AttemptRow['status']): number {
  return rows.reduce((count, row) => count + Number(row.status === status), 0)
}

/** How many of the graded attempts passed, as "3/5". */
export function scoreOf(rows: readonly AttemptRow[]): string {
  const [passed, failed] = [countOf(rows, 'passed'), countOf(rows, 'failed')]
  return passed + failed === 0 ? '–' : `${passed}/${passed + failed}`
}

/** The attempts of each cell that both passed and failed. */
export function flakyCells(rows: readonly AttemptRow[]): AttemptRow[][] {
  const cells = [...Map.groupBy(rows, cellKey).values()]
  return cells.filter((cell) => countOf(cell, 'passed') > 0 && countOf(cell, 'failed') > 0)
}

/** A change of rate, in percentage points. */
function points(delta: number): string {
  if (delta === 0) return 'No change'
  const size = percent(Math.abs(delta)).slice(0, -1)
  return `${delta < 0 ? 'Down' : 'Up'} ${size} ${size === '1' ? 'point' : 'points'}`
}

/** Null where no gate was asked for. */
export function gateOutcome(gate: GateOutcome | null | undefined): Outcome | null {
  return gate && gate.result !== 'none' ? { ...GATE_OUTCOMES[gate.result], reason: gate.reason } : null
}

function runOutcome(results: Results): Outcome {
  if (results.replays) {
    const { result, reason } = judgeReplays(results.replays)
    return { state: result === 'met' ? 'ungraded' : 'warning', outcome: REPLAY_WORDS[result], reason }
  }
  const gate = results.gate ?? (results.run && judgeGate(results.summary, results.run))
  const asked = gateOutcome(gate)
  if (asked) return asked
  const { graded, failed } = results.summary
  const attempts = Math.max(results.summary.attempts, results.run?.planned ?? 0)
  const reason = `${graded} of ${counted(attempts, 'attempt')} graded. No gate was set.`
  if (graded === 0) return { state: 'ungraded', outcome: 'Nothing graded', reason }
  if (failed > 0) return { state: 'failed', outcome: `${counted(failed, 'attempt')} failed`, reason }
  return graded < attempts
    ? { state: 'warning', outcome: 'Partly graded', reason }
    : { state: 'passed', outcome: 'All passed', reason }
}

export function runHeadline(results: Results): Headline {
  const { pass_rate, interval, supported_rate, latency_ms, cost_usd, pass_k, flaky } = results.summary
  const figures: Figure[] = []
  const add = (label: string, value: string, note: string): number => figures.push({ label, value, note })
  if (pass_rate !== null && interval) {
    add('Pass rate', percent(pass_rate), `95% interval ${percent(interval[0])} to ${percent(interval[1])}`)
  }
  if (supported_rate !== null) add('Supported', percent(supported_rate), 'Right, with a citation')
  if ('2' in pass_k) add('Flaky cells', figure(flaky.length), 'Pass only sometimes')
  if (latency_ms) add('Median latency', duration(latency_ms.p50), `95% within ${duration(latency_ms.p95)}`)
  if (cost_usd !== null) add('Spend', dollars(cost_usd), 'For the whole run')
  return { ...runOutcome(results), figures }
}

/** Without a gate nothing was asked of the runs, so the outcome says only what the paired cells show. */
function comparedOutcome({ comparison, gate }: Compared): Outcome {
  const asked = gateOutcome(gate)
  if (asked) return asked
  const { paired, regressions, unpaired, significant } = comparison
  const gap = unpaired.length > 0 && `${counted(unpaired.length, 'cell')} could not be paired.`
  const reason = [findingOf(comparison), gap, skipsOf(comparison)].filter(Boolean).join(' ')
  if (paired === 0) return { ...GATE_OUTCOMES.inconclusive, reason }
  if (significant) return { state: 'failed', outcome: 'Worse', reason }
  if (regressions.length > 0) return { state: 'warning', outcome: 'Possibly worse', reason }
  return isWhole(comparison)
    ? { state: 'passed', outcome: 'No regression', reason }
    : { state: 'warning', outcome: 'Partly compared', reason }
}

function changeFigure(label: string, { baseline, candidate }: Change, format: (value: number) => string): Figure[] {
  if (candidate === null) return []
  return [{ label, value: format(candidate), note: baseline === null ? 'Not known before' : `Was ${format(baseline)}` }]
}

export function comparedHeadline(compared: Compared): Headline {
  const { pass_rate, delta, regressions, improvements, paired, supported_rate, latency_ms, cost_usd } =
    compared.comparison
  const rate = changeFigure('Pass rate', pass_rate, percent).map((one) =>
    delta ? { ...one, note: `${points(delta)} from ${percent(pass_rate.baseline ?? 0)}` } : one,
  )
  const cells = {
    label: 'Cells worse',
    value: `${figure(regressions.length)} of ${figure(paired)}`,
    note: counted(improvements.length, 'better', 'better'),
  }
  const figures = [
    ...rate,
    ...(paired === 0 ? [] : [cells]),
    ...changeFigure('Supported', supported_rate, percent),
    ...changeFigure('Median latency', latency_ms, duration),
    ...changeFigure('Cost of an attempt', cost_usd, dollars),
  ]
  return { ...comparedOutcome(compared), figures }
}
