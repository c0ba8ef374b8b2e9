import { create } from 'zustand'
import type { Problem } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { call, subscribe } from '../api/client.ts'
import { refresher } from '../api/refresher.ts'
import { go } from '../app/route.ts'

interface RunsState {
  runs: Run[] | null
  problems: Problem[]
  search: string
  selectedId: string | null
  startingDemo: boolean
  demoProblems: Problem[]
}

export const useRuns = create<RunsState>(() => ({
  runs: null,
  problems: [],
  search: '',
  selectedId: null,
  startingDemo: false,
  demoProblems: [],
}))

export const refreshRuns = refresher(async () => {
  const outcome = await call('runs.list', {})
  useRuns.setState(outcome.ok ? { runs: outcome.value, problems: [] } : { problems: outcome.problems })
})

/** Keeps the list up to date until the returned function is called. */
export function watchRuns(): () => void {
  // The last list stands in until the new one comes, but "no runs yet" is rarely still true.
  useRuns.setState(({ runs }) => ({ runs: runs?.length ? runs : null }))
  refreshRuns()
  return subscribe((events) => {
    if (events.some(({ type }) => type !== 'engine.crashed')) refreshRuns()
  })
}

export async function startDemo(): Promise<void> {
  useRuns.setState({ startingDemo: true, demoProblems: [] })
  const outcome = await call('demo.start', {})
  useRuns.setState({ startingDemo: false, demoProblems: outcome.ok ? [] : outcome.problems })
  if (outcome.ok) go({ screen: 'run', runId: outcome.value.run_id })
}
