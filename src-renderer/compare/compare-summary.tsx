import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Change, Comparison } from '../../src-shared/results/compare.ts'
import { findingOf, isWhole, skipsOf } from '../../src-shared/results/regression-gate.ts'
import { counted, excerpt } from '../../src-shared/text/excerpt.ts'
import { dollars, duration, percent } from '../../src-shared/text/units.ts'
import { Figure, Outcome, type Standing } from '../ui/figure.tsx'
import { whole } from '../ui/format.ts'

function standingOf(comparison: Comparison): Standing {
  const { baseline, candidate, paired, regressions, improvements, unpaired, significant } = comparison
  const isPartial = !baseline.finished || !candidate.finished
  const reason = [
    excerpt(findingOf(comparison), 200),
    unpaired.length > 0 && `${whole(unpaired.length)} had no pair.`,
    skipsOf(comparison),
    isPartial && 'One of the runs has not finished.',
  ]
    .filter(Boolean)
    .join(' ')
  if (regressions.length > 0) {
    return { state: significant ? 'failed' : 'warning', title: counted(regressions.length, 'regression'), reason }
  }
  if (paired === 0 || !isWhole(comparison)) {
    return { state: 'warning', title: paired === 0 ? 'Nothing to compare' : 'Partly compared', reason }
  }
  const title = improvements.length > 0 ? counted(improvements.length, 'improvement') : 'No regression'
  return { state: 'passed', title, reason }
}

interface ChangeFigureProps {
  label: string
  change: Change
  format(value: number): string
  note: string
}

function ChangeFigure({ label, change: { baseline, candidate }, format, note }: ChangeFigureProps): ReactNode {
  if (baseline === null || candidate === null) return null
  const value = (
    <span className="change-figure">
      <span className="muted">{format(baseline)}</span>
      <ArrowRight role="img" aria-label="to" />
      {format(candidate)}
    </span>
  )
  return <Figure label={label} value={value} note={note} />
}

export function CompareSummary({ comparison }: { comparison: Comparison }): ReactNode {
  const { pass_rate, supported_rate, latency_ms, cost_usd, paired } = comparison
  return (
    <section className="figures" aria-label="Summary">
      <dl>
        <Outcome {...standingOf(comparison)} />
        <ChangeFigure
          label="Pass rate"
          change={pass_rate}
          format={percent}
          note={`Over ${counted(paired, 'paired cell')}`}
        />
        <ChangeFigure label="Supported" change={supported_rate} format={percent} note="Right, with a citation" />
        <ChangeFigure label="Latency" change={latency_ms} format={duration} note="Median" />
        <ChangeFigure label="Cost" change={cost_usd} format={dollars} note="For an attempt" />
      </dl>
    </section>
  )
}
