import { LoaderCircle, type LucideIcon, RotateCw } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Problem } from '../../src-shared/problem.ts'
import { Button } from './button.tsx'
import { Problems } from './notice.tsx'

interface EmptyProps {
  icon: LucideIcon
  title: string
  /** What to do next. */
  children: ReactNode
}

export function Empty({ icon: Icon, title, children }: EmptyProps): ReactNode {
  return (
    <div className="placeholder">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  )
}

interface PendingProps {
  /** As in "Loading the run". */
  what: string
  problems: Problem[]
  onRetry: () => void
}

/** Stands in for something that is still loading, or that could not be loaded. */
export function Pending({ what, problems, onRetry }: PendingProps): ReactNode {
  if (problems.length === 0) {
    return (
      <div className="placeholder" role="status">
        <LoaderCircle className="spin" />
        <p>Loading {what}…</p>
      </div>
    )
  }
  return (
    <div className="placeholder">
      <h2>Could not load {what}</h2>
      <Problems problems={problems} />
      <Button icon={RotateCw} onClick={onRetry}>
        Try again
      </Button>
    </div>
  )
}
