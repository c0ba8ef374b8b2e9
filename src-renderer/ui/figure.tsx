import './figure.css'
import type { ReactNode } from 'react'
import { type State, StatusIcon } from './status.tsx'

/** One of the figures in the `dl` of a `.figures`. */
export function Figure({ label, value, note }: { label: string; value: ReactNode; note: string }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="figure">{value}</dd>
      <dd className="muted small">{note}</dd>
    </div>
  )
}

export interface Standing {
  state: State
  title: string
  reason: string
}

/** The first of the figures, which says what they come to. */
export function Outcome({ state, title, reason }: Standing): ReactNode {
  return (
    <div className="figure-outcome">
      <dt>Outcome</dt>
      <dd className="figure inline" aria-live="polite">
        <StatusIcon state={state} />
        {title}
      </dd>
      <dd className="muted small">{reason}</dd>
    </div>
  )
}
