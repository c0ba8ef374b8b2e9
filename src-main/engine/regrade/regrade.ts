import type { Evidence } from '../../../src-shared/evidence/evidence.ts'
import { grade } from '../../../src-shared/grading/grade.ts'
import type { Pack } from '../../../src-shared/pack/pack.ts'
import { UserError } from '../../../src-shared/problem.ts'
import type { Attempt } from '../../../src-shared/results/attempt.ts'
import type { Gate, Run } from '../../../src-shared/results/run.ts'
import type { Verdict } from '../../../src-shared/results/verdict.ts'
import { maskCredentials } from '../../evidence/credentials.ts'
import { Rereader } from '../../oracles/reread.ts'
import { type Secrets, tokensIn } from '../../secrets/secrets.ts'
import type { RunTask } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { readWholeRun, type WholeAttempt, writeWholeRun } from '../../store/whole-run.ts'
import { testRegex } from '../../system/regex.ts'
import { newRun } from '../new-run.ts'
import { selectTasks } from '../select.ts'
import { type Surroundings, secretsOf, variablesOf } from '../surroundings.ts'
import { NotRecorded, requireCitedPages, withHiddenFailure, withReadings } from './adapt-evidence.ts'
import { changedCondition } from './what-changed.ts'

export interface RegradeRequest {
  /** The run, and the store that it is in. */
  source: { run: Run; store: Store }
  /** Their tasks take the place of the run's tasks of the same ids. */
  packs: readonly Pack[]
  gate: Gate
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

/** One task as it was run, and as it is to be graded. */
interface Revision {
  before: RunTask
  after: RunTask
  /** For references that the attempts did not record. */
  variables: Record<string, string>
}

interface Means {
  run: Run
  secrets: Secrets
  rereader: Rereader
}

/**
 * A changed task and old evidence agree on a secret only if both have the same token for it. That takes the same
 * key, which never comes with a bundle, and a secret that can still be found.
 */
function requireSameSecrets({ before, after }: Revision, { run, secrets }: Means): void {
  if (before.hash === after.hash) return
  const checked = ({ task: { ground_truth, ...rest } }: RunTask) => [rest, { ...ground_truth, headers: null }]
  const [was, is] = [tokensIn(checked(before)), tokensIn(checked(after))]
  const isLost = tokensIn(secrets.restore(was)).some((token) => !is.includes(token))
  const isForeign = run.origin?.signer !== undefined && is.some((token) => !was.includes(token))
  if (isLost || isForeign) throw new NotRecorded('The task holds a secret that cannot be matched with what was stored.')
}

async function evidenceFor(
  revision: Revision,
  { attempt, evidence: stored }: WholeAttempt,
  means: Means,
): Promise<Evidence> {
  const { before, after, variables } = revision
  if (stored.skip) return stored
  let evidence: Evidence = { ...stored, variables: { ...variables, ...stored.variables } }
  try {
    if (means.run.origin?.log !== undefined && means.run.origin.regrade_of === undefined && before === after) {
      throw new NotRecorded(`A log of ${means.run.origin.log} does not say how its tasks were checked. Give --pack.`)
    }
    const changed = changedCondition(before, after, attempt.variant, evidence, means.run)
    if (changed) throw new NotRecorded(changed)
    requireSameSecrets(revision, means)
    evidence = await withReadings(before.task, after.task, evidence, means.rereader)
    const hasTruth = !after.task.ground_truth || evidence.readings[0]?.status === 'verified'
    if (evidence.turns.length === 0 && hasTruth)
      throw new NotRecorded('No reply of the agent was recorded for this attempt.')
    requireCitedPages(after.task, evidence)
    return withHiddenFailure(before.task, after.task, evidence, means.secrets)
  } catch (error) {
    if (!(error instanceof NotRecorded)) throw error
    return { ...evidence, skip: { verdict: 'not_recorded', detail: error.message } }
  }
}

function revisionOf(
  before: RunTask,
  written: RunTask | undefined,
  { run, secrets }: Means,
  env: NodeJS.ProcessEnv,
): Revision {
  if (written === undefined) return { before, after: before, variables: {} }
  // A task that has not changed keeps the tokens that its evidence has.
  const redacted = written.hash === before.hash ? before.task : secrets.redact(written.task)
  const task = {
    ...(run.origin?.signer === undefined ? redacted : maskCredentials(redacted)),
    variants: before.task.variants,
  }
  return { before, after: { ...written, task }, variables: secrets.redact(variablesOf(written.task, env)) }
}

/** Makes a new run in `store` by grading another's evidence. It calls no agent, fetches nothing and runs nothing. */
export async function regradeRun(
  { source, packs, gate, name, meta }: RegradeRequest,
  { store, surroundings, signal }: { store: Store; surroundings: Surroundings; signal?: AbortSignal },
): Promise<Regraded> {
  const { run } = source
  if (run.status !== 'finished') {
    throw new UserError({
      message: `run ${run.run_id} has not finished`,
      fix: `finish it first: checkride resume ${run.run_id}`,
    })
  }
  const whole = await readWholeRun(source.store, run)
  const chosen = packs.length === 0 ? [] : selectTasks(packs, {}, surroundings.cwd)
  const secrets = secretsOf(
    surroundings,
    chosen.map(({ task }) => task),
    [],
    chosen,
  )
  const means = { run, secrets, rereader: new Rereader() }
  const written = new Map(chosen.map(({ place, ...one }) => [secrets.redact(one.task.id), one]))
  const revisions = new Map(
    whole.tasks.map((before) => [
      before.task.id,
      revisionOf(before, written.get(before.task.id), means, surroundings.env),
    ]),
  )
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
    ...secrets.redact({ name: name ?? null, meta: { ...run.meta, ...meta } }),
    target: run.target,
    packs: packs.length > 0 && kept_tasks.length === 0 ? newPacks : [...newPacks, ...oldPacks],
    settings: { ...run.settings, gate },
    git: run.git,
    origin: { ...run.origin, regrade_of: run.run_id },
  }
  const made = newRun(head, run.planned)
  const changes: VerdictChange[] = []

  async function* attempts(): AsyncGenerator<WholeAttempt> {
    let position = 0
    for await (const old of whole.attempts) {
      const { task_id, variant, repeat, verdict: before } = old.attempt
      const revision = revisions.get(task_id) as Revision
      const { task, hash } = revision.after
      const evidence = await evidenceFor(revision, old, means)
      const identity = { run_id: made.run_id, attempt_id: `${made.run_id}-${position++}`, task_hash: hash }
      const attempt = { ...old.attempt, ...identity, question: task.question, ...grade(task, evidence, testRegex) }
      if (attempt.verdict !== before) changes.push({ task_id, variant, repeat, before, after: attempt.verdict })
      yield { attempt, evidence }
    }
  }
  const tasks = [...revisions.values()].map(({ after }) => after)
  return {
    run: await writeWholeRun(store, { run: made, tasks, attempts: attempts() }, signal),
    changes,
    kept_tasks,
    unattempted_tasks: [...written.keys()].filter((id) => !revisions.has(id)),
  }
}
