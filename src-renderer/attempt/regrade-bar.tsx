import { RefreshCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Problem } from '../../src-shared/problem.ts'
import { call } from '../api/client.ts'
import { go } from '../app/route.ts'
import { withTrust } from '../app/workspace-store.ts'
import { Button } from '../ui/button.tsx'
import { Notice, Problems } from '../ui/notice.tsx'

const UNSAVED = { message: 'the pack could not be saved', fix: 'mend what the editor points at, then regrade' }

async function regrade(run_id: string, file: string): Promise<Problem[]> {
  const { saveOpenPack } = await import('../pack-editor/store.ts')
  if (!(await saveOpenPack())) return [UNSAVED]
  const outcome = await call('runs.regrade', { run_id, file })
  if (!outcome.ok) return outcome.problems
  go({ screen: 'run', runId: outcome.value.run_id })
  return []
}

/** Stands above the pack editor when the user came to it from an attempt. */
export function RegradeBar({ runId, file }: { runId: string; file: string }): ReactNode {
  const [isBusy, setBusy] = useState(false)
  const [problems, setProblems] = useState<Problem[]>([])

  async function press(): Promise<void> {
    setBusy(true)
    setProblems(await withTrust(() => regrade(runId, file)))
    setBusy(false)
  }

  const action = (
    <Button tone="primary" icon={RefreshCw} disabled={isBusy} onClick={press}>
      {isBusy ? 'Grading…' : 'Save and regrade'}
    </Button>
  )
  return (
    <div className="app-notice stack">
      <Notice tone="neutral" title="Change the check, then regrade." action={action}>
        The stored evidence is graded again as a new run. The agent is not called.
      </Notice>
      <Problems problems={problems} />
    </div>
  )
}
