import { relative } from 'node:path'
import { GRADER_VERSION } from '../../../src-shared/checks/grade.ts'
import type { Fixture } from '../../../src-shared/evidence/fixture.ts'
import { holdsToken } from '../../../src-shared/evidence/seal.ts'
import type { Task } from '../../../src-shared/pack/task.ts'
import { POLICY_VERSION } from '../../../src-shared/policy/policy.ts'
import { UserError } from '../../../src-shared/problem.ts'
import type { Run, Target } from '../../../src-shared/results/run.ts'
import { MODEL_TARGET } from '../../agents/models/providers.ts'
import { isHttpUrl } from '../../net/http.ts'
import { loadPack } from '../../project/packs.ts'
import { TaskFiles } from '../../project/task-files.ts'
import { taskFixture } from '../../project/task-fixture.ts'
import { recoverSecrets } from '../../secrets/recover.ts'
import type { Secrets } from '../../secrets/secrets.ts'
import { runTasksWithFixtures } from '../../store/fixtures.ts'
import { findRun, type RunTask } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { rewriteFixture, textFilesOf } from '../attempt/redaction/tasks.ts'
import { refuseForeign } from './foreign.ts'
import { checkPlan, type Plan } from './plan.ts'
import { type ProjectEnv, secretsOf } from './project-env.ts'
import { gitState } from './provenance.ts'
import { withTape } from './tape.ts'
import { findTarget } from './target.ts'

/** The store has only tokens for secrets that were written into a pack, so those come from its file again. */
function tasksOnDisk(stored: readonly RunTask[], cwd: string): Task[] {
  const files = new Set(stored.filter(({ task }) => holdsToken(task)).map(({ packFile }) => packFile))
  return [...files].flatMap((file) => loadPack(file, cwd).tasks)
}

/** A fixture that had secrets comes from its files again, if they have not changed. Otherwise it gets back those that are known. */
function restoredFixture(
  { task, packFile, fixture }: RunTask,
  secrets: Secrets,
  known: Map<string, Fixture>,
): Fixture | undefined {
  if (fixture?.original === undefined) return fixture
  try {
    const onDisk = taskFixture(task, packFile, { known, place: () => ({ file: packFile }) })
    if (onDisk?.hash === fixture.original) return onDisk
  } catch (error) {
    if (!(error instanceof UserError)) throw error
  }
  return rewriteFixture(fixture, (text) => secrets.restore(text))
}

/** A run's stored tasks, with the secrets put back that can still be found here or in `typed`. */
export async function restoredTasks(
  store: Store,
  run: Run,
  projectEnv: ProjectEnv,
  typed?: Target,
): Promise<Pick<Plan, 'tasks' | 'secrets'>> {
  const stored = await runTasksWithFixtures(store, run.run_id)
  const written = tasksOnDisk(stored, projectEnv.cwd)
  const known = secretsOf(
    projectEnv,
    [...stored.map(({ task }) => task), ...written],
    [run.target, ...(typed ? [typed] : [])],
    stored,
  )
  const byId = new Map(written.map((task) => [task.id, task]))
  const secrets = known.withPasswords(stored.flatMap(({ task }) => recoverSecrets(task, byId.get(task.id), known)))
  const fixtures = new Map<string, Fixture>()
  const tasks = stored.map((one) => ({ ...one, task: secrets.restore(one.task) }))
  const restored = tasks.map((one) => ({ ...one, fixture: restoredFixture(one, secrets, fixtures) }))
  const pairs = new Map(restored.map(({ fixture }, at) => [fixture, stored[at]?.fixture]))
  const inFixtures = [...pairs].flatMap(([written, kept]) =>
    written && kept ? secretsOnlyIn(written, kept, secrets) : [],
  )
  return { secrets: inFixtures.length === 0 ? secrets : secrets.withPasswords(inFixtures), tasks: restored }
}

/** A password that stands only in a fixture comes back with its files, and must be hidden again even if nobody types it. */
function secretsOnlyIn(written: Fixture, stored: Fixture, known: Secrets): string[] {
  const linesOf = (fixture: Fixture): string[] => textFilesOf(fixture).flatMap(([, text]) => text.split('\n'))
  const kept = new Set(linesOf(stored))
  return recoverSecrets(
    [...kept],
    linesOf(written).filter((line) => !kept.has(line)),
    known,
  )
}

