import type { ReactNode } from 'react'

/** A task's id in a narrow list, with its variant on a line of its own. */
export function CellLabel({ taskId, variant }: { taskId: string; variant: string | false }): ReactNode {
  return (
    <div className="cell-label" title={taskId}>
      <div className="truncate">{taskId}</div>
      {variant && <div className="muted small truncate">{variant}</div>}
    </div>
  )
}
