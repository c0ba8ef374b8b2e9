import { ArrowRight, Play, Square } from 'lucide-react'
import type { ReactNode } from 'react'
import type { RunDetail } from '../../src-shared/api.ts'
import { go } from '../app/route.ts'
import { Button } from '../ui/button.tsx'
import { dateAndTime, packNames, runTitle, shortCommit } from '../ui/format.ts'
import { leadOf } from './grid.ts'
import { resumeRun, stopRun, useRun } from './store.ts'

export function RunHeader({ detail: { run, summary, running } }: { detail: RunDetail }): ReactNode {
  const acting = useRun((state) => state.acting)
  const about = [
    run.name !== null && packNames(run),
    run.git && [run.git.branch, shortCommit(run.git)].filter(Boolean).join(' at '),
    dateAndTime(run.created_at),
  ]

  function openFirstFailure(): void {
    const cell = useRun.getState().cells.find(({ marks }) => marks.some(({ status }) => status === 'failed'))
    const failure = cell && leadOf(cell, 'failed')
    if (failure) go({ screen: 'attempt', runId: run.run_id, attemptId: failure.attempt_id })
  }

  return (
    <header className="screen-header">
      <div className="run-title">
        <h1 className="truncate" title={runTitle(run)}>
          {runTitle(run)}
        </h1>
        <p className="muted truncate">
          <code title={run.target.use}>{run.target.name}</code> · {about.filter(Boolean).join(' · ')}
        </p>
      </div>
      {summary.failed > 0 && (
        <Button
          tone={run.status === 'finished' ? 'primary' : 'plain'}
          icon={ArrowRight}
          command="first-failure"
          onClick={openFirstFailure}
        >
          Open first failure
        </Button>
      )}
      {run.status === 'running' && running !== null && (
        <Button icon={Square} disabled={acting} onClick={() => stopRun(run.run_id)}>
          Stop
        </Button>
      )}
      {run.status === 'interrupted' && (
        <Button tone="primary" icon={Play} disabled={acting} onClick={() => resumeRun(run.run_id)}>
          Resume
        </Button>
      )}
    </header>
  )
}
