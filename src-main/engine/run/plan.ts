import type { RunRequest } from '../../../src-shared/api.ts'
import type { Pack } from '../../../src-shared/pack/pack.ts'
import { variableParts } from '../../../src-shared/pack/variables.ts'
import { USUAL_REPEATS } from '../../../src-shared/policy/policy.ts'
import { type Problem, UserError } from '../../../src-shared/problem.ts'
import { DEFAULT_GATE, gateOf } from '../../../src-shared/results/gate/rules.ts'
import type { PackInfo, Run, RunSettings, Target } from '../../../src-shared/results/run.ts'
import type { Agent } from '../../agents/agent.ts'
import { isBuiltIn } from '../../agents/builtin.ts'
import { createAgent } from '../../agents/kinds.ts'
import { MODEL_TARGET } from '../../agents/models/providers.ts'
import type { Job } from '../../observers/job.ts'
import { loadPacks } from '../../project/packs.ts'
import type { Reviews } from '../../project/reviews.ts'
import { readReviews } from '../../project/reviews-file.ts'
import type { Results } from '../../reports/results.ts'
import type { Secrets } from '../../secrets/secrets.ts'
import { partiesOf, requireParties } from './parties.ts'
import { type ProjectEnv, secretsOf, unsetProblem, unsetVariables, variablesOf } from './project-env.ts'
import { type ChosenTask, filterOf, selectTasks } from './select.ts'
import { siteOf } from './site.ts'
import { findTarget, withTargetVariables } from './target.ts'

const DEFAULT_CONCURRENCY = 4
const DEFAULT_TIMEOUT_SECONDS = 120

/** Everything that a run needs, checked. It holds secrets, so it is never stored as it is. */
export interface Plan {
  /** Only for the rest of a run: its commit, and whether that has had changes by now. */
  git?: Run['git']
  tasks: ChosenTask[]
  packs: PackInfo[]
  target: Target
  settings: RunSettings
  projectEnv: ProjectEnv
  secrets: Secrets
  /** As they were before the first call, so that an agent which can write files cannot pass itself. */
  reviews: Reviews
  /** The run that its gate compares it with, open for as long as it runs. */
  baseline?: Results | undefined
  tapeFor?(job: Job): Job['tape']
  /** Shows the browser. */
  headed?: boolean
  /** In a replay: who takes the target's place, and in which jobs. `adapt` gives null for the others. */
  standIn?: { agent: Agent; attempts: number; adapt(job: Job): Job | null }
}

export interface PlannedJob {
  /** The attempt's place in results, which are ordered by task, variant and repeat; with `auto`, as they were asked for. */
  position: number
  chosen: ChosenTask
  job: Job
}

type Choices = Omit<RunRequest, 'packs' | 'target'>

function settingsOf(request: Choices, target: Target): RunSettings {
  const wanted = request.concurrency ?? target.concurrency ?? DEFAULT_CONCURRENCY
  return {
    repeat: request.repeat === 'auto' ? USUAL_REPEATS : (request.repeat ?? 1),
    concurrency: Math.min(wanted, target.concurrency ?? wanted),
    ...((request.concurrency ?? target.concurrency) === undefined && { elastic: true }),
    timeout: request.timeout ?? null,
    seed: request.seed ?? 0,
    max_cost: request.max_cost ?? null,
    ...(request.tape !== undefined && { tape: request.tape }),
    gate: gateOf(request, request.baseline === undefined ? DEFAULT_GATE.fail_under : 0),
  }
}

/** One problem for each variable, at the first task that needs it. */
export function unsetInTasks(tasks: readonly ChosenTask[], env: NodeJS.ProcessEnv): Problem[] {
  const problems = new Map<string, Problem>()
  for (const { task, place } of tasks) {
    for (const name of unsetVariables(variableParts(task), env)) {
      if (!problems.has(name)) problems.set(name, unsetProblem(name, `task "${task.id}"`, place?.()))
    }
  }
  return [...problems.values()]
}

