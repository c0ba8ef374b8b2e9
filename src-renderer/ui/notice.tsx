import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatPlace, formatProblem, type Problem } from '../../src-shared/problem.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { capitalised } from './format.ts'

const ICONS = { good: CircleCheck, bad: CircleAlert, warning: TriangleAlert, neutral: Info }

/** One mistake in a large pack can repeat in every task. The first few say all there is to say. */
const MOST_PROBLEMS = 5

interface NoticeProps {
  tone: keyof typeof ICONS
  title: string
  place?: string
  action?: ReactNode
  children: ReactNode
}

export function Notice({ tone, title, place, action, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone]
  return (
    <div className="notice" data-tone={tone}>
      <Icon />
      <div>
        {place && <code className="notice-place">{place}</code>}
        <strong>{title}</strong>
        {children}
      </div>
      {action}
    </div>
  )
}

/** Where, what and how to mend it. */
export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  if (problems.length === 0) return null
  const distinct = [...new Map(problems.map((problem) => [formatProblem(problem), problem]))]
  return (
    <div className="stack" role="alert">
      {distinct.slice(0, MOST_PROBLEMS).map(([key, { at, message, fix }]) => (
        <Notice key={key} tone="bad" place={at && formatPlace(at)} title={capitalised(message)}>
          Fix: {fix}
        </Notice>
      ))}
      {distinct.length > MOST_PROBLEMS && (
        <p className="muted">
          And {counted(distinct.length - MOST_PROBLEMS, 'more problem')}. <code>checkride validate</code> lists them
          all.
        </p>
      )}
    </div>
  )
}
