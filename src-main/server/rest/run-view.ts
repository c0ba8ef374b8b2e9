import { ownGate } from '../../../src-shared/results/gate/gate.ts'
import { DEFAULT_GATE, type GateOutcome } from '../../../src-shared/results/gate/rules.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { storedResults } from '../../reports/results.ts'
import { ratedTally } from '../../store/history.ts'
import type { Store } from '../../store/sqlite.ts'
import { resultsToGate, untrustedSignerOf } from '../../workflows/lookup.ts'
import type { RestRun } from './schemas.ts'

const MAX_REMEMBERED = 10_000

/** A gate reads every attempt, and lists of runs are polled. */
const outcomes = new Map<string, GateOutcome>()

async function outcomeOf(store: Store, run: Run): Promise<GateOutcome> {
  const { run_id, finished_at, passed, failed, unsure, settings } = run
  const key = JSON.stringify([run_id, finished_at, passed, failed, unsure, settings.gate, await untrustedSignerOf(run)])
  // With no gate there is still a verdict to give, and it must not be kinder than the default one.
  const gated = { ...run, settings: { ...run.settings, gate: run.settings.gate ?? DEFAULT_GATE } }
  const outcome = outcomes.get(key) ?? ownGate(await resultsToGate(store, gated))
  if (outcomes.size >= MAX_REMEMBERED) outcomes.clear()
  outcomes.set(key, outcome)
  return outcome
}

async function stateOf(store: Store, run: Run): Promise<Pick<RestRun, 'status' | 'detail'>> {
  const { served } = run.settings
  if (run.status === 'finished') {
    const { result, reason } = await outcomeOf(store, run)
    return { status: result === 'met' ? 'passed' : result === 'missed' ? 'failed' : 'error', detail: reason }
  }
  // A posted run that lost its server is about to be taken up again.
  if (run.status === 'running' || served?.halted === null) return { status: 'running', detail: null }
  return { status: 'error', detail: served?.halted ?? 'The run was interrupted.' }
}

export async function restRun(store: Store, run: Run): Promise<RestRun> {
  const {
    run_id,
    name,
    target,
    planned,
    attempts,
    passed,
    failed,
    unsure,
    skipped,
    cost_usd,
    created_at,
    finished_at,
  } = run
  const { auto } = run.settings
  const rated = await ratedTally(store, run)
  const summary = auto && (await storedResults(store, run)).summary
  return {
    run_id,
    name,
    ...(await stateOf(store, run)),
    agent_endpoint: target.name,
    total_scenarios: planned,
    completed: attempts,
    passed,
    failed,
    unsure,
    skipped,
    pass_rate: rated.graded === 0 ? null : rated.passed / rated.graded,
    ...(summary && { stopped: summary.stopped, saved: summary.saved }),
    cost_usd,
    created_at,
    finished_at,
  }
}
