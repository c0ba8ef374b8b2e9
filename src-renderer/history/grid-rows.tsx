import { type CSSProperties, memo, type ReactNode } from 'react'
import { type HistoryRun, type Score, scoreOf } from '../../src-shared/results/history.ts'
import { type HistoryGrid, rateOfRun, type TaskRecord } from '../../src-shared/results/standings.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { percent } from '../../src-shared/text/units.ts'
import { go } from '../app/route.ts'
import { dateAndTime } from '../ui/format.ts'
import { RowAction } from '../ui/row-action.tsx'
import { markLabel, markOf, StandingBadge } from './marks.tsx'

/** How many runs a screen reader is told of. The task's page has the rest. */
const SPOKEN_RUNS = 5

export function historyRunTitle({ name, packs, run_id }: HistoryRun): string {
  return name ?? (packs.join(', ') || run_id)
}

/** Above each column stands its run's pass rate. */
export const GridHeader = memo(function GridHeader({ grid: { runs, tasks } }: { grid: HistoryGrid }): ReactNode {
  return (
    <>
      <span>Task</span>
      <span>Standing</span>
      <span className="numeric">Passed</span>
      <div>
        <span>{runs.length === 1 ? 'One run' : `${counted(runs.length, 'run')}, oldest first`}</span>
        <div className="history-marks">
          {runs.map((run, index) => {
            const { passed, graded } = scoreOf(tasks.flatMap(({ scores }) => scores[index] ?? []))
            const about = [dateAndTime(run.created_at), run.commit?.slice(0, 7), run.partial && 'some tasks only']
            return (
              <RowAction
                key={run.run_id}
                className="history-run"
                title={`${historyRunTitle(run)}: ${passed} of ${graded} passed\n${about.filter(Boolean).join(' · ')}`}
                onPress={() => go({ screen: 'run', runId: run.run_id })}
              >
                <span data-partial={run.partial} style={{ height: `${100 * rateOfRun(tasks, index)}%` }} />
              </RowAction>
            )
          })}
        </div>
      </div>
    </>
  )
})

/** Passes in a row are drawn as one element. Most marks are passes, and a thousand elements would slow scrolling. */
function stretchesOf(scores: TaskRecord['scores']): { start: number; length: number; score: Score }[] {
  const stretches: ReturnType<typeof stretchesOf> = []
  const isPass = (score: Score | null | undefined): boolean => Boolean(score && markOf(score) === 'passed')
  for (const [start, score] of scores.entries()) {
    const last = stretches.at(-1)
    if (last && isPass(score) && isPass(scores[start - 1])) last.length++
    else if (score) stretches.push({ start, length: 1, score })
  }
  return stretches
}

export const GridRow = memo(function GridRow({ task, runs }: { task: TaskRecord; runs: HistoryRun[] }): ReactNode {
  const { task_id, standing, quarantine, scores } = task
  const own = scores.flatMap((score) => score ?? [])
  const { passed, graded } = scoreOf(own)
  const spoken = own.slice(-SPOKEN_RUNS).reverse().map(markLabel).join(', ')
  return (
    <>
      <span className="cell-task truncate" title={task_id}>
        {task_id}
      </span>
      <StandingBadge standing={standing} note={quarantine} />
      <span className="numeric muted">{graded === 0 ? '–' : percent(passed / graded)}</span>
      <span className="history-marks" role="img" aria-label={`Newest first: ${spoken}`}>
        {stretchesOf(scores).map(({ start, length, score }) => (
          <span
            key={start}
            className="score-mark"
            data-mark={markOf(score)}
            style={{ '--start': start + 1, '--length': length } as CSSProperties}
            title={
              length > 1
                ? `Passed ${length} runs in a row`
                : `${historyRunTitle(runs[start] as HistoryRun)}: ${score.passed} of ${score.graded} passed`
            }
          />
        ))}
      </span>
    </>
  )
})
