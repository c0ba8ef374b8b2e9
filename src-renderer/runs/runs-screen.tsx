import './runs.css'
import { Plus, SearchX } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useMemo } from 'react'
import type { Run } from '../../src-shared/results/run.ts'
import { reloadScreens } from '../app/engine-store.ts'
import { go } from '../app/route.ts'
import { Button } from '../ui/button.tsx'
import { packNames, whole } from '../ui/format.ts'
import { Problems } from '../ui/notice.tsx'
import { Empty, Pending } from '../ui/placeholder.tsx'
import { searchFor } from '../ui/search.ts'
import { SearchBox } from '../ui/search-box.tsx'
import { useNow } from '../ui/use-now.ts'
import { VirtualList } from '../ui/virtual-list.tsx'
import { RunHeader, RunRow } from './run-row.tsx'
import { useRuns, watchRuns } from './store.ts'
import { Welcome } from './welcome.tsx'

const idOf = (run: Run): string => run.run_id
const setSearch = (search: string): void => useRuns.setState({ search, selectedId: null })

function searchText(run: Run): string {
  return [run.name, run.run_id, run.target.name, packNames(run), run.git?.commit, run.git?.branch].join(' ')
}

export function RunsScreen(): ReactNode {
  const { runs, problems, search, selectedId } = useRuns()
  const now = useNow()
  useLayoutEffect(watchRuns, [])
  const found = useMemo(() => {
    const matches = searchFor(search)
    return runs?.filter((run) => matches(searchText(run))) ?? []
  }, [runs, search])

  if (!runs) return <Pending what="the runs" problems={problems} onRetry={reloadScreens} />
  if (runs.length === 0) return <Welcome />
  return (
    <>
      <header className="screen-header">
        <h1>Runs</h1>
        <span className="tag">{whole(runs.length)}</span>
        <div className="inline push">
          <SearchBox label="Search runs" value={search} onChange={setSearch} />
          <Button tone="primary" icon={Plus} command="new-run" onClick={() => go({ screen: 'new-run' })}>
            New run
          </Button>
        </div>
      </header>
      <div className="screen-notices">
        <Problems problems={problems} />
      </div>
      {found.length === 0 ? (
        <Empty icon={SearchX} title="No run matches">
          <p>Search by name, pack, target, branch or commit.</p>
          <Button onClick={() => setSearch('')}>Clear the search</Button>
        </Empty>
      ) : (
        <VirtualList
          label="Runs"
          className="runs-list"
          items={found}
          rowHeight={52}
          header={<RunHeader />}
          row={(run) => <RunRow run={run} now={now} />}
          keyOf={idOf}
          selectedKey={selectedId}
          onSelect={(run) => useRuns.setState({ selectedId: run.run_id })}
          onOpen={(run) => go({ screen: 'run', runId: run.run_id })}
        />
      )}
    </>
  )
}