/** Whether a secret that the agent needs is still missing from them. */
export function lacksSecret(tasks: readonly RunTask[], target: Target): boolean {
  return (
    holdsToken([tasks.map(({ task }) => task), target]) || tasks.some(({ fixture }) => fixture?.original !== undefined)
  )
}

/** Only a workspace's hash is stored, so the rest of a run is made from the folder as it is now. */
export function requireSameWorkspaces(run: Run, tasks: readonly RunTask[]): void {
  const files = new TaskFiles()
  const changed = tasks.find(({ task, packFile }) => {
    const { loaded } = files.load({ ...task, custom: undefined }, packFile, () => ({ file: packFile }))
    return loaded?.workspace !== task.loaded?.workspace
  })
  if (!changed) return
  throw new UserError({
    message: `the workspace of task "${changed.task.id}" has changed since run ${run.run_id} began`,
    fix: 'put its files back as they were, or start a new run',
  })
}

/**
 * What the run's record must say of its commit from now on. Another commit may be another agent, and is refused. Only a
 * server's own commit says nothing of an agent that it calls from afar.
 */
async function gitOnResume({ run_id, git, settings }: Run, target: Target, cwd: string): Promise<Run['git']> {
  if (git === null) return null
  const now = await gitState(relative(target.folder, cwd).startsWith('..') ? target.folder : cwd)
  const isAfar = settings.served !== undefined && (isHttpUrl(target.use) || MODEL_TARGET.test(target.use))
  if (now === null || now.commit === git.commit || isAfar)
    return { ...git, dirty: git.dirty || now?.commit !== git.commit || now.dirty }
  const [was, is] = [git, now].map(({ commit }) => commit.slice(0, 12))
  throw new UserError({
    message: `run ${run_id} was begun at commit ${was}, and the project is now at ${is}`,
    fix: `check out ${was} again, or start a new run, so that all of its attempts are one agent's`,
  })
}

/**
 * Plans the rest of a run from its stored tasks, so that editing a pack meanwhile does not mix two versions.
 * `typedTarget` only serves to give back a secret that was typed as part of the target.
 */
export async function planResume(store: Store, run: Run, projectEnv: ProjectEnv, typedTarget?: string): Promise<Plan> {
  refuseForeign(run, 'resumed')
  if (run.origin?.regrade_of !== undefined) {
    const fix = `do it again: checkride regrade ${run.origin.regrade_of}`
    throw new UserError({ message: `run ${run.run_id} is a regrade, which calls no agent`, fix })
  }
  if (run.grader_version !== GRADER_VERSION) {
    throw new UserError({
      message: `run ${run.run_id} was begun with grader version ${run.grader_version}, and this is ${GRADER_VERSION}`,
      fix: 'start a new run, so that all of its verdicts follow the same rules',
    })
  }
  if (run.settings.auto && run.settings.auto.version !== POLICY_VERSION) {
    throw new UserError({
      message: `run ${run.run_id} was begun with another version of --repeat auto`,
      fix: 'start a new run, so that all of its attempts are chosen by the same rules',
    })
  }
  const typed = typedTarget === undefined ? undefined : findTarget(typedTarget, projectEnv)
  const { tasks, secrets } = await restoredTasks(store, run, projectEnv, typed)
  const target = secrets.restore(run.target)
  if (typedTarget !== undefined && typedTarget !== target.name) {
    throw new UserError({
      message: `run ${run.run_id} was made against "${run.target.name}"`,
      fix: 'resume it with the same target, or start a new run',
    })
  }
  if (lacksSecret(tasks, target)) {
    throw new UserError({
      message: `run ${run.run_id} used a secret that was not stored and can no longer be found`,
      fix: 'put it back in the pack or checkride.yaml, or give the target again with --target; ${NAME} avoids this',
    })
  }
  requireSameWorkspaces(run, tasks)
  const git = await gitOnResume(run, target, projectEnv.cwd)
  const plan = checkPlan({ tasks, packs: run.packs, target, settings: run.settings, projectEnv, secrets, git })
  if (run.settings.tape === undefined) return plan
  const tape = await findRun(store, run.settings.tape)
  if (tape) return withTape(plan, tape, store)
  const message = `run ${run.run_id} was on the tape of run ${run.settings.tape}, which is not in the store`
  throw new UserError({ message, fix: 'import its bundle, or start a new run' })
}
