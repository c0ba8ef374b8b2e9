import { create } from 'zustand'
import type { RunComparison } from '../../src-shared/api/viewing.ts'
import type { Problem } from '../../src-shared/problem.ts'
import { call, subscribe } from '../api/client.ts'
import { refresher } from '../api/refresher.ts'

interface CompareState {
  compared: RunComparison | null
  problems: Problem[]
}

export const useCompare = create<CompareState>(() => ({ compared: null, problems: [] }))

/** Compares two runs, and again as an unfinished one goes on, until the returned function is called. */
export function watchComparison(baseline: string, candidate: string): () => void {
  let watching = true
  const refresh = refresher(async () => {
    const outcome = await call('runs.compare', { baseline, candidate })
    if (watching)
      useCompare.setState(outcome.ok ? { compared: outcome.value, problems: [] } : { problems: outcome.problems })
  })
  const unsubscribe = subscribe((events) => {
    const comparison = useCompare.getState().compared?.comparison
    if (comparison?.baseline.finished && comparison.candidate.finished) return
    if (events.some(({ type }) => ['attempt.finished', 'run.ended', 'store.changed'].includes(type))) refresh()
  })
  refresh()
  return () => {
    watching = false
    unsubscribe()
    useCompare.setState(useCompare.getInitialState())
  }
}
