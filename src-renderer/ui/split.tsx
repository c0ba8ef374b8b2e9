import './split.css'
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react'
import { useRemembered } from './use-remembered.ts'

const STEP = 16
/** The sized pane never takes more of the room than this, however small the window has become. */
const MOST_SHARE = 0.7

interface SplitProps {
  /** The size is remembered under this name. */
  id: string
  label: string
  /** Pixels, of the first pane. The other takes the rest. */
  initial: number
  min: number
  children: [ReactNode, ReactNode]
}

/** Two panes with a divider that is dragged or moved with the arrows. A double click puts it back. */
export function Split({ id, label, initial, min, children }: SplitProps): ReactNode {
  const [size, setSize] = useRemembered(`split.${id}`, initial)
  const sized = `min(${size}px, ${MOST_SHARE * 100}%)`

  function resize(divider: Element, sizeIn: (box: DOMRect) => number): void {
    const box = divider.parentElement?.getBoundingClientRect()
    if (box) setSize(Math.round(Math.max(min, Math.min(sizeIn(box), box.width * MOST_SHARE))))
  }

  function drag({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return
    resize(currentTarget, ({ left }) => clientX - left)
  }

  function nudge({ currentTarget, key }: KeyboardEvent): void {
    const step = { ArrowLeft: -STEP, ArrowRight: STEP }[key]
    if (step) resize(currentTarget, () => size + step)
  }

  return (
    <div className="split" style={{ gridTemplateColumns: `${sized} 1px minmax(0, 1fr)` }}>
      <div className="split-pane">{children[0]}</div>
      <hr
        tabIndex={0}
        aria-label={label}
        aria-orientation="vertical"
        aria-valuenow={size}
        aria-valuemin={min}
        aria-valuemax={Math.max(size, Math.round(innerWidth * MOST_SHARE))}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onKeyDown={nudge}
        onDoubleClick={() => setSize(initial)}
      />
      <div className="split-pane">{children[1]}</div>
    </div>
  )
}
