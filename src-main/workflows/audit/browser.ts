import { randomUUID } from 'node:crypto'
import { ambiguousFinds } from '../../../src-shared/checks/browser/grade-browser.ts'
import type { BrowserSettings } from '../../../src-shared/checks/browser/schema.ts'
import { grade, judge } from '../../../src-shared/checks/grade.ts'
import { stateKind } from '../../../src-shared/checks/state/kind.ts'
import { emptyEvidence } from '../../../src-shared/evidence/evidence.ts'
import type { Variant } from '../../../src-shared/pack/base-task.ts'
import type { Task } from '../../../src-shared/pack/task.ts'
import { withVariables } from '../../../src-shared/pack/variables.ts'
import { isToolVariant } from '../../../src-shared/pack/variants.ts'
import { UserError } from '../../../src-shared/problem.ts'
import type { AuditProblem } from '../../../src-shared/results/audit.ts'
import { quoted } from '../../../src-shared/text/excerpt.ts'
import { Executor } from '../../engine/attempt/execute.ts'
import { Redactor } from '../../engine/attempt/redaction/redactor.ts'
import { executeIn, World } from '../../engine/attempt/world.ts'
import type { ProjectEnv } from '../../engine/run/project-env.ts'
import type { ChosenTask } from '../../engine/run/select.ts'
import { siteOf } from '../../engine/run/site.ts'
import type { StepFailure } from '../../observers/browser/steps/run-steps.ts'
import type { Job } from '../../observers/job.ts'
import type { Report } from '../../observers/observer.ts'
import { resetsOf } from '../../observers/state/turns.ts'
import { serversOf } from '../../project/server-file.ts'
import type { Secrets } from '../../secrets/secrets.ts'
import { LENT } from '../../system/lent.ts'
import { Slots } from '../../system/slots.ts'
import { type Done, outcomeIn, repairFor } from './harm.ts'
import { idleTurns } from './made-up.ts'
import { type Slip, slipsOf } from './slips.ts'
import { type Errand, errandRunner } from './stand-in.ts'
import { type Trial, tryWrongAttempts } from './wrong-attempts.ts'

type Setting = Pick<Job, 'task' | 'variables' | 'timeoutMs'>
type Tried = ReturnType<Redactor['attempt']>

const SLIP_ALLOWANCE_MS = 30_000

const NARROW = 'add "name" or "within" so that it finds one element, or pick one with "nth"'

const NO_REFERENCE: AuditProblem = {
  problem: 'The task has no reference, so nothing shows that it can be passed.',
  repair: 'add the steps of a good solution as browser.reference; "checkride record" writes them',
}

const VARIANT_REPAIRS: Partial<Record<Variant, string>> = {
  'small-viewport': 'use controls that the page also shows on a phone',
  'slow-network': 'end the reference with a wait_for step for what the page shows last',
  'delayed-render': 'end the reference with a wait_for step for what the page shows last',
}

function repairOfStep({ index, matches }: StepFailure): string {
  const step = `step ${index + 1} of the reference`
  if (matches > 1) return `in ${step}, ${NARROW}`
  return matches === 0
    ? `compare ${step} with the page; "checkride record" writes finds that fit`
    : `correct ${step}, or add one before it that clears its way`
}

