import { ChevronRight, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { openFolder } from '../api/client.ts'
import { useAttempt } from '../attempt/store.ts'
import { useRun } from '../run/store.ts'
import { Button } from '../ui/button.tsx'
import { runTitle } from '../ui/format.ts'
import { useShortcut } from '../ui/use-shortcut.ts'
import { go, hrefOf, type Route } from './route.ts'
import { ThemeSwitch } from './theme-switch.tsx'
import { useWorkspace } from './workspace-store.ts'

interface Crumb {
  label: string
  route: Route
}

function useCrumbs(route: Route): Crumb[] {
  const run = useRun((state) => state.detail?.run)
  const taskId = useAttempt((state) => state.detail?.attempt.task_id)
  const crumbs: Crumb[] = [{ label: 'Runs', route: { screen: 'runs' } }]
  if (route.screen === 'new-run') crumbs.push({ label: 'New run', route })
  if ('runId' in route)
    crumbs.push({ label: run ? runTitle(run) : 'Run', route: { screen: 'run', runId: route.runId } })
  if (route.screen === 'attempt') crumbs.push({ label: taskId ?? 'Attempt', route })
  return crumbs
}

export function TopBar({ route }: { route: Route }): ReactNode {
  const folder = useWorkspace((state) => state.workspace?.folder)
  const crumbs = useCrumbs(route)
  const parent = crumbs.at(-2)
  useShortcut('Escape', parent && (() => go(parent.route)))

  return (
    <header className="top-bar">
      <Button tone="quiet" icon={FolderOpen} onClick={openFolder} title={`${folder ?? ''}\nOpen another folder`.trim()}>
        <span className="truncate">{folder?.split(/[\\/]/).findLast(Boolean) ?? 'Open folder'}</span>
      </Button>
      <nav aria-label="Breadcrumb">
        <ol>
          {crumbs.map((crumb) => (
            <li key={crumb.route.screen}>
              <ChevronRight />
              <a
                className="truncate"
                href={hrefOf(crumb.route)}
                aria-current={crumb === crumbs.at(-1) ? 'page' : undefined}
                title={crumb === parent ? 'Back (Esc)' : undefined}
              >
                {crumb.label}
              </a>
            </li>
          ))}
        </ol>
      </nav>
      <ThemeSwitch />
    </header>
  )
}
