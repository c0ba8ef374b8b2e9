import './runs.css'
import { ChartLine, SearchX } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useMemo } from 'react'
import type { Run } from '../../src-shared/results/run.ts'
import { useCall } from '../api/use-call.ts'
import { reloadScreens } from '../app/engine-store.ts'
import { amend, go, type RouteOf } from '../app/route.ts'
import { Button } from '../ui/button.tsx'
import { useCommand } from '../ui/commands.ts'
import { whole } from '../ui/format.ts'
import { Problems } from '../ui/notice.tsx'
import { Empty, Pending } from '../ui/placeholder.tsx'
import { SearchBox } from '../ui/search-box.tsx'
import { useNow } from '../ui/use-now.ts'
import { useRemembered } from '../ui/use-remembered.ts'
import { VirtualList } from '../ui/virtual-list.tsx'
import { NewRunButton } from './new-run-button.tsx'
import { RunActions } from './run-actions.tsx'
import { RunHeader, RunRow } from './run-row.tsx'
import { runFinder, taskWordsOf } from './search.ts'
import { useRuns, watchRuns } from './store.ts'
import { packsWithTrend, Trend } from './trends.tsx'
import { Welcome } from './welcome.tsx'

const idOf = (run: Run): string => run.run_id
const setSearch = (search: string): void => amend('runs', { search: search || undefined, run: undefined })
const setTicked = (runs: Run[]): void => amend('runs', { ticked: runs.map(idOf).join(' ') || undefined })

interface RunListProps {
  runs: Run[]
  found: [Run, ...Run[]]
  route: RouteOf<'runs'>
}

function RunList({ runs, found, route }: RunListProps): ReactNode {
  const pinned = useRuns((state) => state.pinned)
  const now = useNow()
  const ended = runs.filter(({ status }) => status !== 'running')
  const version = [
    ended.length,
    ...(['attempts', 'passed', 'failed'] as const).map((count) => ended.reduce((sum, run) => sum + run[count], 0)),
  ]
  const rates = useCall('runs.rates', {}, version).value
  const ids = new Set(route.ticked?.split(' '))
  const ticked = runs.filter(({ run_id }) => ids.has(run_id))
  const selected = found.find(({ run_id }) => run_id === route.run)
  const current = selected ?? found[0]
  const areAllTicked = found.every(({ run_id }) => ids.has(run_id))
  const tick = (run: Run): void =>
    setTicked(ids.has(run.run_id) ? ticked.filter((other) => other !== run) : [...ticked, run])
  const tickAll = (): void => setTicked(areAllTicked ? [] : found)
  useCommand('tick', () => tick(current))
  useCommand('tick-all', tickAll)
  return (
    <>
      <VirtualList
        label="Runs"
        className="runs-list"
        items={found}
        rowHeight={52}
        header={<RunHeader isTicked={areAllTicked} onTick={tickAll} />}
        row={(run) => (
          <RunRow
            run={run}
            now={now}
            rated={rates?.[run.run_id]}
            isPinned={pinned.includes(run.run_id)}
            isTicked={ids.has(run.run_id)}
            onTick={() => tick(run)}
          />
        )}
        keyOf={idOf}
        selectedKey={selected?.run_id ?? null}
        onSelect={(run) => amend('runs', { run: run.run_id })}
        onOpen={(run) => go({ screen: 'run', runId: run.run_id })}
        onSpace={tick}
      />
      <RunActions ticked={ticked} current={current} />
    </>
  )
}

export function RunsScreen({ route }: { route: RouteOf<'runs'> }): ReactNode {
  const { runs, pinned, problems, demoProblems, pinProblems } = useRuns()
  const { search = '' } = route
  const [showsTrends, setShowsTrends] = useRemembered('trends', true)
  useLayoutEffect(watchRuns, [])
  const words = taskWordsOf(search)
  const withTasks = useCall('runs.with-tasks', words.length > 0 && runs?.length ? { words } : null, runs?.length)
  const isSearched = search.trim() !== ''
  const find = useMemo(() => (isSearched ? runFinder(runs ?? [], pinned) : null), [isSearched, runs, pinned])
  const found = useMemo(
    () => find?.(search, withTasks.value ?? []) ?? runs ?? [],
    [find, runs, search, withTasks.value],
  )
  const trends = useMemo(() => packsWithTrend(found), [found])

  if (!runs) return <Pending what="the runs" problems={problems} onRetry={reloadScreens} />
  if (runs.length === 0) return <Welcome />
  const [first, ...others] = found
  return (
    <>
      <header className="screen-header runs-header">
        <h1>Runs</h1>
        <span className="tag">
          {isSearched ? `${whole(found.length)} of ${whole(runs.length)}` : whole(runs.length)}
        </span>
        <div className="inline push">
          <SearchBox label="Search runs" value={search} onChange={setSearch} />
          <Button
            icon={ChartLine}
            command="trend"
            aria-pressed={showsTrends && trends.length > 0}
            disabled={trends.length === 0}
            onClick={() => setShowsTrends(!showsTrends)}
          >
            Trend
          </Button>
          <NewRunButton />
        </div>
      </header>
      <div className="screen-notices">
        <Problems problems={[...problems, ...demoProblems, ...pinProblems, ...withTasks.problems]} />
      </div>
      {showsTrends && trends.length > 0 && (
        <div className="trends">
          {trends.map((trend) => (
            <Trend key={trend.pack} {...trend} />
          ))}
        </div>
      )}
      {first && <RunList runs={runs} found={[first, ...others]} route={route} />}
      {!first && words.length > 0 && withTasks.isStale && (
        <Pending what="the matches" problems={[]} onRetry={reloadScreens} />
      )}
      {!first && !(words.length > 0 && withTasks.isStale) && (
        <Empty icon={SearchX} title="No run matches">
          <p>Search by name, task, pack, target, status, date, branch or commit.</p>
          <Button onClick={() => setSearch('')}>Clear the search</Button>
        </Empty>
      )}
    </>
  )
}
