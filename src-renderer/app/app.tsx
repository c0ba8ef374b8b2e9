import './app.css'
import { type ReactNode, useEffect } from 'react'
import { AttemptScreen } from '../attempt/attempt-screen.tsx'
import { NewRunScreen } from '../new-run/new-run-screen.tsx'
import { RunScreen } from '../run/run-screen.tsx'
import { watchRun } from '../run/store.ts'
import { RunsScreen } from '../runs/runs-screen.tsx'
import { ErrorBoundary } from '../ui/error-boundary.tsx'
import { CrashNotice } from './crash-notice.tsx'
import { useEngine } from './engine-store.ts'
import { type Route, useRoute } from './route.ts'
import { TopBar } from './top-bar.tsx'
import { TrustDialog } from './trust-dialog.tsx'
import { refreshWorkspace } from './workspace-store.ts'

function screenOf(route: Route): ReactNode {
  switch (route.screen) {
    case 'runs':
      return <RunsScreen />
    case 'new-run':
      return <NewRunScreen />
    case 'run':
      return <RunScreen />
    case 'attempt':
      return <AttemptScreen runId={route.runId} attemptId={route.attemptId} />
    default:
      return route satisfies never
  }
}

/** Keeps loaded what outlives a screen: the folder's packs, and the run that a run's screens share. */
function SharedData({ runId }: { runId: string | null }): null {
  useEffect(() => {
    refreshWorkspace()
    // Packs are edited in other programs, so they may have changed whenever the window is returned to.
    addEventListener('focus', refreshWorkspace)
    return () => removeEventListener('focus', refreshWorkspace)
  }, [])
  useEffect(() => (runId === null ? undefined : watchRun(runId)), [runId])
  return null
}

export function App(): ReactNode {
  const route = useRoute()
  const generation = useEngine((state) => state.generation)
  return (
    <div className="app">
      <SharedData key={generation} runId={'runId' in route ? route.runId : null} />
      <TopBar route={route} />
      <CrashNotice />
      <main>
        <ErrorBoundary key={`${generation} ${route.screen}`}>{screenOf(route)}</ErrorBoundary>
      </main>
      <TrustDialog />
    </div>
  )
}
