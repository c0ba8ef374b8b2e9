import type { Pack } from '../../src-shared/pack/pack.ts'
import { UserError } from '../../src-shared/problem.ts'
import { type Attempt, gateMarksOf } from '../../src-shared/results/attempt.ts'
import type { Gate } from '../../src-shared/results/gate/rules.ts'
import type { Run } from '../../src-shared/results/run.ts'
import type { Verdict } from '../../src-shared/results/verdict.ts'
import { redactTasks } from '../engine/attempt/redaction/tasks.ts'
import { Regrader, type Revision } from '../engine/regrade/regrader.ts'
import { newRun } from '../engine/run/new-run.ts'
import { type ProjectEnv, secretsOf, variablesOf } from '../engine/run/project-env.ts'
import { selectTasks } from '../engine/run/select.ts'
import { readReviews } from '../project/reviews-file.ts'
import { maskCredentials } from '../secrets/fields.ts'
import { redactMeta } from '../secrets/find.ts'
import { recoverSecrets } from '../secrets/recover.ts'
import type { Secrets } from '../secrets/secrets.ts'
import { type RunTask, refuseReplay } from '../store/runs.ts'
import type { Store } from '../store/sqlite.ts'
import { readWholeRun, type WholeAttempt, writeWholeRun } from '../store/whole-run.ts'

export interface RegradeRequest {
  /** The run, and the store that it is in. */
  source: { run: Run; store: Store }
  /** Their tasks take the place of the run's tasks of the same ids. */
  packs: readonly Pack[]
  gate: Gate | null
  name?: string | undefined
  meta?: Record<string, string> | undefined
}

export interface VerdictChange extends Pick<Attempt, 'task_id' | 'variant' | 'repeat'> {
  before: Verdict | null
  after: Verdict | null
}

export interface Regraded {
  run: Run
  changes: VerdictChange[]
  /** The run's tasks that the packs lack, which were graded as they were stored. */
  kept_tasks: string[]
  /** The packs' tasks that the run has no attempts at. */
  unattempted_tasks: string[]
}

/** `written` is redacted as far as this machine can tell what is secret in it. */
function revisionOf(before: RunTask, written: RunTask | undefined, secrets: Secrets, env: NodeJS.ProcessEnv): Revision {
  if (written === undefined) return { before, after: before }
  const { critical, quarantine } = written.task
  // A task that has not changed keeps the tokens that its evidence has.
  const task = {
    ...(written.hash === before.hash ? before.task : written.task),
    critical,
    quarantine,
    variants: before.task.variants,
  }
  // So does a fixture, in which nothing but an attempt can tell a password.
  const original = written.fixture?.original ?? written.fixture?.hash
  const fixture =
    before.fixture?.original !== undefined && original !== undefined ? { ...before.fixture, original } : written.fixture
  const variables = secrets.redact(maskCredentials(variablesOf(written.task, env)))
  return { before, after: { ...written, task, fixture }, variables }
}

/** Makes a new run in `store` by grading another's evidence. It calls no agent and fetches nothing. */
export async function regradeRun(
  { source, packs, gate, name, meta }: RegradeRequest,
  { store, projectEnv, signal }: { store: Store; projectEnv: ProjectEnv; signal?: AbortSignal },
): Promise<Regraded> {
  const { run } = source
  refuseReplay(run)
  if (run.status !== 'finished') {
    throw new UserError({
      message: `run ${run.run_id} has not finished`,
      fix: `finish it first: checkride resume ${run.run_id}`,
    })
  }
  const whole = await readWholeRun(source.store, run)
  const chosen = packs.length === 0 ? [] : selectTasks(packs, {}, projectEnv.cwd)
  const known = secretsOf(
    projectEnv,
    chosen.map(({ task }) => task),
    [],
    chosen,
  )
  const unredacted = new Map(chosen.map(({ task }) => [known.redactName(task.id), task]))
  const secrets = known.withPasswords(
    whole.tasks.flatMap(({ task }) => recoverSecrets(task, unredacted.get(task.id), known)),
  )
  const written = new Map(redactTasks(chosen, secrets).map((one) => [one.task.id, one]))
  const revisions = new Map(
    whole.tasks.map((before) => [
      before.task.id,
      revisionOf(before, written.get(before.task.id), secrets, projectEnv.env),
    ]),
  )
  const regrader = new Regrader(run, readReviews(projectEnv.project.folder), secrets, projectEnv.env)
  const kept_tasks = packs.length === 0 ? [] : [...revisions.keys()].filter((id) => !written.has(id))
  if (kept_tasks.length === revisions.size) {
    throw new UserError({
      message: `--pack has none of the tasks of run ${run.run_id}, such as "${kept_tasks[0]}"`,
      fix: 'name the pack that was run; tasks are matched by their ids',
    })
  }

  const newPacks = secrets.redact(packs.map(({ file, name, version }) => ({ file, name, version })))
  const oldPacks = run.packs.filter(({ name }) => !newPacks.some((pack) => pack.name === name))
  const head = {
    ...secrets.redact({ name: name ?? null }),
    meta: redactMeta({ ...run.meta, ...meta }, secrets),
    target: run.target,
    packs: packs.length > 0 && kept_tasks.length === 0 ? newPacks : [...newPacks, ...oldPacks],
    settings: { ...run.settings, gate },
    git: run.git,
    origin: { regrade_of: run.run_id, ...run.origin },
  }
  const made = newRun(head, run.planned)
  const changes: VerdictChange[] = []

  async function* attempts(): AsyncGenerator<WholeAttempt> {
    let position = 0
    for await (const old of whole.attempts) {
      const { task_id, variant, repeat, verdict: before } = old.attempt
      const revision = revisions.get(task_id) as Revision
      const { task, hash } = revision.after
      const { evidence, grade } = await regrader.regrade(revision, old)
      const identity = { run_id: made.run_id, attempt_id: `${made.run_id}-${position++}`, task_hash: hash }
      const attempt = { ...old.attempt, ...identity, question: task.question, ...gateMarksOf(task), ...grade }
      if (attempt.verdict !== before) changes.push({ task_id, variant, repeat, before, after: attempt.verdict })
      yield { attempt, evidence }
    }
  }
  const tasks = [...revisions.values()].map(({ after }) => after)
  return {
    run: await writeWholeRun(store, { run: made, tasks, attempts: attempts() }, signal).finally(() => regrader.close()),
    changes,
    kept_tasks,
    unattempted_tasks: [...written.keys()].filter((id) => !revisions.has(id)),
  }
}
