import { type GateOutcome, judgeGate } from '../../../src-shared/results/gate.ts'
import { DEFAULT_GATE, type Run } from '../../../src-shared/results/run.ts'
import { summarise } from '../../../src-shared/results/summary.ts'
import { attemptRows } from '../../store/attempts.ts'
import type { Store } from '../../store/sqlite.ts'
import type { RestRun } from './schemas.ts'

/** With no gate there is still a verdict to give, and it must not be kinder than the default one. */
async function outcomeOf(store: Store, run: Run, pass_rate: number | null): Promise<GateOutcome> {
  const gate = run.settings.gate ?? DEFAULT_GATE
  const totals =
    gate.fail_under_supported === null
      ? { ...run, graded: run.passed + run.failed, pass_rate, supported_rate: null }
      : summarise(run.run_id, await attemptRows(store, run.run_id))
  return judgeGate(totals, { planned: run.planned, settings: { gate } })
}

async function stateOf(store: Store, run: Run, rate: number | null): Promise<Pick<RestRun, 'status' | 'detail'>> {
  const { served } = run.settings
  if (run.status === 'finished') {
    const { result, reason } = await outcomeOf(store, run, rate)
    return { status: result === 'met' ? 'passed' : result === 'missed' ? 'failed' : 'error', detail: reason }
  }
  // A posted run that lost its server is about to be taken up again.
  if (run.status === 'running' || served?.halted === null) return { status: 'running', detail: null }
  return { status: 'error', detail: served?.halted ?? 'The run was interrupted.' }
}

export async function restRun(store: Store, run: Run): Promise<RestRun> {
  const { run_id, name, target, planned, attempts, passed, failed, skipped, cost_usd, created_at, finished_at } = run
  const pass_rate = passed + failed === 0 ? null : passed / (passed + failed)
  return {
    run_id,
    name,
    ...(await stateOf(store, run, pass_rate)),
    agent_endpoint: target.name,
    total_scenarios: planned,
    completed: attempts,
    passed,
    failed,
    skipped,
    pass_rate,
    cost_usd,
    created_at,
    finished_at,
  }
}
