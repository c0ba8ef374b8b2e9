// How tasks have fared over the runs of one target.
import type { Variant } from '../pack/base-task.ts'
import type { AttemptRow } from './attempt.ts'
import type { CellName } from './cells.ts'
import type { Run } from './run.ts'
import type { Tally } from './statistics.ts'
import { cellKey } from './summary.ts'

/** How far back the grid looks, and `flaky` unless told otherwise. */
export const RECENT_RUNS = 50

/** The graded attempts that neither passed nor failed are unsure. */
export interface Score extends Tally {
  failed: number
}

/** One cell in one run. */
export interface CellRecord extends CellName, Score {
  run_id: string
  task_hash: string
  quarantine: string | null
  /** The means of the attempts that have one. */
  cost_usd: number | null
  latency_ms: number | null
  /** The ids of an attempt that passed, of one that was graded and did not, and of any. */
  a_pass: string | null
  a_miss: string | null
  an_attempt: string
}

export interface HistoryRun extends Pick<Run, 'run_id' | 'name' | 'created_at'> {
  target: string
  commit: string | null
  /** The names of its packs. */
  packs: string[]
  /** It was given only some of their tasks. */
  partial: boolean
}

export type Ending = Pick<AttemptRow, 'attempt_id' | 'variant' | 'verdict' | 'headline'>

export interface TaskRun extends HistoryRun, Score {
  /** The means of an attempt. */
  cost_usd: number | null
  latency_ms: number | null
  quarantine: string | null
  /** The attempt that speaks for the others: a miss, if there was one. */
  lead: Ending | null
}

/** The runs without a pass in which a task's record ends. */
export interface Streak {
  /** Null for the task as a whole. Otherwise it still passes under other variants. */
  variant: Variant | null
  /** The ids of its first run, and of the last that had a pass. */
  since: string
  last_pass: string | null
  /** What else differed between those two. */
  changed: string[]
  /** The other tasks that went from passing to failing between them, and do not pass now. */
  broke_too: string[]
  /** The ids of an attempt from each. */
  turn: { pass: string; miss: string } | null
}

export interface TaskHistory {
  task_id: string
  target: string
  /** The first run of its present streak of runs with no pass. */
  failing_since: string | null
  streak: Streak | null
  /** Oldest first. */
  runs: TaskRun[]
}

export interface FlakyCell extends CellName, Tally {
  runs: number
  /** The runs in which it both passed and failed. */
  mixed: number
  /** How often it went from passing to failing, or back, while the task stayed the same. */
  flips: number
}

export function scoreOf(records: readonly Score[]): Score {
  const sum = (count: keyof Score): number => records.reduce((total, record) => total + record[count], 0)
  return { passed: sum('passed'), failed: sum('failed'), graded: sum('graded') }
}

/** The place of the first of the last runs that had no pass, or -1. A run that graded nothing says nothing. */
export function streakStart(tallies: readonly (Tally | null)[]): number {
  const lastPass = tallies.findLastIndex((tally) => tally?.passed)
  return tallies.findIndex((tally, index) => index > lastPass && tally?.graded)
}

function flakinessOf(records: CellRecord[]): FlakyCell {
  const decided = records.filter(({ passed, failed }) => passed + failed > 0)
  const flips = decided.filter((record, index) => {
    const before = decided[index - 1]
    return before?.task_hash === record.task_hash && before.passed > 0 !== record.passed > 0
  })
  const mixed = decided.filter(({ passed, failed }) => passed > 0 && failed > 0)
  const { task_id, variant } = records[0] as CellRecord
  const { passed, graded } = scoreOf(records)
  return { task_id, variant, passed, graded, runs: decided.length, mixed: mixed.length, flips: flips.length }
}

/** Worst first. One flip is a task that broke, or was mended. `records` are oldest first. */
export function flakyCells(records: readonly CellRecord[]): FlakyCell[] {
  const unrest = ({ mixed, flips, runs }: FlakyCell): number => (mixed + flips) / runs
  return [...Map.groupBy(records, cellKey).values()]
    .map(flakinessOf)
    .filter(({ mixed, flips }) => mixed > 0 || flips > 1)
    .sort((a, b) => unrest(b) - unrest(a) || a.passed / a.graded - b.passed / b.graded)
}
