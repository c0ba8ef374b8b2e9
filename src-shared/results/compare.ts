import type { AttemptRow } from './attempt.ts'
import { type CellName, type PairedCell, pairCells, type UnpairedCell } from './cells.ts'
import { type CellTest, cellTests, isAtMost, repeatsNeeded, reversed, stratifiedP } from './exact/drop-tests.ts'
import type { Run } from './run.ts'
import type { Tally } from './statistics.ts'
import { type Summary, summarise } from './summary.ts'
import type { Verdict } from './verdict.ts'

/** What `significant` means when no `--alpha` is given. */
const DEFAULT_ALPHA = 0.05

/** A run as `compare` needs it. `run` is null for a results file. */
export interface Side {
  run: Pick<Run, 'name' | 'planned' | 'grader_version'> | null
  target: string
  rows: readonly AttemptRow[]
  summary: Summary
}

export interface SideFacts extends Pick<Summary, 'run_id' | 'attempts' | 'passed' | 'failed' | 'skipped'> {
  name: string | null
  target: string
  pass_rate: Summary['pass_rate']
  interval: Summary['interval']
  finished: boolean
  grader_version: number | null
}

export interface CellChange extends CellName, CellTest {
  baseline_rate: number
  candidate_rate: number
  baseline: Tally
  candidate: Tally
  /** This cell alone is more than chance explains, given how many were compared. */
  significant: boolean
  /** Where most of the worse side's failures came first, the share that did, and their commonest verdict. */
  failed_checkpoint: string | null
  agreement: number
  verdict: Verdict | null
}

export interface Change {
  baseline: number | null
  candidate: number | null
  delta: number | null
}

/** Every figure but those under `baseline` and `candidate` is of the paired cells alone. */
export interface Comparison {
  format: 1
  baseline: SideFacts
  candidate: SideFacts
  paired: number
  /** The worst first. */
  regressions: CellChange[]
  improvements: CellChange[]
  unpaired: UnpairedCell[]
  /** The share of the baseline's cells that have no pair. */
  unpaired_rate: number
  /** The share of the candidate's attempts that were skipped. */
  skipped_rate: number
  /** The mean of the cells' rates, so that unequal repeats cannot move it. */
  pass_rate: Change
  /** `pass_rate.delta` */
  delta: number | null
  alpha: number
  /** Of a drop: twice the smaller of `tests`, since each gets half of alpha. */
  p_value: number | null
  tests: { stratified: number; worst_cell: number } | null
  significant: boolean
  /** Set when the runs are too small for any result to be significant: the repeats that would do. */
  repeats_needed: number | null
  supported_rate: Change
  /** The median. */
  latency_ms: Change
  /** The mean of an attempt. */
  cost_usd: Change
}

function factsOf({ run, target, summary }: Side): SideFacts {
  const { run_id, attempts, passed, failed, skipped, pass_rate, interval } = summary
  const finished = attempts >= (run?.planned ?? 0)
  const about = { name: run?.name ?? null, target, finished, grader_version: run?.grader_version ?? null }
  return { run_id, ...about, attempts, passed, failed, skipped, pass_rate, interval }
}

function rateOf({ passed, graded }: Tally): number {
  return passed / graded
}

function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length
}

/** Rounded, so that equal runs differ by 0 and not by the order in which their figures were summed. */
function changeOf(baseline: number | null, candidate: number | null): Change {
  const round = (value: number | null): number | null => (value === null ? null : Math.round(value * 1e12) / 1e12 || 0)
  const delta = baseline === null || candidate === null ? null : candidate - baseline
  return { baseline: round(baseline), candidate: round(candidate), delta: round(delta) }
}

function largestGroup(rows: readonly AttemptRow[], keyOf: (row: AttemptRow) => string | null): AttemptRow[] {
  return [...Map.groupBy(rows, keyOf).values()].reduce((most, group) => (group.length > most.length ? group : most), [])
}

