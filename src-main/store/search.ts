import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Attempt } from '../../src-shared/results/attempt.ts'
import { searchFor } from '../../src-shared/text/search.ts'
import type { Store } from './sqlite.ts'

/** Small enough that a page of 8 MB replies still fits in memory. */
const RECORDS_PER_PAGE = 50

function saidIn({ task_id, question, answer, error, tool_calls }: Attempt): string {
  return [task_id, question, answer, error, tool_calls && JSON.stringify(tool_calls)].join('\n')
}

/** The ids of a run's tasks with an attempt whose question, reply, error or tool calls hold every word of `search`. */
export async function tasksSaying(store: Store, runId: string, search: string): Promise<string[]> {
  const matches = searchFor(search)
  // Letters and digits stand in a record's JSON as they are, so the database can rule most records out by them.
  const [longest = ''] = (search.toLowerCase().match(/[a-z\d]+/g) ?? []).sort((a, b) => b.length - a.length)
  const found = new Set<string>()
  for (let after: number | undefined = -1; after !== undefined; await setImmediate()) {
    const page: { position: number; record: string }[] = await store
      .selectFrom('attempt_records')
      .select(['position', 'record'])
      .where('run_id', '=', runId)
      .where('position', '>', after)
      .where(sql`lower(record)`, 'like', `%${longest}%`)
      .orderBy('position')
      .limit(RECORDS_PER_PAGE)
      .execute()
    for (const attempt of page.map(({ record }) => JSON.parse(record) as Attempt)) {
      if (!found.has(attempt.task_id) && matches(saidIn(attempt))) found.add(attempt.task_id)
    }
    after = page.at(-1)?.position
  }
  return [...found]
}
