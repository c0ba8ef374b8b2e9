import { ChevronDown, ChevronUp } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import type { AttemptRow } from '../../src-shared/results/attempt.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { Button } from '../ui/button.tsx'
import { whole } from '../ui/format.ts'

interface FailureStepsProps {
  rows: AttemptRow[]
  attemptId: string
  onOpen: (row: AttemptRow) => void
}

const hasFailed = (row: AttemptRow): boolean => row.status === 'failed'

export function FailureSteps({ rows, attemptId, onOpen }: FailureStepsProps): ReactNode {
  const { before, after, onFailure } = useMemo(() => {
    const here = rows.findIndex((row) => row.attempt_id === attemptId)
    return {
      before: rows.slice(0, Math.max(0, here)).filter(hasFailed),
      after: rows.slice(here + 1).filter(hasFailed),
      onFailure: rows[here]?.status === 'failed',
    }
  }, [rows, attemptId])
  const total = before.length + Number(onFailure) + after.length
  if (total === 0) return null
  const [previous, next] = [before.at(-1), after[0]]
  return (
    <div className="failure-steps inline push">
      <span className="muted small numeric">
        {onFailure
          ? `Failure ${whole(before.length + 1)} of ${whole(total)}`
          : `${counted(total, 'failure')} in this run`}
      </span>
      <Button
        icon={ChevronUp}
        command="previous-failure"
        aria-label="Previous failure"
        disabled={!previous}
        onClick={() => previous && onOpen(previous)}
      >
        Previous
      </Button>
      <Button
        icon={ChevronDown}
        command="next-failure"
        aria-label="Next failure"
        disabled={!next}
        onClick={() => next && onOpen(next)}
      >
        Next
      </Button>
    </div>
  )
}
