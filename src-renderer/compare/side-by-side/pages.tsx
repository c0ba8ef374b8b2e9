import { type CSSProperties, type ReactNode, useMemo, useState } from 'react'
import type { Timeline } from '../../../src-shared/evidence/browser.ts'
import { type Aligned, align } from '../../../src-shared/results/diff/align.ts'
import type { AttemptDiff } from '../../../src-shared/results/diff/diff.ts'
import { Screenshot } from '../../attempt/panels/browser/screen.tsx'
import type { Capture } from '../../attempt/panels/browser/story.ts'
import { useBlob } from '../../attempt/panels/browser/use-blob.ts'
import { whole } from '../../ui/format.ts'
import { Panel } from '../../ui/panel.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { Phrase } from '../../ui/text.tsx'
import { useRemembered } from '../../ui/use-remembered.ts'
import { AlignedList, firstChange, SIDE_NAMES, SIDES, type Side } from './aligned-list.tsx'
import { capturesByMoment } from './moments.ts'
import { StepList } from './steps.tsx'

type View = 'two-up' | 'swipe' | 'difference' | 'text'
type Captures = Record<Side, Capture | undefined>

const VIEWS: { value: View; label: string }[] = [
  { value: 'two-up', label: 'Two-up' },
  { value: 'swipe', label: 'Swipe' },
  { value: 'difference', label: 'Difference' },
  { value: 'text', label: 'Text' },
]

function Pictures({ captures, view }: { captures: Captures; view: View }): ReactNode {
  const [swipe, setSwipe] = useState(50)
  return (
    <div className="pictures" data-view={view} style={{ '--swipe': `${swipe}%` } as CSSProperties}>
      {SIDES.map((side) => (
        <div key={side} className="picture" data-side={side}>
          <Screenshot capture={captures[side]} label={`${SIDE_NAMES[side]}’s page`} />
        </div>
      ))}
      {view === 'swipe' && (
        <input
          type="range"
          aria-label="Where the baseline ends and the candidate begins"
          value={swipe}
          onChange={(event) => setSwipe(event.target.valueAsNumber)}
        />
      )}
      {view === 'difference' && <p className="tag">Black where both are the same</p>}
    </div>
  )
}

function lineCell(row: Aligned<string>, side: Side): ReactNode {
  return (
    <code className="truncate page-line" title={row[side]?.trim()}>
      <Phrase text={row[side] ?? ''} />
    </code>
  )
}

function PageText({ captures }: { captures: Captures }): ReactNode {
  const before = useBlob('attempts.document', captures.before?.snapshot ?? null)
  const after = useBlob('attempts.document', captures.after?.snapshot ?? null)
  const rows = useMemo(() => align(before?.split('\n') ?? [], after?.split('\n') ?? [], String), [before, after])
  const [chosen, choose] = useState({ rows, index: firstChange(rows) })
  if (before === undefined || after === undefined) return <p className="muted">Loading the pages’ text…</p>
  if (!before || !after)
    return <p className="muted">The text of this moment was not kept for both. Try another moment.</p>
  return (
    <AlignedList
      label="Page text"
      rows={rows}
      cell={lineCell}
      selected={chosen.rows === rows ? chosen.index : firstChange(rows)}
      onSelect={(index) => choose({ rows, index })}
      mostRows={9}
    />
  )
}

/** Both pages at one moment. The slider and the list of actions move them together. */
export function PagesPanel({
  before,
  after,
  diff,
}: {
  before: Timeline
  after: Timeline
  diff: AttemptDiff
}): ReactNode {
  const { actions, divergence } = diff
  const [view, setView] = useRemembered<View>('picture-view', 'two-up')
  const [moment, setMoment] = useState(divergence?.part === 'actions' ? divergence.index + 1 : actions.length)
  const left = useMemo(() => capturesByMoment(before, actions, 'before'), [before, actions])
  const right = useMemo(() => capturesByMoment(after, actions, 'after'), [after, actions])
  const captures = { before: left[moment], after: right[moment] }
  const when = moment === 0 ? 'At the start' : `After step ${whole(moment)} of ${whole(actions.length)}`
  return (
    <Panel
      title="In the browser"
      aside={
        <>
          <span className="numeric">{when}</span>
          <input
            type="range"
            className="moment-slider"
            aria-label="Moment"
            aria-valuetext={when}
            max={actions.length}
            value={moment}
            onChange={(event) => setMoment(event.target.valueAsNumber)}
          />
          <Segmented label="Show the pages" options={VIEWS} value={view} onChange={setView} />
        </>
      }
    >
      {view === 'text' ? <PageText captures={captures} /> : <Pictures captures={captures} view={view} />}
      {actions.length > 0 && (
        <StepList diff={diff} kind="actions" selected={moment - 1} onSelect={(index) => setMoment(index + 1)} />
      )}
    </Panel>
  )
}
