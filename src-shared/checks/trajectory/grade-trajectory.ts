import type { Evidence } from '../../evidence/evidence.ts'
import type { AgentFailure, ToolCall } from '../../evidence/turn.ts'
import { hasMatcher } from '../../match/keys.ts'
import type { Scope } from '../../match/scope.ts'
import type { Check, Findings } from '../findings.ts'
import type { Lent } from '../lent.ts'
import { scopeOf } from '../scope.ts'
import { inTurn } from '../turns.ts'
import { expectedChecks, noOtherCalls, noOtherWrites } from './expected-checks.ts'
import { expectationsOf, fitsOf } from './fits.ts'
import { completionCheck, forbiddenCheck, loopCheck, STEP_LIMIT_ID, stepLimitCheck } from './limit-checks.ts'
import { namesFor } from './names.ts'
import { pair } from './pairing.ts'
import { isToolTask, type Rules, rulesOf } from './rules.ts'
import type { ToolTask } from './schema.ts'
import { callsByTurn, type Step, stepOf } from './steps.ts'

const UNREPORTED: AgentFailure = {
  verdict: 'agent_error',
  detail:
    'The reply does not report its tool calls. Send "tool_calls" ([] for none) or "messages", or let the task host its tools.',
}

/** Every call of an attempt, as results list them. */
export function allCalls(evidence: Evidence): ToolCall[] | null {
  const known = evidence.tool_log ? [evidence.tool_log.calls] : callsByTurn(evidence).filter((calls) => calls !== null)
  if (known.length === 0) return null
  return known.flat().map(({ tool_name, parameters, response, status, duration_ms }) => ({
    tool_name,
    parameters,
    response,
    status,
    duration_ms,
  }))
}

/** For each turn that was asked, the failure of a reply that keeps quiet about calls that must be judged. */
export function unreportedCalls(task: ToolTask, evidence: Evidence): (AgentFailure | null)[] {
  if (!isToolTask(task)) return []
  const rules = rulesOf(task)
  return callsByTurn(evidence).map((calls, index) => (calls === null && rules[index]?.needsCalls ? UNREPORTED : null))
}

function callChecks(rules: Rules, steps: readonly Step[]): Check[] {
  const expectations = expectationsOf(rules.groups ?? [], rules.args)
  const fits = fitsOf(expectations, steps, rules.args)
  const scene = { ...pair(expectations, steps, fits, rules), expectations, steps, order: rules.order, args: rules.args }
  return [
    ...expectedChecks(scene),
    ...forbiddenCheck(rules, steps),
    ...noOtherWrites(scene, rules.writes),
    ...(rules.groups ? noOtherCalls(scene) : []),
    ...loopCheck(rules.loopLimit, steps, fits),
  ]
}

function unjudged(check: Check): Check {
  return { ...check, passed: null, detail: "The agent's calls are not known.", observed: null, step: null }
}

/** A blind trace shows no call, which is enough to miss an expected one, and no proof that none was made. */
function unseen(check: Check): Check {
  const detail = 'The trace has no span of a model or a tool, so it cannot show what was called. Record those spans.'
  return check.passed ? { ...unjudged(check), detail, otherwise: 'not_recorded' } : check
}

function turnChecks(rules: Rules, steps: Step[] | null, stepLimit: Check[]): Check[] {
  if (steps) return [...callChecks(rules, steps), ...stepLimit]
  return [...(rules.needsCalls ? callChecks(rules, []) : []), ...stepLimit].map(unjudged)
}

/** Each turn's calls, null where they are unknown. Each call knows the results of those before it. */
function stepsByTurn(task: ToolTask, allRules: Rules[], evidence: Evidence, scope: Scope): (Step[] | null)[] {
  const looksBack = hasMatcher(allRules, '$from')
  const namesOf = namesFor(task, evidence)
  let [count, successes] = [0, 0]
  return callsByTurn(evidence).map((calls, turn) => {
    const expected = new Set(allRules[turn]?.groups?.flat().map(({ name }) => name))
    const next = (call: ToolCall): Step => {
      const known = successes
      if (call.status === 'success') successes++
      const names = namesOf(call)
      const name = names.find((one) => expected.has(one)) ?? call.tool_name
      const then = { ...scope, results: () => scope.results().slice(0, known) }
      return stepOf(call, { number: ++count, name, names, scope: then }, looksBack)
    }
    return calls?.map(next) ?? null
  })
}

/** The findings on each turn's calls, asked or not. Empty for a task that says nothing of tools. */
export function gradeTrajectory(task: ToolTask, evidence: Evidence, lent: Lent): Findings[] {
  if (!isToolTask(task)) return []
  const allRules = rulesOf(task, evidence.tool_log)
  const steps = stepsByTurn(task, allRules, evidence, scopeOf(task, evidence, lent))

  // The step limit is on the whole attempt. It stands in the turn that broke it, else in the last.
  const all = steps.flatMap((some) => some ?? [])
  const stepLimit = stepLimitCheck(task.max_steps, all, evidence.tool_log?.refused ?? 0)
  const breaking = steps.findIndex((some) => some?.some(({ number }) => number === stepLimit[0]?.step))
  const limitTurn = breaking < 0 ? steps.length - 1 : breaking

  return allRules.map((rules, turn) => {
    const { reply = null, trace } = evidence.turns[turn] ?? {}
    const ofCalls = turnChecks(rules, steps[turn] ?? null, turn === limitTurn ? stepLimit : [])
    const isBlind = trace?.blind && rules.needsCalls && !evidence.tool_log
    const checks = [
      ...(isBlind ? ofCalls.map(unseen) : ofCalls),
      ...(rules.shouldComplete ? [completionCheck(reply)] : []),
    ]
    const placed = (check: Check): Check =>
      check.id === STEP_LIMIT_ID ? { ...check, turn: turn + 1 } : inTurn(check, turn, evidence)
    return { checks: task.turns ? checks.map(placed) : checks, facts: {}, turn }
  })
}