/** What went wrong in one attempt of the reference. A checkpoint is not blamed for a step that was never taken. */
function referenceProblems({ task, evidence, grade: { checkpoints, error } }: Tried): AuditProblem[] {
  const {
    skip,
    turns: [turn],
    browser,
  } = evidence
  const settings = withVariables(task, evidence.variables).browser as BrowserSettings
  if (skip)
    return [
      { problem: `The attempt could not be made. ${skip.detail}`, repair: "check the task's url, reset and login" },
    ]
  if (!turn) return [{ problem: `The attempt could not be made. ${error}`, repair: "check the task's reads" }]
  if (turn.failure)
    return [
      {
        problem: `The reference did not finish. ${turn.failure.detail}`,
        repair: "raise the task's timeout, or shorten its steps",
      },
    ]
  const [stuck] = (turn.reply?.steps ?? []) as unknown as StepFailure[]
  if (stuck)
    return [
      { problem: `The reference stops at step ${stuck.index + 1}, ${stuck.problem}.`, repair: repairOfStep(stuck) },
    ]
  const ambiguous = browser ? ambiguousFinds(settings, browser) : []
  const failed = checkpoints
    .filter(({ id }, index) => index < settings.checkpoints.length || id.startsWith('state.'))
    .filter(({ id, passed }) => !passed && !ambiguous.some((one) => one.id === id))
  return [
    ...ambiguous.map(({ id, matches }) => ({
      problem: `The find of checkpoint ${quoted(id)} is ambiguous: it has ${matches} visible matches.`,
      repair: `${NARROW}; if several are meant, give "count"`,
    })),
    ...failed.slice(0, 1).map(({ id, detail }) => ({
      problem: `The reference fails checkpoint ${quoted(id)}. ${detail}`,
      repair: detail.endsWith('was undone.')
        ? `if the page is meant to change it, give ${quoted(id)} "at: any" or "at: {before: ID}"`
        : `make ${quoted(id)} expect what the page shows, or add the step that the reference lacks`,
    })),
  ]
}

function idleProblems({ task, evidence }: Tried): AuditProblem[] {
  if (!grade(task, { ...evidence, turns: idleTurns(task, 'Done.') }, LENT).passed) return []
  const problem = 'Doing nothing passes: builtin:null meets every checkpoint without touching the page.'
  return [
    { problem, repair: 'add a checkpoint for what the agent must bring about, such as a request or a confirmation' },
  ]
}

type Run = (slip?: Slip, isReadOnly?: boolean) => Promise<Tried & Done>

/**
 * Makes wrong attempts from the reference, and names each that passes although it left something else behind.
 * An app with no reset is never written to by one, and gets none at all if the reference writes to it.
 */
async function trySlips(task: Task, right: Done, run: Run): Promise<Trial> {
  const { url, reference = [] } = task.browser as BrowserSettings
  const isFresh = url === undefined || resetsOf(task).length > 0
  const outcome = outcomeIn(right.errand, reference)
  const isReadFromOutside = task.state?.some(({ read }) => read.method !== 'page')
  if (!isFresh && (isReadFromOutside || outcome?.writes.length)) return { problems: [], tried: 0 }
  const slips = slipsOf(reference, isFresh || Boolean(outcome?.state.length))
  const made = (await Promise.all(slips.map((slip) => run(slip, !isFresh)))).filter(({ errand }) => errand.deed)
  const passed = made.filter(({ grade }) => grade.passed)
  const control = passed.some((one) => repairFor(one, right, right, reference)) ? await run() : right
  const problems = passed.flatMap((one) => {
    const repair = repairFor(one, right, control, reference)
    return repair === null ? [] : { problem: `An agent that ${one.errand.deed} passes.`, repair }
  })
  return { problems, tried: made.filter(({ grade }) => grade.passed === false).length + problems.length }
}

/** Tries browser tasks with the built-in drivers. Nothing is stored. */
export class BrowserAudit {
  readonly #projectEnv: ProjectEnv
  readonly #secrets: Secrets
  readonly #signal: AbortSignal
  readonly #slots: Slots
  readonly #executor: Executor
  readonly #errands = new Map<string, Errand>()

  constructor(projectEnv: ProjectEnv, secrets: Secrets, concurrency: number, signal: AbortSignal) {
    this.#projectEnv = projectEnv
    this.#secrets = secrets
    this.#slots = new Slots(concurrency)
    this.#signal = signal
    const target = { use: 'builtin:reference', name: 'reference', folder: projectEnv.cwd }
    this.#executor = new Executor(target, projectEnv.env, { agent: errandRunner(this.#errands) })
  }

