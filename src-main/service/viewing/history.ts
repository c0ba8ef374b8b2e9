import { basename } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { ViewingOutputs } from '../../../src-shared/api/viewing.ts'
import { lineageOf } from '../../../src-shared/results/lineage.ts'
import { clusteredInterval, sumOf } from '../../../src-shared/results/statistics.ts'
import type { TrendPoint } from '../../../src-shared/results/trend.ts'
import { pointsOf } from '../../reports/trend.ts'
import { taskTallies } from '../../store/history.ts'
import { listRuns, runTasks } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'

const TREND_POINTS = 30

type Rates = ViewingOutputs['runs.rates']

/** Each run's pass rate, worked out once for as long as the run's counts stay the same. */
export function rateKeeper(): (store: Store) => Promise<Rates> {
  const known = new Map<string, Rates[string]>()
  return async (store) => {
    const rates: Rates = {}
    for (const run of await listRuns(store)) {
      const { run_id, status, attempts, passed, failed, skipped } = run
      if (status === 'running') continue
      const key = `${run_id} ${attempts} ${passed} ${failed} ${skipped}`
      if (!known.has(key)) {
        const tallies = await taskTallies(store, run)
        known.set(key, { ...sumOf(tallies), interval: clusteredInterval(tallies) })
        // A long history must not keep other calls waiting.
        await setImmediate()
      }
      rates[run_id] = known.get(key) as Rates[string]
    }
    return rates
  }
}

/** The pack is taken as it was run, since its file may have moved or never have been in this folder. */
export async function packTrend(store: Store, name: string, target: string): Promise<TrendPoint[]> {
  const tasks = new Map<string, { id: string }>()
  const runs = (await listRuns(store)).filter(({ packs }) => packs.some((pack) => pack.name === name))
  for (const { run_id, packs } of lineageOf(runs, target).slice(0, TREND_POINTS)) {
    const files = packs.filter((pack) => pack.name === name).map(({ file }) => basename(file))
    for (const { task, packFile } of await runTasks(store, run_id)) {
      if (packs.length === 1 || files.includes(basename(packFile))) tasks.set(task.id, task)
    }
  }
  return pointsOf(store, { name, tasks: [...tasks.values()] }, { target, limit: TREND_POINTS })
}
