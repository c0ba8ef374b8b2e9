import { Check, Pin } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ViewingOutputs } from '../../src-shared/api/viewing.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { dollars, percent } from '../../src-shared/text/units.ts'
import { SignerTag } from '../evidence/signer-tag.tsx'
import { dateAndTime, packNames, runTitle, shortCommit, timeAgo, whole } from '../ui/format.ts'
import { ResultBar } from '../ui/result-bar.tsx'
import { RowAction } from '../ui/row-action.tsx'
import { Badge } from '../ui/status.tsx'

interface TickProps {
  isTicked: boolean
  onTick(): void
}

function Tick({ title, isTicked, onTick }: TickProps & { title: string }): ReactNode {
  return (
    <RowAction className="runs-tick" title={title} onPress={onTick}>
      <span data-ticked={isTicked}>{isTicked && <Check />}</span>
    </RowAction>
  )
}

export function RunHeader(tick: TickProps): ReactNode {
  return (
    <>
      <Tick title="Tick all, or none (A)" {...tick} />
      <span>Run</span>
      <span>Target</span>
      <span>Pass rate</span>
      <span className="runs-wide">95% interval</span>
      <span>Status</span>
      <span className="numeric">Cost</span>
      <span className="runs-wide">Commit</span>
      <span className="numeric">Started</span>
    </>
  )
}

/** States facts only. Whether they meet the run's gate is on the run's own screen. */
function Status({ run }: { run: Run }): ReactNode {
  if (run.status === 'running') return <Badge state="running" />
  if (run.status === 'interrupted') return <Badge state="stopped" />
  if (run.failed > 0) return <Badge state="failed">{whole(run.failed)} failed</Badge>
  if (run.unsure > 0) return <Badge state="unsure">{whole(run.unsure)} unsure</Badge>
  if (run.skipped > 0) return <Badge state="skipped">{whole(run.skipped)} skipped</Badge>
  if (run.passed > 0 && run.passed === run.planned) return <Badge state="passed">All passed</Badge>
  return <Badge state="ungraded">Not graded</Badge>
}

function PassRate({ run, rated }: Pick<RunRowProps, 'run' | 'rated'>): ReactNode {
  const graded = run.passed + run.failed + run.unsure
  const tally = run.settings.auto ? rated : { passed: run.passed, graded }
  const rate = tally?.graded ? tally.passed / tally.graded : null
  const counts = [
    graded === 0
      ? 'None graded'
      : run.settings.auto && rated
        ? 'of first tries'
        : `${whole(run.passed)} of ${whole(graded)}`,
    run.unsure > 0 && `${whole(run.unsure)} unsure`,
    run.skipped > 0 && `${whole(run.skipped)} skipped`,
    run.attempts < run.planned && `${run.settings.auto ? 'at most ' : ''}${whole(run.planned - run.attempts)} to run`,
  ]
  return (
    <div className="runs-rate">
      <div className="inline">
        {rate !== null && <strong className="numeric">{percent(rate)}</strong>}
        <span className="muted small truncate">{counts.filter(Boolean).join(' · ')}</span>
      </div>
      <ResultBar counts={run} planned={run.planned} />
    </div>
  )
}

function originOf({ origin, meta, settings }: Run): string | false {
  if (settings.tape !== undefined) return 'on a tape'
  if (meta.replay_of) return 'run again'
  if (origin?.regrade_of !== undefined) return 'regraded'
  return origin?.log !== undefined && `from a log of ${origin.log}`
}

interface RunRowProps extends TickProps {
  run: Run
  now: number
  /** Not known while it runs. */
  rated: ViewingOutputs['runs.rates'][string] | undefined
  isPinned: boolean
}

export function RunRow({ run, now, rated, isPinned, isTicked, onTick }: RunRowProps): ReactNode {
  const about = [run.name !== null && packNames(run), counted(run.planned, 'attempt'), originOf(run)]
  return (
    <>
      <Tick title="Tick (Space)" isTicked={isTicked} onTick={onTick} />
      <div>
        <div className="inline">
          <span className="runs-name truncate" title={runTitle(run)}>
            {runTitle(run)}
          </span>
          <SignerTag run={run} />
          {isTicked && <span className="visually-hidden">Ticked</span>}
          {isPinned && (
            <span className="badge" data-tone="active">
              <Pin />
              Baseline
            </span>
          )}
        </div>
        <div className="muted small truncate">{about.filter(Boolean).join(' · ')}</div>
      </div>
      <code className="truncate" title={run.target.name}>
        {run.target.name}
      </code>
      <PassRate run={run} rated={rated} />
      <span className="runs-wide muted truncate">{rated?.interval?.map(percent).join(' to ') ?? '–'}</span>
      <div className="inline">
        <Status run={run} />
      </div>
      <span className="numeric muted">{run.cost_usd === null ? '–' : dollars(run.cost_usd)}</span>
      <code className="runs-wide muted truncate" title={run.git?.dirty ? 'With uncommitted changes' : undefined}>
        {run.git ? shortCommit(run.git) : '–'}
      </code>
      <time className="numeric muted" dateTime={run.created_at} title={dateAndTime(run.created_at)}>
        {timeAgo(run.created_at, now)}
      </time>
    </>
  )
}
