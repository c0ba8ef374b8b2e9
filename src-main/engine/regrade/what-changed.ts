import type { StateCheck } from '../../../src-shared/checks/state/schema.ts'
import { toolToBreak } from '../../../src-shared/checks/trajectory/rules.ts'
import { turnsOf } from '../../../src-shared/checks/turns.ts'
import type { Evidence } from '../../../src-shared/evidence/evidence.ts'
import { canonicalJson } from '../../../src-shared/json.ts'
import type { Variant } from '../../../src-shared/pack/base-task.ts'
import type { GroundTruth } from '../../../src-shared/pack/ground-truth.ts'
import type { Task } from '../../../src-shared/pack/task.ts'
import { isToolVariant } from '../../../src-shared/pack/variants.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import type { RunTask } from '../../store/runs.ts'
import { timeoutMsOf } from '../run/plan.ts'

export function isSame(one: unknown, other: unknown): boolean {
  return canonicalJson(one) === canonicalJson(other)
}

/** What an agent meets, and so might have acted otherwise for, by the words that name it in a message. */
function conditionsOf({ task, fixture }: RunTask, variant: Variant): Record<string, unknown> {
  const { browser } = task
  return {
    question: turnsOf(task).map(({ question }) => question),
    context: task.context ?? {},
    'set of hosted tools': task.tools?.map(({ writes, ...tool }) => tool),
    'use of servers': task.servers !== undefined,
    'simulated user': task.user,
    workspace: task.loaded?.workspace,
    reset: task.reset && { ...task.reset, headers: null },
    'tool that the variant makes fail': isToolVariant(variant) ? toolToBreak(task) : null,
    fixture: fixture?.original ?? fixture?.hash,
    page: browser && [
      browser.url,
      browser.start,
      browser.viewport,
      task.timezone,
      browser.routes,
      browser.login,
      browser.allow_hosts,
      { ...browser.reset, headers: null },
    ],
  }
}

/** An attempt that ran out of time might have finished in more, and a slow one would not have in less. */
function dependsOnTimeout(before: Task, after: Task, { turns }: Evidence, run: Run): boolean {
  if (before.timeout === after.timeout) return false
  const limitMs = timeoutMsOf(after.timeout, run.settings.timeout, run.target.timeout)
  return turns.some(({ failure, latency_ms }) =>
    failure?.verdict === 'agent_timeout' ? limitMs > (latency_ms ?? 0) : (latency_ms ?? 0) > limitMs,
  )
}

/** `key` only names what was read. */
function isSameRead(one: StateCheck, other: StateCheck): boolean {
  const [was, is] = [one, other].map(({ id, read }) => [id, { ...read, key: null, headers: null }])
  return isSame(was, is)
}

/** Why an attempt that was made at one task cannot stand as an attempt at its new version. Null if it can. */
export function changedCondition(
  before: RunTask,
  after: RunTask,
  variant: Variant,
  evidence: Evidence,
  run: Run,
): string | null {
  const [was, is] = [conditionsOf(before, variant), conditionsOf(after, variant)]
  // Of an imported attempt, nothing but the question is known.
  const names = evidence.imported ? ['question'] : Object.keys(was)
  const changed = names.find((name) => !isSame(was[name], is[name]))
  if (changed) return `The task's ${changed} has changed, and the agent never met the new one.`
  const unread = after.task.state?.find((one) => !before.task.state?.some((old) => isSameRead(old, one)))
  if (unread) return `The state "${unread.id}" is now read in another way, and what that gave at the time was not kept.`
  return dependsOnTimeout(before.task, after.task, evidence, run)
    ? "The task's timeout has changed, and this attempt would have ended otherwise."
    : null
}

/** What an oracle fetches, apart from how it picks the value out. The HTTP methods all fetch alike. */
export function sourceOf(truth: GroundTruth): unknown {
  const keys = ['url', 'run', 'tool', 'steps', 'path', 'database', 'query']
  const fetching = Object.entries(truth).filter(([key]) => keys.includes(key))
  return [truth.method.replace(/^http_.*/, 'http'), Object.fromEntries(fetching)]
}
