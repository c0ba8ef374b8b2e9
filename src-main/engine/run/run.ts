import { setMaxListeners } from 'node:events'
import type { RunRequest } from '../../../src-shared/api.ts'
import { type Problem, problemsOf, UserError } from '../../../src-shared/problem.ts'
import { gateMarksOf } from '../../../src-shared/results/attempt.ts'
import type { RunEvent, Sighting } from '../../../src-shared/results/events.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { excerpt } from '../../../src-shared/text/excerpt.ts'
import { Oracles } from '../../observers/oracle/oracles.ts'
import { type Compared, storedResults } from '../../reports/results.ts'
import { withReviews } from '../../reports/reviewed.ts'
import { redactMeta } from '../../secrets/find.ts'
import { AttemptWriter } from '../../store/attempt-writer.ts'
import { storedPositions } from '../../store/attempts.ts'
import { HEARTBEAT_MS } from '../../store/ownership.ts'
import { saveReviewed } from '../../store/reviews.ts'
import { createRun, getRun, type Lease, leaseRun, releaseLease, renewLease, saveDetails } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { Examiner } from '../attempt/examiner.ts'
import { Executor } from '../attempt/execute.ts'
import { Judge } from '../attempt/judge-thread.ts'
import { Redactor } from '../attempt/redaction/redactor.ts'
import { redactStoredRun } from '../attempt/redaction/stored-run.ts'
import { redactTasks } from '../attempt/redaction/tasks.ts'
import { settleBaseline } from '../baseline/settle.ts'
import { Budget } from './budget.ts'
import { type AttemptQueue, untilNotLost } from './dispatcher.ts'
import { newRun } from './new-run.ts'
import { countAttempts, jobsOf, type Plan, type PlannedJob } from './plan.ts'
import { gitState } from './provenance.ts'
import { schedule } from './schedule.ts'
import { withTargetVariables } from './target.ts'
import { Upcoming, upcomingIn } from './upcoming.ts'

export interface RunControl {
  store: Store
  /** Stops the run. What is stored stays, and what was under way is done again on resume. */
  signal: AbortSignal
  onEvent(event: RunEvent): void
  /** Whether anyone wants to see the browser's screen just now. */
  wantsFrames?(): boolean
  /** What the runs of a sweep have in common. */
  shared?: { oracles: Oracles; budget: Budget; redactor: Redactor; takeTurn(): Promise<() => void> }
  /** Hands the attempts to workers. */
  queue?: AttemptQueue
  /** Told what stopped the run early, while no other process can yet take it up. */
  onHalt?(runId: string, problems: Problem[]): Promise<void>
}

export interface RunEnd {
  run: Run
  /** What stopped the run early, if anything but the user did. */
  problems: Problem[]
  /** With its baseline, if it has one and has finished. */
  compared?: Compared | undefined
}

/** The workers' own limits come first; this one only bounds the coordinator's memory. */
const MAX_WITH_WORKERS = 1024

