import { Fragment, type ReactNode } from 'react'

interface PanelProps {
  title: string
  /** Stands at the end of the header. */
  aside?: ReactNode
  footer?: ReactNode
  /** Each is a row. */
  children: ReactNode
}

export function Panel({ title, aside, footer, children }: PanelProps): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      <header className="inline">
        <h2>{title}</h2>
        {aside && <div className="inline push muted small">{aside}</div>}
      </header>
      <div className="panel-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </section>
  )
}

/** Names and values in two columns. A name without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const known = Object.entries(facts).filter(([, value]) => value || value === 0)
  if (known.length === 0) return null
  return (
    <dl className="facts">
      {known.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  )
}
