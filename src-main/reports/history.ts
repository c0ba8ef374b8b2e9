import { UserError } from '../../src-shared/problem.ts'
import {
  type CellRecord,
  type FlakyCell,
  flakyCells,
  type HistoryRun,
  RECENT_RUNS,
  scoreOf,
  type TaskHistory,
} from '../../src-shared/results/history.ts'
import { agentOf, isNarrowed } from '../../src-shared/results/lineage.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { type HistoryGrid, taskRecords } from '../../src-shared/results/standings.ts'
import { mean } from '../../src-shared/results/statistics.ts'
import { quoted } from '../../src-shared/text/excerpt.ts'
import { agentsWithRuns, cellRecords, endingsOf, wholeRuns } from '../store/history.ts'
import type { Store } from '../store/sqlite.ts'
import { type Sighting, streakOf } from './streak.ts'

function headOf(run: Run): HistoryRun {
  const { run_id, name, created_at, target, git, packs, settings } = run
  const scope = { packs: packs.map((pack) => pack.name), partial: isNarrowed(run) || settings.filter?.ci === true }
  return { run_id, name, created_at, target: target.name, commit: git?.commit ?? null, ...scope }
}

interface Wanted {
  /** Default: that of the newest run. */
  target?: string | undefined
  /** The newest this many runs. Default: all. */
  limit?: number | undefined
}

/** Oldest first. Null when no target has such a run. */
async function runsOf(
  store: Store,
  wanted: Wanted & { taskId?: string },
): Promise<{ target: string; runs: Run[] } | null> {
  const [newest] = await wholeRuns(store, { taskId: wanted.taskId, limit: 1 })
  if (!newest) return null
  const target = wanted.target ?? agentOf(newest)
  const runs = await wholeRuns(store, { ...wanted, target })
  if (runs.length > 0) return { target, runs: runs.reverse() }
  const others = wanted.taskId === undefined ? (await agentsWithRuns(store)).slice(0, 5) : [agentOf(newest)]
  throw new UserError({
    message: `the target ${quoted(target)} has no finished run${wanted.taskId === undefined ? '' : ' of this task'}`,
    fix: `try ${others.map((name) => quoted(name)).join(', ')}`,
  })
}

export async function flakyIn(store: Store, wanted: Wanted): Promise<{ cells: FlakyCell[]; runs: Run[] }> {
  const runs = (await runsOf(store, wanted))?.runs ?? []
  return { cells: flakyCells(await cellRecords(store, runs)), runs }
}

/** `wish` may be an old address's target, whose runs have been removed. The newest run's then takes its place. */
export async function historyGrid(store: Store, wish?: string): Promise<HistoryGrid> {
  const targets = await agentsWithRuns(store)
  const target = targets.find((name) => name === wish) ?? targets[0] ?? null
  const runs = target === null ? [] : (await wholeRuns(store, { target, limit: RECENT_RUNS })).reverse()
  const heads = runs.map(headOf)
  return { target, targets, runs: heads, tasks: taskRecords(heads, await cellRecords(store, runs)) }
}

function meanOf(records: readonly CellRecord[], measure: 'cost_usd' | 'latency_ms'): number | null {
  return mean(records.flatMap((record) => record[measure] ?? []))
}

function leadOf({ records }: Sighting): string {
  const first = (kind: 'a_miss' | 'a_pass' | 'an_attempt'): string | null | undefined =>
    records.find((record) => record[kind])?.[kind]
  return first('a_miss') ?? first('a_pass') ?? first('an_attempt') ?? ''
}

/** It goes beyond `limit` where a streak of failures does. */
export async function taskHistory(store: Store, task_id: string, wanted: Wanted): Promise<TaskHistory> {
  const found = await runsOf(store, { ...wanted, taskId: task_id })
  if (!found) {
    throw new UserError({
      message: `no finished run has a task ${quoted(task_id)}`,
      fix: '"checkride show latest" lists the tasks of a run',
    })
  }
  const byRun = Map.groupBy(await cellRecords(store, found.runs, task_id), ({ run_id }) => run_id)
  const seen = found.runs.map((run) => ({ run, records: byRun.get(run.run_id) ?? [] }))
  const streak = await streakOf(store, seen)
  if (streak?.last_pass === null && seen.length === wanted.limit)
    return taskHistory(store, task_id, { target: found.target })
  const endings = await endingsOf(store, seen.map(leadOf))
  const runs = seen.map(({ run, records }) => ({
    ...headOf(run),
    ...scoreOf(records),
    cost_usd: meanOf(records, 'cost_usd'),
    latency_ms: meanOf(records, 'latency_ms'),
    quarantine: records[0]?.quarantine ?? null,
    lead: endings.get(leadOf({ run, records })) ?? null,
  }))
  return { task_id, target: found.target, failing_since: streak?.variant === null ? streak.since : null, streak, runs }
}