async function attemptAll(plan: Plan, run: Run, lease: Lease, control: RunControl): Promise<void> {
  const { store, signal, onEvent, shared } = control
  const { projectEnv, secrets, settings } = plan
  const { run_id } = run
  const halt = new AbortController()
  const stopped = AbortSignal.any([signal, halt.signal])
  setMaxListeners(0, stopped)

  const writer = new AttemptWriter(store, lease)
  const manner = { headed: plan.headed, agent: plan.standIn?.agent }
  const oracles = shared?.oracles ?? new Oracles(projectEnv.env, secrets, stopped)
  const budget = shared?.budget ?? new Budget(settings.max_cost, run.cost_usd ?? 0)
  const dispatcher = control.queue?.open(plan, { budget, wantsFrames: control.wantsFrames })
  const executor = dispatcher ?? new Executor(withTargetVariables(plan.target, projectEnv), projectEnv.env, manner)
  const redactor = shared?.redactor ?? new Redactor(secrets, plan.tasks)
  const isSerial = settings.concurrency === 1
  const judge = new Judge(run.planned - run.attempts)
  const examiner = new Examiner({
    judge,
    executor,
    oracles,
    redactor,
    reviews: plan.reviews,
    budget,
    store,
    env: projectEnv.env,
    isSerial,
    signal: stopped,
  })
  let upcoming = new Upcoming([])
  let stored = { without: secrets, done: Promise.resolve() }

  /** A password in a question or a fixture is known for one only once it is typed, when its task is long stored. */
  function catchUpWithSecrets(): Promise<void> {
    const { secrets: known } = redactor
    if (known !== stored.without)
      stored = { without: known, done: stored.done.then(() => redactStoredRun(store, run_id, known, 'tasks')) }
    return stored.done
  }

  async function attempt({ position, chosen, job }: PlannedJob, freeSlot: () => void): Promise<void> {
    upcoming.begin(chosen.task)
    const { attempt_id, variant, repeat, seed } = job
    const task_id = secrets.redactName(job.task.id)
    onEvent({ type: 'attempt.started', run_id, attempt: { attempt_id, position, task_id, variant, repeat } })
    const tell = (sighting: Sighting): void =>
      onEvent({ ...(sighting.type === 'attempt.frame' ? sighting : secrets.redact(sighting)), run_id, attempt_id })
    const report = Object.assign(tell, { wantsFrames: control.wantsFrames, toCome: () => upcoming.like(chosen.task) })
    const { task, grade, evidence, oracleKey } = await untilNotLost(() =>
      examiner.examine(job, chosen.packFile, freeSlot, report),
    )
    const identity = {
      run_id,
      attempt_id,
      task_id,
      task_hash: chosen.hash,
      question: task.question,
      variant,
      repeat,
      seed,
    }
    const record = {
      ...identity,
      target: run.target.name,
      started_at: evidence.started_at,
      ...gateMarksOf(task),
      ...grade,
    }
    const row = await writer.add({ position, attempt: record, evidence, oracleKey })
    await catchUpWithSecrets()
    onEvent({ type: 'attempt.finished', run_id, attempt: row })
  }

  try {
    const concurrency = dispatcher && settings.elastic ? MAX_WITH_WORKERS : settings.concurrency
    const scheduling = { concurrency, signal: stopped, halt, takeTurn: (shared ?? dispatcher)?.takeTurn }
    const make = (jobs: Iterable<PlannedJob>, all: Upcoming): Promise<void> => {
      upcoming = all
      return schedule(jobs, attempt, scheduling)
    }
    if (settings.auto) return await (await import('./rounds.ts')).inRounds(plan, run, make, control)
    const done = await storedPositions(store, run_id)
    await make(
      jobsOf(plan, run_id).filter(({ position }) => !done.has(position)),
      upcomingIn(plan, done),
    )
  } finally {
    await Promise.all([executor.close(), judge.close()])
    if (redactor.secrets !== secrets) await redactStoredRun(store, run_id, redactor.secrets, 'all')
  }
}

async function conduct(plan: Plan, lease: Lease, control: RunControl): Promise<RunEnd> {
  const { store, onEvent } = control
  // A failed heartbeat needs no report of its own: the next commit meets the same fault.
  const heartbeat = setInterval(() => void renewLease(store, lease).catch(() => {}), HEARTBEAT_MS)
  let problems: Problem[] = []
  let compared: Compared | undefined
  try {
    if (plan.git?.dirty) await saveDetails(store, lease.runId, { git: plan.git })
    const run = await getRun(store, lease.runId)
    onEvent({ type: 'run.started', run })
    await attemptAll(plan, run, lease, control)
    const done = await getRun(store, lease.runId)
    // Before it is marked as finished, so that nobody sees a finished run without its gate.
    if (plan.baseline && done.attempts === done.planned) compared = await settleBaseline(store, done, plan.baseline)
  } catch (error) {
    problems = plan.secrets.redact(problemsOf(error)).map((one) => ({ ...one, message: excerpt(one.message, 600) }))
    await control.onHalt?.(lease.runId, problems)
    if (!(error instanceof UserError)) throw error
  } finally {
    clearInterval(heartbeat)
    const { attempts, planned } = await getRun(store, lease.runId)
    await releaseLease(store, lease, attempts === planned ? 'finished' : 'interrupted')
  }
  const end = { run: await getRun(store, lease.runId), problems }
  onEvent({ type: 'run.ended', ...end })
  return { ...end, compared: compared && { ...compared, candidate: { ...compared.candidate, run: end.run } } }
}

export async function startRun(
  plan: Plan,
  { name, meta = {} }: Pick<RunRequest, 'name' | 'meta'>,
  control: RunControl,
): Promise<RunEnd> {
  const { secrets } = plan
  const git = await gitState(plan.projectEnv.cwd)
  const about = secrets.redact({ name: name ?? null, target: plan.target, packs: plan.packs })
  const run = newRun({ ...about, meta: redactMeta(meta, secrets), settings: plan.settings, git }, countAttempts(plan))
  return conduct(plan, await createRun(control.store, run, redactTasks(plan.tasks, secrets)), control)
}

export async function resumeRun(plan: Plan, runId: string, control: RunControl): Promise<RunEnd> {
  const { store } = control
  // What it has already is held to the same reviews as the rest will be.
  if (!plan.reviews.isEmpty) {
    const { revised } = await withReviews(await storedResults(store, await getRun(store, runId)), plan.reviews)
    if (revised) await saveReviewed(store, runId, revised)
  }
  return conduct(plan, await leaseRun(store, runId), control)
}
