import type { ReactNode } from 'react'
import { AttemptScreen } from '../attempt/attempt-screen.tsx'
import { CompareScreen } from '../compare/compare-screen.tsx'
import { PairScreen } from '../compare/pair-screen.tsx'
import { EvidenceScreen } from '../evidence/evidence-screen.tsx'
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
      return <CompareScreen route={route} />
    case 'pair':
      return <PairScreen route={route} />
    case 'evidence':
      return <EvidenceScreen route={route} />
    default:
      return route satisfies never
  }
}
