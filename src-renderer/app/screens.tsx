import type { ReactNode } from 'react'
import { AttemptScreen } from '../attempt/attempt-screen.tsx'
import { NewRunScreen } from '../new-run/new-run-screen.tsx'
import { RunScreen } from '../run/run-screen.tsx'
import { RunsScreen } from '../runs/runs-screen.tsx'
import type { Route } from './route.ts'

export function screenOf(route: Route): ReactNode {
  switch (route.screen) {
    case 'packs':
      return null
    case 'pack':
      return null
    case 'targets':
      return null
    case 'runs':
      return <RunsScreen />
    case 'new-run':
      return <NewRunScreen />
    case 'run':
      return <RunScreen />
    case 'attempt':
      return <AttemptScreen runId={route.runId} attemptId={route.attemptId} />
    case 'compare':
    case 'pair':
    case 'evidence':
      return null
    default:
      return route satisfies never
  }
}