function causeOf(rows: readonly AttemptRow[]): Pick<CellChange, 'failed_checkpoint' | 'agreement' | 'verdict'> {
  const failures = rows.filter(({ status }) => status === 'failed')
  const agreeing = largestGroup(failures, (row) => row.first_failed_checkpoint)
  return {
    failed_checkpoint: agreeing[0]?.first_failed_checkpoint ?? null,
    agreement: agreeing.length / failures.length,
    verdict: largestGroup(agreeing, (row) => row.verdict)[0]?.verdict ?? null,
  }
}

/** The cells in which `worse` passed less often than the other side. `tests` go with `cells`. */
function changes(cells: PairedCell[], tests: CellTest[], worse: 'before' | 'after', alpha: number): CellChange[] {
  const gap = ({ baseline_rate, candidate_rate }: CellChange): number => Math.abs(baseline_rate - candidate_rate)
  return cells
    .flatMap((cell, index): CellChange[] => {
      const { task_id, variant, before, after } = cell
      const test = tests[index]
      if (!test || rateOf(cell[worse]) >= Math.max(rateOf(before), rateOf(after))) return []
      const rates = { baseline_rate: rateOf(before), candidate_rate: rateOf(after) }
      const baseline = { passed: before.passed, graded: before.graded }
      const candidate = { passed: after.passed, graded: after.graded }
      const significant = isAtMost(test.adjusted_p_value, alpha / 2)
      return [{ task_id, variant, ...rates, baseline, candidate, ...test, significant, ...causeOf(cell[worse].rows) }]
    })
    .sort((a, b) => a.p_value - b.p_value || gap(b) - gap(a))
}

type Measures = Record<'pass_rate' | 'supported_rate' | 'latency_ms' | 'cost_usd', number | null>

function measuresOf(paired: readonly PairedCell[], side: 'before' | 'after'): Measures {
  const rows = paired.flatMap((cell) => cell[side].rows)
  const { supported_rate, latency_ms } = summarise('', rows)
  return {
    pass_rate: mean(paired.map((cell) => rateOf(cell[side]))),
    supported_rate,
    latency_ms: latency_ms?.p50 ?? null,
    cost_usd: mean(rows.flatMap((row) => row.cost_usd ?? [])),
  }
}

export function compare(baseline: Side, candidate: Side, alpha: number = DEFAULT_ALPHA): Comparison {
  const { paired, unpaired } = pairCells(baseline.rows, candidate.rows)
  const drops = cellTests(paired)
  const worst_cell = drops.reduce((least, test) => Math.min(least, test.adjusted_p_value), 1)
  const tests = paired.length === 0 ? null : { stratified: stratifiedP(paired), worst_cell }
  const p_value = tests && Math.min(1, 2 * Math.min(tests.stratified, tests.worst_cell))
  const lost = unpaired.filter(({ reason }) => reason !== 'only_in_candidate').length
  const [before, after] = [measuresOf(paired, 'before'), measuresOf(paired, 'after')]
  const skipped = paired.reduce((sum, cell) => sum + cell.after.skipped, 0)
  const graded = paired.reduce((sum, cell) => sum + cell.after.graded, 0)
  const pass_rate = changeOf(before.pass_rate, after.pass_rate)
  return {
    format: 1,
    baseline: factsOf(baseline),
    candidate: factsOf(candidate),
    paired: paired.length,
    regressions: changes(paired, drops, 'after', alpha),
    improvements: changes(paired, cellTests(reversed(paired)), 'before', alpha),
    unpaired,
    unpaired_rate: lost === 0 ? 0 : lost / (lost + paired.length),
    skipped_rate: skipped === 0 ? 0 : skipped / (skipped + graded),
    pass_rate,
    delta: pass_rate.delta,
    alpha,
    p_value,
    tests,
    significant: p_value !== null && isAtMost(p_value, alpha),
    repeats_needed: repeatsNeeded(paired, alpha / 2),
    supported_rate: changeOf(before.supported_rate, after.supported_rate),
    latency_ms: changeOf(before.latency_ms, after.latency_ms),
    cost_usd: changeOf(before.cost_usd, after.cost_usd),
  }
}
