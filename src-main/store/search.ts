import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Attempt } from '../../src-shared/results/attempt.ts'
import { searchFor } from '../../src-shared/text/search.ts'
import { recordsAfter } from './attempts.ts'
import { inPages } from './pages.ts'
import type { Store } from './sqlite.ts'

function saidIn({ task_id, question, answer, error, tool_calls }: Attempt): string {
  return [task_id, question, answer, error, tool_calls && JSON.stringify(tool_calls)].join('\n')
}

/** The ids of a run's tasks with an attempt whose question, reply, error or tool calls hold every word of `search`. */
export async function tasksSaying(store: Store, runId: string, search: string): Promise<string[]> {
  const matches = searchFor(search)
  // Letters and digits stand in a record's JSON as they are, so the database can rule most records out by them.
  const [longest = ''] = (search.toLowerCase().match(/[a-z\d]+/g) ?? []).sort((a, b) => b.length - a.length)
  const found = new Set<string>()
  const pages = inPages((after) =>
    recordsAfter(store, runId, after).where(sql`lower(record)`, 'like', `%${longest}%`).execute(),
  )
  for await (const page of pages) {
    for (const attempt of page.map(({ record }) => JSON.parse(record) as Attempt)) {
      if (!found.has(attempt.task_id) && matches(saidIn(attempt))) found.add(attempt.task_id)
    }
    await setImmediate()
  }
  return [...found]
}
