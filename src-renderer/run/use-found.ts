import { useEffect, useMemo, useState } from 'react'
import type { Run } from '../../src-shared/results/run.ts'
import { searchFor } from '../../src-shared/text/search.ts'
import { useCall } from '../api/use-call.ts'
import type { TaskMarks } from './grid.ts'
import { useRun } from './store.ts'

const TYPING_PAUSE_MS = 250

/** The tasks that the filter and the search leave. Ids match at once; what was said comes later, from the engine. */
export function useFound({ run_id, status }: Run): { found: TaskMarks[]; isSearching: boolean } {
  const { tasks, filter, search } = useRun()
  const [settled, setSettled] = useState(search)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(search), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [search])
  const said = useCall('attempts.search', settled.trim() ? { run_id, search: settled.slice(0, 1000) } : null, status)
  const isSearching = search.trim() !== '' && (settled !== search || said.isStale)
  const saying = useMemo(() => new Set(isSearching ? [] : said.value), [isSearching, said.value])
  const found = useMemo(() => {
    const matches = searchFor(search)
    const kept = filter === 'all' ? tasks : tasks.filter(({ marks }) => marks.some((mark) => mark.status === filter))
    return search === '' ? kept : kept.filter(({ task_id }) => saying.has(task_id) || matches(task_id))
  }, [tasks, filter, search, saying])
  return { found, isSearching }
}
