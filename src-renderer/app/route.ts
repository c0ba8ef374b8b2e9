import { useSyncExternalStore } from 'react'

export type Route =
  | { screen: 'runs' }
  | { screen: 'new-run' }
  | { screen: 'run'; runId: string }
  | { screen: 'attempt'; runId: string; attemptId: string }

export function hrefOf(route: Route): string {
  return `#${new URLSearchParams(route)}`
}

function routeOf(hash: string): Route {
  const { screen, runId, attemptId } = Object.fromEntries(new URLSearchParams(hash.slice(1)))
  if (screen === 'attempt' && runId && attemptId) return { screen, runId, attemptId }
  if (screen === 'run' && runId) return { screen, runId }
  return { screen: screen === 'new-run' ? screen : 'runs' }
}

export function go(route: Route): void {
  location.hash = hrefOf(route)
}

function onHashChange(listener: () => void): () => void {
  addEventListener('hashchange', listener)
  return () => removeEventListener('hashchange', listener)
}

/** The route lives in the address, so it survives a reload. */
export function useRoute(): Route {
  return routeOf(useSyncExternalStore(onHashChange, () => location.hash))
}
