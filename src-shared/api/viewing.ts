import * as z from 'zod'
import type { Cause } from '../results/causes.ts'
import type { Comparison } from '../results/compare.ts'
import type { AttemptDiff } from '../results/diff/diff.ts'
import type { GateOutcome } from '../results/gate/rules.ts'
import type { TaskHistory } from '../results/history.ts'
import type { AttemptDetail } from '../results/opened.ts'
import type { Replayed } from '../results/replay.ts'
import type { Run } from '../results/run.ts'
import type { HistoryGrid } from '../results/standings.ts'
import type { Interval, Tally } from '../results/statistics.ts'
import type { TrendPoint } from '../results/trend.ts'

const id = z.string().min(1).max(200)
const name = z.string().max(10_000)
const attempt = z.strictObject({ attempt_id: id })
const task = z.strictObject({ run_id: id, task_id: name })

export const viewingInputs = {
  'runs.rates': z.strictObject({}),
  'runs.trend': z.strictObject({ pack: name, target: name }),
  'runs.history': z.strictObject({ target: name.optional() }),
  'runs.rename': z.strictObject({ run_id: id, name }),
  'runs.pins': z.strictObject({}),
  'runs.pin': z.strictObject({ run_id: id, pinned: z.boolean() }),
  'runs.remove': z.strictObject({ run_ids: z.array(id).max(100_000) }),
  'runs.with-tasks': z.strictObject({ words: z.array(name).max(100) }),
  'runs.causes': z.strictObject({ run_id: id }),
  'tasks.history': z.strictObject({ task_id: name, target: name }),
  'tasks.again': task,
  'tasks.quarantine': task.extend({ reason: name.nullable() }),
  'runs.compare': z.strictObject({ baseline: id, candidate: id }),
  'runs.regrade': z.strictObject({ run_id: id, file: name }),
  'attempts.telltale': z.strictObject({ baseline: id, candidate: id, task_id: name, variant: name }),
  'attempts.search': z.strictObject({ run_id: id, search: z.string().max(1000) }),
  'attempts.diff': z.strictObject({ before: id, after: id }),
  'attempts.last-pass': attempt,
  'attempts.pack': attempt,
  'attempts.replay': attempt,
  'attempts.replays': attempt,
  'attempts.again': attempt,
}

export interface RunComparison {
  baseline: Run
  candidate: Run
  comparison: Comparison
  /** Null unless the candidate was gated on this baseline. */
  gate: GateOutcome | null
}

export interface AttemptPair {
  before: AttemptDetail
  after: AttemptDetail
  diff: AttemptDiff
  /** The run of each. */
  runs: { before: Run; after: Run }
  /** When the second is a replay of the first. */
  replayed?: Replayed | undefined
}

/** `attempts` are ids. */
export type RunCause = Omit<Cause, 'rows'> & { attempts: string[] }

export interface ViewingOutputs {
  /** By run id, for the runs that are not under way. */
  'runs.rates': Record<string, Tally & { interval: Interval | null }>
  /** Oldest first. `pack` is a pack's name. */
  'runs.trend': TrendPoint[]
  'runs.history': HistoryGrid
  'runs.rename': null
  /** The ids of the pinned runs. */
  'runs.pins': string[]
  'runs.pin': null
  /** All of them, or none. */
  'runs.remove': null
  /** For each word, the ids of the runs that have it in a task's id. */
  'runs.with-tasks': [word: string, runIds: string[]][]
  'runs.causes': RunCause[]
  'tasks.history': TaskHistory
  /** A new run of the task as that run had it, once it is under way. */
  'tasks.again': Run
  /** Writes the reason into the folder's pack that holds the task. Null takes it out. */
  'tasks.quarantine': null
  'runs.compare': RunComparison
  /** A new run, graded by one of the folder's packs as it now stands. */
  'runs.regrade': Run
  /** The two attempts that best show how a cell changed. */
  'attempts.telltale': AttemptPair
  'attempts.diff': AttemptPair
  /** The ids of the tasks in which the words were said. */
  'attempts.search': string[]
  /** The id of another attempt at the same task and variant, which passed. */
  'attempts.last-pass': string
  /** The file of the folder's pack that holds the attempt's task. */
  'attempts.pack': string
  /** Answers when the replay has ended. */
  'attempts.replay': Replayed
  /** Those that are kept of an attempt, newest first. */
  'attempts.replays': (Replayed & { created_at: string })[]
  /** A new run of the attempt's task and variant, once it is under way. */
  'attempts.again': Run
}
