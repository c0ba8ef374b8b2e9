import { Play, Square, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { jsonOf } from '../../src-shared/pack/editing/values.ts'
import { childOf, type Node } from '../../src-shared/pack/syntax/tree.ts'
import { type Attempt, headlineOf } from '../../src-shared/results/attempt.ts'
import { verdictLabel } from '../../src-shared/results/verdict.ts'
import { duration } from '../../src-shared/text/units.ts'
import { call } from '../api/client.ts'
import { go } from '../app/route.ts'
import { useWorkspace } from '../app/workspace-store.ts'
import { Select } from '../editing/form/inputs.tsx'
import { textOf } from '../editing/form/spot.ts'
import { IconButton } from '../editing/menu.tsx'
import { Button } from '../ui/button.tsx'
import { Problems } from '../ui/notice.tsx'
import { Facts } from '../ui/panel.tsx'
import { Badge, StatusIcon, stateOfCheck } from '../ui/status.tsx'
import { Phrase } from '../ui/text.tsx'
import { useRemembered } from '../ui/use-remembered.ts'
import { tryTask, usePackEditor } from './store.ts'

const BUILT_IN: [string, string][] = [
  ['builtin:reference', 'The task’s own reference'],
  ['builtin:null', 'An agent that does nothing'],
]

function Verdict({ attempt }: { attempt: Attempt }): ReactNode {
  const { status, answer, ground_truth, diagnosis, checkpoints } = attempt
  const said = (text: string | null | undefined): ReactNode => text && <Phrase text={text} />
  return (
    <>
      {status !== 'passed' && <strong>{said(headlineOf(attempt))}</strong>}
      <Facts
        facts={{ 'The agent said': said(answer), 'True value': said(ground_truth), Diagnosis: said(diagnosis?.detail) }}
      />
      <ul className="trial-checks" aria-label="Checkpoints">
        {checkpoints.map(({ id, passed, detail }) => (
          <li key={id}>
            <StatusIcon state={stateOfCheck(passed)} />
            <span>
              <code>{id}</code> <span className="muted">{said(detail)}</span>
            </span>
          </li>
        ))}
      </ul>
    </>
  )
}

export function TryPanel({ task }: { task: Node | undefined }): ReactNode {
  // With `defaults` laid under it, since a change to those outdates a verdict too.
  const taskText = task ? JSON.stringify(jsonOf(task)) : ''
  const taskId = textOf(childOf(task, 'id'))
  const trial = usePackEditor((state) => (state.trial?.taskId === taskId ? state.trial : null))
  const named = useWorkspace((state) => state.workspace?.targets) ?? []
  const [wanted, setWanted] = useRemembered('try.target', '')
  const targets = [
    ...named.map(({ name }): [string, string] => [name, name]),
    ...(childOf(task, 'browser') ? BUILT_IN : []),
  ]
  const target = (targets.find(([name]) => name === wanted) ?? targets[0])?.[0]
  const { attempt } = trial ?? {}

  return (
    <div className="try-panel">
      {trial && !trial.running && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <section className="trial stack" aria-label="Verdict" tabIndex={0}>
          <div className="inline" role="status">
            {attempt ? (
              <Badge state={attempt.status}>{verdictLabel(attempt.verdict)}</Badge>
            ) : (
              <strong>The task could not be tried</strong>
            )}
            {attempt?.latency_ms != null && <span className="muted small numeric">{duration(attempt.latency_ms)}</span>}
            {trial.target !== target && <span className="tag">By {trial.target}</span>}
            {trial.taskText !== taskText && <span className="tag">Edited since</span>}
            <span className="push">
              <IconButton icon={X} label="Close the verdict" onClick={() => usePackEditor.setState({ trial: null })} />
            </span>
          </div>
          <Problems problems={trial.problems} />
          {attempt && <Verdict attempt={attempt} />}
        </section>
      )}
      <div className="inline try-controls">
        {target === undefined ? (
          <>
            <span className="muted truncate">To try this task, say which agent to ask.</span>
            <span className="push" />
            <Button onClick={() => go({ screen: 'targets' })}>Add a target</Button>
          </>
        ) : (
          <>
            <Select label="Target" value={target} options={targets} onChange={setWanted} />
            {trial?.running && <Badge state="running">Trying</Badge>}
            <Button
              icon={trial?.running ? Square : Play}
              command={trial?.running ? undefined : 'try-task'}
              onClick={() => void (trial?.running ? call('tasks.stop', {}) : tryTask(taskId, taskText, target))}
            >
              {trial?.running ? 'Stop' : 'Try task'}
            </Button>
          </>
        )}
      </div>
    </div>
  )
}