  async audit(chosen: ChosenTask, trial: Setting): Promise<Trial> {
    const settings = trial.task.browser as BrowserSettings
    const untried = (problems: AuditProblem[]): Trial => ({ problems, tried: null })
    let site: ReturnType<typeof siteOf>
    try {
      site = siteOf(chosen, this.#projectEnv)
    } catch (error) {
      if (error instanceof UserError)
        return untried(
          error.problems.map(({ message, fix }) => ({ problem: `It cannot start: ${message}.`, repair: fix })),
        )
      throw error
    }
    const attempt = (variant: Variant, more: Partial<Job> = {}): Promise<Tried> =>
      this.#attempt(chosen.packFile, {
        ...trial,
        ...site,
        servers: serversOf(chosen.task, chosen.packFile),
        attempt_id: `audit-${variant}`,
        variant,
        repeat: 0,
        seed: 0,
        ...more,
      })
    const send = async (errand: Errand, isReadOnly?: boolean): ReturnType<Run> => {
      const attempt_id = `audit-${randomUUID()}`
      this.#errands.set(attempt_id, errand)
      // A wrong agent spends much of its time waiting, and is not on trial for that.
      const timeoutMs = trial.timeoutMs + (errand.slip ? SLIP_ALLOWANCE_MS : 0)
      const tried = await attempt('clean', { attempt_id, isReadOnly, timeoutMs })
      this.#errands.delete(attempt_id)
      return { ...tried, errand }
    }
    const run: Run = (slip, isReadOnly) => send({ slip }, isReadOnly)

    // First, so that it does not meet what the reference leaves in an app without a reset.
    const idle = await send({ isIdle: true })
    if (idle.evidence.turns.length === 0 || idle.evidence.skip) return untried(referenceProblems(idle))
    const problems = trial.task.ground_truth ? [] : idleProblems(idle)
    if (!settings.reference) return untried(settings.checkpoints.length > 0 ? [...problems, NO_REFERENCE] : problems)
    const reference = await run()
    const onClean = referenceProblems(reference)
    if (onClean.length > 0) return untried([...problems, ...onClean])

    // A task that passes an idle agent passes most of these, and that has been said.
    const slipped =
      reference.grade.passed && problems.length === 0
        ? await trySlips(withVariables(trial.task, trial.variables), reference, run)
        : untried([])

    // A state that is only made up lacks the requests that would have gone with it, so real attempts come first.
    const wrong = reference.grade.passed
      ? tryWrongAttempts(reference.task, reference.evidence, slipped.tried ? [stateKind] : [])
      : untried([])

    const variants = trial.task.variants.filter((variant) => variant !== 'clean' && !isToolVariant(variant))
    const under = async (variant: Variant): Promise<AuditProblem[]> =>
      referenceProblems(await attempt(variant)).map(({ problem, repair }) => ({
        problem: `Under ${variant}: ${problem}`,
        repair: `${VARIANT_REPAIRS[variant] ?? repair}, or take ${variant} out of the task's variants`,
      }))
    const onVariants = (await Promise.all(variants.map(under))).flat()
    return {
      problems: [...problems, ...slipped.problems, ...wrong.problems, ...onVariants],
      tried: (wrong.tried ?? 0) + (slipped.tried ?? 0) + 1,
    }
  }

  close(): Promise<void> {
    return this.#executor.close()
  }

  async #attempt(packFile: string, job: Job): Promise<Tried> {
    const { env } = this.#projectEnv
    const report: Report = Object.assign(() => {}, { isForGradeOnly: true, toCome: () => this.#slots.waiting })
    const release = await this.#slots.take()
    try {
      this.#signal.throwIfAborted()
      const { discovered, ...seen } = await executeIn(new World(job, packFile, env, this.#signal), (ready) =>
        this.#executor.execute(ready, this.#signal, report),
      )
      const evidence = { ...emptyEvidence(new Date().toISOString()), variables: job.variables, ...seen }
      // The oracle is audited by itself.
      const task = { ...job.task, ground_truth: undefined }
      return new Redactor(this.#secrets, [job]).attempt(task, evidence, judge(task, evidence, LENT), discovered)
    } finally {
      release()
    }
  }
}
