import { type RawBuilder, sql } from 'kysely'
import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import type { Attempt } from '../../src-shared/results/attempt.ts'
import type { CellRecord, Ending } from '../../src-shared/results/history.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { sumOf, type Tally } from '../../src-shared/results/statistics.ts'
import { getAttempt } from './attempts.ts'
import { inBatches } from './batches.ts'
import { newestFirst, runOf } from './runs.ts'
import type { Store } from './sqlite.ts'

/** One for each of the run's tasks that has a graded attempt. They count the same attempts as `ratedRows`. */
export async function taskTallies(store: Store, { run_id, settings }: Run): Promise<Tally[]> {
  const graded = store
    .selectFrom('attempts')
    .where('run_id', '=', run_id)
    .where('status', 'in', ['passed', 'failed', 'unsure'])
  const firsts = graded.select(({ fn }) => fn.min('position').as('position')).groupBy(['task_id', 'variant'])
  const rows = await graded
    .select([sql`sum(case when status = 'passed' then 1 else 0 end)`.as('passed'), sql`count(*)`.as('graded')])
    .$if(settings.auto !== undefined, (query) => query.where('position', 'in', firsts))
    .groupBy('task_id')
    .execute()
  return rows.map(({ passed, graded }) => ({ passed: Number(passed), graded: Number(graded) }))
}

/** What a run's pass rate is made of. With `--repeat auto` its totals do not tell. */
export async function ratedTally(store: Store, run: Run): Promise<Tally> {
  const { passed, failed, unsure, settings } = run
  return settings.auto ? sumOf(await taskTallies(store, run)) : { passed, graded: passed + failed + unsure }
}

/** The agents that have a history, the last to run first. */
export async function agentsWithRuns(store: Store): Promise<string[]> {
  const rows = await store
    .selectFrom('runs')
    .select('agent')
    .where('status', '=', 'finished')
    .groupBy('agent')
    .orderBy(({ fn }) => fn.max('created_at'), 'desc')
    .execute()
  return rows.flatMap(({ agent }) => agent ?? [])
}

interface Lineage {
  /** A target's name, or an agent's. */
  target?: string | undefined
  /** Only the runs that attempted this task. */
  taskId?: string | undefined
  limit?: number | undefined
}

/** Newest first. Stopped runs, regrades and the like are left out. */
export async function wholeRuns(store: Store, { target, taskId, limit }: Lineage): Promise<Run[]> {
  let query = newestFirst(store).where('status', '=', 'finished').where('agent', 'is not', null)
  if (target !== undefined) query = query.where((is) => is('agent', '=', target).or('target_name', '=', target))
  if (taskId !== undefined) {
    query = query.where(({ exists, selectFrom }) =>
      exists(selectFrom('attempts').select('task_id').whereRef('run_id', '=', 'runs.id').where('task_id', '=', taskId)),
    )
  }
  return (await (limit === undefined ? query : query.limit(limit)).execute()).map(runOf)
}

/** What each cell came to in each run, in the order of `runs`. */
export async function cellRecords(store: Store, runs: readonly Run[], taskId?: string): Promise<CellRecord[]> {
  const ids = runs.map(({ run_id }) => run_id)
  const pages: CellRecord[][] = []
  await inBatches(ids, async (some) => pages.push(await cellsIn(store, some, taskId)))
  const byRun = Map.groupBy(pages.flat(), ({ run_id }) => run_id)
  return ids.flatMap((id) => byRun.get(id) ?? [])
}

async function cellsIn(store: Store, runIds: string[], taskId: string | undefined): Promise<CellRecord[]> {
  const all = store.selectFrom('attempts').where('run_id', 'in', runIds)
  const some = taskId === undefined ? all : all.where('task_id', '=', taskId)
  const count = (status: string): RawBuilder<number> =>
    sql`cast(sum(case when status = ${status} then 1 else 0 end) as integer)`
  const rows = await some
    .select(['run_id', 'task_id', 'variant', 'task_hash'])
    .select(({ fn }) => [
      count('passed').as('passed'),
      count('failed').as('failed'),
      count('unsure').as('unsure'),
      fn.max('quarantine').as('quarantine'),
      fn.avg<number | null>('cost_usd').as('cost_usd'),
      fn.avg<number | null>('latency_ms').as('latency_ms'),
      sql<string | null>`min(case when status = 'passed' then id end)`.as('a_pass'),
      sql<
        string | null
      >`coalesce(min(case when status = 'failed' then id end), min(case when status = 'unsure' then id end))`.as(
        'a_miss',
      ),
      fn.min<string>('id').as('an_attempt'),
    ])
    .groupBy(['run_id', 'task_id', 'variant', 'task_hash'])
    .orderBy(({ fn }) => fn.min('position'))
    .execute()
  return rows.map(({ unsure, ...row }) => ({ ...row, graded: row.passed + row.failed + unsure }))
}

/** How some attempts ended, by their ids. */
export async function endingsOf(store: Store, attemptIds: readonly string[]): Promise<Map<string, Ending>> {
  const endings = new Map<string, Ending>()
  await inBatches(attemptIds, async (some) => {
    const rows = store.selectFrom('attempts').select(['id', 'variant', 'verdict', 'headline']).where('id', 'in', some)
    for (const { id, ...ending } of await rows.execute()) endings.set(id, { attempt_id: id, ...ending })
  })
  return endings
}

/** The newest attempt at this version of a task that passed with no fault put in its way. */
export async function newestPass(store: Store, taskHash: string): Promise<Evidence | null> {
  const found = await store
    .selectFrom('attempts')
    .innerJoin('runs', 'runs.id', 'attempts.run_id')
    .select('attempts.id')
    .where('runs.replay_of', 'is', null)
    .where('task_hash', '=', taskHash)
    .where('variant', '=', 'clean')
    .where('attempts.status', '=', 'passed')
    .orderBy('runs.created_at', 'desc')
    .executeTakeFirst()
  return found ? (await getAttempt(store, found.id)).evidence : null
}

/** Another attempt at the very same task and variant that passed in one of these runs: the newest up to `until`, else of all. */
export async function lastPass(
  store: Store,
  attempt: Attempt,
  until: string,
  runIds: string[],
): Promise<string | null> {
  const passes = store
    .selectFrom('attempts')
    .innerJoin('runs', 'runs.id', 'attempts.run_id')
    .select('attempts.id')
    .where('runs.id', 'in', runIds)
    .where('task_id', '=', attempt.task_id)
    .where('task_hash', '=', attempt.task_hash)
    .where('variant', '=', attempt.variant)
    .where('attempts.status', '=', 'passed')
    .where('attempts.id', '!=', attempt.attempt_id)
    .orderBy('runs.created_at', 'desc')
    // The same repeat met the same conditions.
    .orderBy(sql`abs(${sql.ref('attempts.repeat')} - ${attempt.repeat})`)
    .limit(1)
  const found =
    (await passes.where('runs.created_at', '<=', until).executeTakeFirst()) ?? (await passes.executeTakeFirst())
  return found?.id ?? null
}
