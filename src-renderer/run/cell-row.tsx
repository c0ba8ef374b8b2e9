import { Check, CircleDashed, LoaderCircle, Minus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { verdictLabel } from '../../src-shared/results/verdict.ts'
import { duration } from '../../src-shared/text/units.ts'
import { RowAction } from '../ui/row-action.tsx'
import { go } from '../app/route.ts'
import { whole } from '../ui/format.ts'
import { StatusIcon, toneOf } from '../ui/status.tsx'
import { Phrase } from '../ui/text.tsx'
import { type Cell, type Filter, leadOf, type Mark } from './grid.ts'
import { LastCall } from './last-call.tsx'

/** What fits in a row. Every repeat is in the list beside an attempt. */
export const MOST_MARKS = 12

const GLYPHS = { passed: Check, failed: X, skipped: Minus, ungraded: CircleDashed }

export function CellHeader(): ReactNode {
  return (
    <>
      <span>Task</span>
      <span>Attempts</span>
      <span className="numeric">Passed</span>
      <span>What happened</span>
      <span className="numeric">Latency</span>
    </>
  )
}

function RepeatMark({ mark, runId }: { mark: Mark; runId: string }): ReactNode {
  const repeat = `Repeat ${mark.repeat + 1}`
  if (mark.status === 'running') {
    return (
      <span className="row-action repeat-mark" data-tone="active" title={`${repeat}: Running`}>
        <LoaderCircle className="spin" />
      </span>
    )
  }
  const Glyph = GLYPHS[mark.status]
  return (
    <RowAction
      className="repeat-mark"
      tone={toneOf(mark.status)}
      title={`${repeat}: ${verdictLabel(mark.verdict)}`}
      onPress={() => go({ screen: 'attempt', runId, attemptId: mark.attempt_id })}
    >
      <Glyph />
    </RowAction>
  )
}

export function CellRow({ cell, filter, runId }: { cell: Cell; filter: Filter; runId: string }): ReactNode {
  const { marks } = cell
  const lead = leadOf(cell, filter)
  const count = (status: Mark['status']): number => marks.reduce((sum, mark) => sum + Number(mark.status === status), 0)
  const passed = count('passed')
  const graded = passed + count('failed')
  const shown = marks.length > MOST_MARKS ? marks.slice(0, MOST_MARKS - 3) : marks
  return (
    <>
      <div className="inline">
        <StatusIcon state={count('running') > 0 || !lead ? 'running' : (leadOf(cell, 'all') ?? lead).status} />
        <span className="cell-task truncate" title={cell.task_id}>
          {cell.task_id}
        </span>
        {cell.variant !== 'clean' && <span className="tag">{cell.variant}</span>}
      </div>
      <div className="cell-marks" aria-hidden>
        {shown.map((mark) => (
          <RepeatMark key={mark.repeat} mark={mark} runId={runId} />
        ))}
        {shown.length < marks.length && (
          <span className="muted small numeric">+{whole(marks.length - shown.length)}</span>
        )}
      </div>
      <span className="numeric muted">{graded > 0 ? `${whole(passed)}/${whole(graded)}` : '–'}</span>
      <div className="muted truncate" title={lead?.headline}>
        {lead && lead.verdict !== 'correct' && (
          <span className="cell-verdict" data-tone={toneOf(lead.status)}>
            {verdictLabel(lead.verdict)}
          </span>
        )}
        {lead ? <Phrase text={lead.headline} /> : <LastCall attemptId={marks[0]?.attempt_id} />}
      </div>
      <span className="numeric muted">{lead && lead.latency_ms !== null && duration(lead.latency_ms)}</span>
    </>
  )
}
