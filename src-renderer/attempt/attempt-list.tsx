import type { ReactNode } from 'react'
import type { AttemptRow } from '../../src-shared/results/attempt.ts'
import { useRun } from '../run/store.ts'
import { StatusIcon } from '../ui/status.tsx'
import { VirtualList } from '../ui/virtual-list.tsx'

const idOf = (row: AttemptRow): string => row.attempt_id

interface AttemptListProps {
  rows: AttemptRow[]
  attemptId: string
  onOpen: (row: AttemptRow) => void
}

export function AttemptList({ rows, attemptId, onOpen }: AttemptListProps): ReactNode {
  const repeats = useRun((state) => state.detail?.run.settings.repeat ?? 1)
  return (
    <VirtualList
      label="Attempts of this run"
      className="side-list"
      items={rows}
      rowHeight={30}
      row={({ status, task_id, variant, repeat }) => (
        <div className="inline">
          <StatusIcon state={status} />
          <span className="truncate" title={`${task_id} (${variant})`}>
            {task_id} {variant !== 'clean' && <span className="muted small">{variant}</span>}
          </span>
          {repeats > 1 && <span className="push muted small numeric">#{repeat + 1}</span>}
        </div>
      )}
      keyOf={idOf}
      selectedKey={attemptId}
      onSelect={onOpen}
      onOpen={onOpen}
    />
  )
}
