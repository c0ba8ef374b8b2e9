import type { Reply } from '../../evidence/turn.ts'
import { fits } from '../../match/match.ts'
import type { FailVerdict } from '../../results/verdict.ts'
import { counted, excerpt } from '../../text/excerpt.ts'
import type { Check } from '../findings.ts'
import { fingerprint } from './arguments.ts'
import { type Fits, pushTo } from './fits.ts'
import { loggedNames } from './names.ts'
import { isNamedBy, type Rules } from './rules.ts'
import type { ExpectedCall } from './schema.ts'
import { callText, expectedText, type Step, stepSubject } from './steps.ts'

interface Limit {
  id: string
  expected: string
  otherwise: FailVerdict
}

function kept(limit: Limit, detail: string): Check {
  return { ...limit, required: true, passed: true, detail, observed: null, step: null }
}

function broken(limit: Limit, step: Step, fault: string): Check {
  const observed = callText(step.call)
  return {
    ...limit,
    required: true,
    passed: false,
    detail: `${stepSubject(step)} ${fault}.`,
    observed,
    step: step.number,
  }
}

/** A glob spares an expected tool. One that picks out a server does so only if the tool is expected at that server. */
function isSpared(glob: string, { names }: Step, expected: readonly string[]): boolean {
  const bare = names.at(-1) as string
  const isOfAnyServer = loggedNames({ tool_name: bare, server: '\0' }).some((name) => isNamedBy(glob, name))
  return names.some((name) => expected.includes(name) && (name !== bare || isOfAnyServer))
}

/** Whatever `trajectory.args` says, neither a further argument nor another type makes a forbidden call an allowed one. */
function isCallOf({ name, args }: ExpectedCall, step: Step, expected: readonly string[]): boolean {
  if (!step.names.some((own) => isNamedBy(name, own))) return false
  if (!args) return step.names.includes(name) || !isSpared(name, step, expected)
  return !step.args || fits(args, step.args, step.scope, { isForbidden: true })
}

export function forbiddenCheck({ forbidden, expected }: Rules, steps: readonly Step[]): Check[] {
  if (forbidden.length === 0) return []
  const names = excerpt(forbidden.map(expectedText).join(', '), 200)
  const limit: Limit = { id: 'trajectory.forbidden', expected: `no call of ${names}`, otherwise: 'unexpected_tool' }
  const step = steps.find((one) => forbidden.some((call) => isCallOf(call, one, expected)))
  return [step ? broken(limit, step, 'is forbidden') : kept(limit, `No forbidden tool was called (${names}).`)]
}

export function loopCheck(loopLimit: number, steps: readonly Step[], demandsOf: Fits): Check[] {
  if (loopLimit === 0) return []
  const expected = `fewer than ${loopLimit} equal calls with equal results`
  const limit: Limit = { id: 'trajectory.loop_limit', expected, otherwise: 'loop' }
  const repeats = new Map<string, number[]>()
  const allowances = new Map<string, number>()
  for (const step of steps) {
    // Calls whose arguments a trace did not record are not known to be equal.
    if (step.injected || step.call.parameters === null) continue
    const key = `${step.signature} ${step.failed} ${fingerprint(step.call.response)}`
    pushTo(repeats, key, step.number)
    const numbers = repeats.get(key) ?? []
    if (numbers.length < loopLimit) continue
    const allowed = allowances.get(key) ?? demandsOf(step).reduce((sum, { count }) => sum + count, 0)
    allowances.set(key, allowed)
    if (numbers.length <= allowed) continue
    const where = `${numbers.length > 6 ? '…, ' : ''}${numbers.slice(-6).join(', ')}`
    return [
      broken(limit, step, `makes a loop: the same call gave the same result ${numbers.length} times (steps ${where})`),
    ]
  }
  return [kept(limit, 'No call was repeated in a loop.')]
}

export const STEP_LIMIT_ID = 'max_steps'

/** `refused` calls came after the harness's log was full. What they were is unknown, so they can never pass. */
export function stepLimitCheck(maxSteps: number | undefined, steps: readonly Step[], refused: number): Check[] {
  if (maxSteps === undefined && refused === 0) return []
  const most = Math.min(maxSteps ?? steps.length, refused > 0 ? steps.length : Number.POSITIVE_INFINITY)
  const limit: Limit = { id: STEP_LIMIT_ID, expected: `at most ${counted(most, 'call')}`, otherwise: 'too_many_steps' }
  const made = counted(steps.length + refused, 'call')
  const over = steps[most]
  if (over) return [{ ...broken(limit, over, `is past the limit of ${most}: the agent made ${made}`), observed: made }]
  if (refused === 0) return [kept(limit, `The agent made ${made}, within the limit of ${most}.`)]
  const detail = `Step ${most + 1} did not fit in the log of calls, and was refused: the agent made ${made}.`
  return [{ ...limit, required: true, passed: false, detail, observed: made, step: most + 1 }]
}

export function completionCheck(reply: Reply | null): Check {
  const limit: Limit = { id: 'trajectory.should_complete', expected: 'a finished task', otherwise: 'incomplete' }
  if (!reply) return { ...kept(limit, 'The agent did not reply.'), passed: null }
  if (reply.completed !== false) return kept(limit, 'The agent did not give up.')
  return {
    ...kept(limit, 'The agent said that it did not complete the task.'),
    passed: false,
    observed: 'completed: false',
  }
}
