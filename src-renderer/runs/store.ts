import { create } from 'zustand'
import type { Problem } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { call, subscribe } from '../api/client.ts'
import { refresher } from '../api/refresher.ts'
import { go } from '../app/route.ts'

const CHANGES_A_RUN = new Set(['run.started', 'run.ended', 'attempt.finished', 'store.changed'])

interface RunsState {
  runs: Run[] | null
  problems: Problem[]
  search: string
  selectedId: string | null
  /** At most two. */
  ticked: string[]
  startingDemo: boolean
  demoProblems: Problem[]
}

export const useRuns = create<RunsState>(() => ({
  runs: null,
  problems: [],
  search: '',
  selectedId: null,
  ticked: [],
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
    if (events.some(({ type }) => CHANGES_A_RUN.has(type))) refreshRuns()
  })
}

/** A third tick takes the place of the first. */
export function toggleTick(runId: string): void {
  useRuns.setState(({ ticked }) => ({
    ticked: ticked.includes(runId) ? ticked.filter((id) => id !== runId) : [...ticked.slice(-1), runId],
  }))
}

export async function startDemo(): Promise<void> {
  useRuns.setState({ startingDemo: true, demoProblems: [] })
  const outcome = await call('demo.start', {})
  useRuns.setState({ startingDemo: false, demoProblems: outcome.ok ? [] : outcome.problems })
  go(outcome.ok ? { screen: 'run', runId: outcome.value.run_id } : { screen: 'runs' })
}
