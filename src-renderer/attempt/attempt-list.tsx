import type { ReactNode } from 'react'
import type { AttemptRow } from '../../src-shared/results/attempt.ts'
import { useRun } from '../run/store.ts'
import { CellLabel } from '../ui/cell-label.tsx'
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
  const hasVariants = useRun((state) => state.variants.some((variant) => variant !== 'clean'))
  return (
    <VirtualList
      label="Attempts of this run"
      className="side-list"
      items={rows}
      rowHeight={hasVariants ? 42 : 30}
      row={({ status, task_id, variant, repeat }) => (
        <div className="inline">
          <StatusIcon state={status} />
          <CellLabel taskId={task_id} variant={hasVariants && variant} />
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
