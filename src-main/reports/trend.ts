import type { Pack } from '../../src-shared/pack/pack.ts'
import { lineageOf } from '../../src-shared/results/lineage.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { summarise } from '../../src-shared/results/summary.ts'
import type { OracleHistory, Trend, TrendPoint } from '../../src-shared/results/trend.ts'
import { attemptRecords, attemptRows } from '../store/attempts.ts'
import { listRuns } from '../store/runs.ts'
import type { Store } from '../store/sqlite.ts'

export interface TrendFilter {
  target?: string
  /** The newest this many runs. */
  limit: number
}

/** Newest first. By name rather than path, so that a pack keeps its history when the project moves. */
async function runsOf(store: Store, pack: string, taskIds: ReadonlySet<string>): Promise<Run[]> {
  const found: Run[] = []
  for (const run of await listRuns(store)) {
    // Imported logs name no pack, and are known by their tasks.
    const isOfPack =
      run.packs.length > 0
        ? run.packs.some(({ name }) => name === pack)
        : (await attemptRows(store, run.run_id)).some(({ task_id }) => taskIds.has(task_id))
    if (isOfPack) found.push(run)
  }
  return found
}

export async function pointsOf(
  store: Store,
  pack: { name: string; tasks: readonly { id: string }[] },
  { target, limit }: TrendFilter,
): Promise<TrendPoint[]> {
  const taskIds = new Set(pack.tasks.map(({ id }) => id))
  const points: TrendPoint[] = []
  for (const run of lineageOf(await runsOf(store, pack.name, taskIds), target)) {
    if (points.length === limit) break
    const rows = (await attemptRows(store, run.run_id)).filter(({ task_id }) => taskIds.has(task_id))
    if (rows.length === 0) continue
    const { run_id, name, created_at, status } = run
    const summary = summarise(run_id, rows, run.settings.auto)
    const { skipped, pass_rate, interval, cost_usd } = summary
    const { passed, failed, unsure } = summary.first_tries ?? summary
    const graded = passed + failed + unsure
    const about = { run_id, name, created_at, status, target: run.target.name, commit: run.git?.commit ?? null }
    points.unshift({ ...about, passed, graded, unsure, skipped, pass_rate, interval, cost_usd })
  }
  return points
}

async function oraclesOf(store: Store, pack: Pack, points: readonly TrendPoint[]): Promise<OracleHistory[]> {
  const sightings = new Map(
    pack.tasks.flatMap(({ id, ground_truth }) => (ground_truth ? [[id, new Map<string, string>()] as const] : [])),
  )
  if (sightings.size === 0) return []
  for (const { run_id } of points) {
    for await (const { task_id, ground_truth, started_at } of attemptRecords(store, run_id)) {
      if (ground_truth !== null) sightings.get(task_id)?.set(started_at, ground_truth)
    }
  }
  return [...sightings].map(([task_id, valueByTime]) => ({
    task_id,
    values: [...valueByTime]
      .sort(([a], [b]) => Date.parse(a) - Date.parse(b))
      .map(([since, value]) => ({ value, since }))
      .filter(({ value }, index, all) => value !== all[index - 1]?.value),
  }))
}

/** How a pack's tasks have fared, whichever other packs they were run with. */
export async function trendOf(store: Store | null, pack: Pack, filter: TrendFilter): Promise<Trend> {
  const runs = store ? await pointsOf(store, pack, filter) : []
  return { pack: pack.name, runs, oracles: store && runs.length > 0 ? await oraclesOf(store, pack, runs) : [] }
}