/** Refuses now, before anything is stored or spent, what would stop the run later. */
export function checkPlan(plan: Omit<Plan, 'reviews'>): Plan {
  const { tasks, target, projectEnv, secrets } = plan
  try {
    const unset = unsetInTasks(tasks, projectEnv.env)
    if (unset.length > 0) throw new UserError(unset)
    for (const chosen of tasks) {
      siteOf(chosen, projectEnv)
      requireParties(chosen, projectEnv, plan.settings.tape !== undefined)
    }
    if (target.traces && (isBuiltIn(target) || MODEL_TARGET.test(target.use))) {
      throw new UserError({
        message: `target "${target.name}" runs inside Checkride, and sends no traces`,
        fix: 'leave out --traces',
      })
    }
    if (!projectEnv.hasWorkers) createAgent(withTargetVariables(target, projectEnv), projectEnv.env)
    return { ...plan, reviews: readReviews(projectEnv.project.folder) }
  } catch (error) {
    throw error instanceof UserError ? new UserError(secrets.redact(error.problems)) : error
  }
}

export function planRun(request: RunRequest, projectEnv: ProjectEnv): Plan {
  const packs = loadPacks(request.packs, projectEnv.cwd)
  return planPacks(packs, findTarget(request.target, projectEnv), request, projectEnv)
}

export function planPacks(packs: readonly Pack[], named: Target, request: Choices, projectEnv: ProjectEnv): Plan {
  const traces = request.traces === true ? named.traces || true : request.traces
  const target = traces === undefined ? named : { ...named, traces }
  const tasks = selectTasks(packs, request, projectEnv.cwd)
  return checkPlan({
    tasks,
    packs: packs.map(({ file, name, version }) => ({ file, name, version })),
    target,
    settings: { ...settingsOf(request, target), filter: filterOf(packs, request, tasks) },
    headed: request.headed,
    projectEnv,
    secrets: secretsOf(
      projectEnv,
      packs.flatMap((pack) => pack.tasks),
      [target],
      tasks,
      request.meta,
    ),
  })
}

export function countAttempts({ tasks, settings, standIn }: Plan): number {
  if (standIn) return standIn.attempts
  if (settings.auto) return settings.auto.max_attempts
  return tasks.reduce((count, { task }) => count + task.variants.length, 0) * settings.repeat
}

/** A task's own limit is the most specific, then the run's, then the target's. */
export function timeoutMsOf(...seconds: (number | null | undefined)[]): number {
  return (seconds.find((limit) => typeof limit === 'number') ?? DEFAULT_TIMEOUT_SECONDS) * 1000
}

/** FNV-1a. It depends on nothing else in the run, so an attempt meets the same conditions however it is selected. */
function seedFor(key: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

export interface PlannedCell {
  chosen: ChosenTask
  variant: Job['variant']
}

export function cellsIn({ tasks }: Plan): PlannedCell[] {
  return tasks.flatMap((chosen) => chosen.task.variants.map((variant) => ({ chosen, variant })))
}

export function jobAt(
  { settings, target, projectEnv, tapeFor }: Plan,
  runId: string,
  { chosen, variant }: PlannedCell,
  { position, repeat }: { position: number; repeat: number },
): PlannedJob {
  const { task } = chosen
  const job: Job = {
    attempt_id: `${runId}-${position}`,
    task,
    variables: variablesOf(task, projectEnv.env),
    variant,
    repeat,
    seed: seedFor(`${settings.seed} ${repeat} ${variant} ${task.id}`),
    timeoutMs: timeoutMsOf(task.timeout, settings.timeout, target.timeout),
    ...siteOf(chosen, projectEnv),
    ...partiesOf(chosen, projectEnv),
  }
  if (tapeFor) job.tape = tapeFor(job)
  return { position, chosen, job }
}

/** Goes round all tasks before it repeats any, so a passing outage does not hit every repeat of one task. */
export function* jobsOf(plan: Plan, runId: string): Generator<PlannedJob> {
  const { settings, standIn } = plan
  const cells = cellsIn(plan)
  for (let repeat = 0; repeat < settings.repeat; repeat++) {
    for (const [index, cell] of cells.entries()) {
      const planned = jobAt(plan, runId, cell, { position: index * settings.repeat + repeat, repeat })
      const job = standIn ? standIn.adapt(planned.job) : planned.job
      if (job) yield { ...planned, job }
    }
  }
}
