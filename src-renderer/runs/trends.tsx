import './trends.css'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { agentOf, isWholeRun, lineageOf } from '../../src-shared/results/lineage.ts'
import type { Run } from '../../src-shared/results/run.ts'
import type { TrendPoint } from '../../src-shared/results/trend.ts'
import { percent } from '../../src-shared/text/units.ts'
import { useCall } from '../api/use-call.ts'
import { hrefOf } from '../app/route.ts'
import { UnknownSigners } from '../evidence/signer-tag.tsx'
import { dateAndTime } from '../ui/format.ts'

const MOST_CHARTS = 3

const down = (rate: number | null): string => `${(1 - (rate ?? 0)) * 100}%`
const titleOf = ({ name, target }: TrendPoint): string => (name ? `${name} · ${target}` : target)

interface TrendProps {
  pack: string
  target: string
  /** Changes when the pack's history does. */
  version: string
}

/** That of the last target to run which has more than one, so that a try of another does not take the chart away. */
function newestLineage(runs: Run[]): Run[] {
  const lineages = [...Map.groupBy(runs.filter(isWholeRun), agentOf).values()].map((own) => lineageOf(own))
  return lineages.find(({ length }) => length > 1) ?? []
}

/** The packs that have a history among `runs`, the last to run first. */
export function packsWithTrend(runs: Run[]): TrendProps[] {
  const sightings = runs.flatMap((run) => run.packs.map(({ name }) => ({ name, run })))
  return [...Map.groupBy(sightings, ({ name }) => name)]
    .map(([pack, seen]) => ({ pack, own: newestLineage(seen.map(({ run }) => run)) }))
    .filter(({ own }) => own.length > 1)
    .slice(0, MOST_CHARTS)
    .map(({ pack, own }) => ({
      pack,
      target: agentOf(own[0] as Run),
      version: `${own.length} ${own[0]?.run_id} ${own[0]?.passed}`,
    }))
}

function step({ key, currentTarget }: KeyboardEvent): void {
  const next = { ArrowLeft: currentTarget.previousElementSibling, ArrowRight: currentTarget.nextElementSibling }[key]
  if (next instanceof HTMLAnchorElement) next.focus()
}

export function Trend({ pack, target, version }: TrendProps): ReactNode {
  const { value, problems } = useCall('runs.trend', { pack, target }, version)
  const [chosenId, choose] = useState<string>()
  const points = (value ?? []).filter(({ pass_rate }) => pass_rate !== null)
  const shown = points.find(({ run_id }) => run_id === chosenId) ?? points.at(-1)
  const line = points.map(({ pass_rate }, index) => `${index + 0.5},${1 - (pass_rate ?? 0)}`).join(' ')
  return (
    <section className="trend" aria-label={`Pass rate of ${pack}`}>
      <header className="inline">
        <h2 className="truncate">{pack}</h2>
        <UnknownSigners among={points} />
        <span className="push muted small truncate">{shown ? titleOf(shown) : problems[0]?.message}</span>
        {shown && <strong className="numeric">{percent(shown.pass_rate ?? 0)}</strong>}
      </header>
      <div className="trend-axis muted numeric" aria-hidden>
        <span>100%</span>
        <span>0%</span>
      </div>
      <div className="trend-plot" onPointerLeave={() => choose(undefined)}>
        <svg viewBox={`0 0 ${Math.max(1, points.length)} 1`} preserveAspectRatio="none" aria-hidden="true">
          <polyline points={line} />
        </svg>
        {points.map((point) => {
          const [low, high] = point.interval ?? [0, 0]
          const label = `${titleOf(point)}: ${percent(point.pass_rate ?? 0)} (${percent(low)} to ${percent(high)}), ${dateAndTime(point.created_at)}`
          return (
            <a
              key={point.run_id}
              href={hrefOf({ screen: 'run', runId: point.run_id })}
              title={label}
              tabIndex={point === shown ? 0 : -1}
              data-current={point === shown}
              onPointerEnter={() => choose(point.run_id)}
              onFocus={() => choose(point.run_id)}
              onKeyDown={step}
            >
              <span className="visually-hidden">{label}</span>
              <span className="trend-interval" style={{ top: down(high), height: `${(high - low) * 100}%` }} />
              <span className="trend-point" style={{ top: down(point.pass_rate) }} />
            </a>
          )
        })}
      </div>
    </section>
  )
}
