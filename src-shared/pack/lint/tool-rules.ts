import { differences } from '../../grading/trajectory/arguments.ts'
import { isToolTask } from '../../grading/trajectory/rules.ts'
import { counted, quoted } from '../../text/excerpt.ts'
import type { Flaw } from '../field-checks.ts'
import { isTypo } from '../reading/unknown-key.ts'
import type { Task } from '../task.ts'
import { turnKeys } from '../tool-checks.ts'
import { expectedCalls, isToolVariant, type TaskTurn, turnsOf } from '../tools.ts'

/** Applies a rule to the first question and to each later one. */
export function inEachTurn(rule: (turn: TaskTurn, task: Task) => Flaw | Flaw[] | undefined): (task: Task) => Flaw[] {
  return (task) =>
    turnsOf(task).flatMap((turn, index) =>
      [rule(turn, task) ?? []].flat().map((flaw) => ({ ...flaw, keys: [...turnKeys(index), ...flaw.keys] })),
    )
}

function requiredCalls(task: Task): number {
  return turnsOf(task).flatMap((turn) => (turn.trajectory?.order === 'subset' ? [] : expectedCalls(turn))).length
}

function nothingRequired(task: Task): Flaw | undefined {
  if (!isToolTask(task) || task.ground_truth || task.browser || requiredCalls(task) > 0) return undefined
  if (turnsOf(task).some(({ expect }) => expect?.contains || expect?.contains_any || expect?.matches)) return undefined
  return {
    keys: [task.expected_tools ? 'expected_tools' : 'id'],
    message: 'no call and no words are required, so an agent that does nothing passes',
    fix: 'expect a call, with an order other than subset, or say under expect.contains what a right reply says',
  }
}

function unusedOrder({ expected_tools, trajectory }: TaskTurn): Flaw | undefined {
  if (expected_tools || !trajectory?.order || trajectory.order === 'in_order' || trajectory.order === 'superset') return
  return {
    keys: ['trajectory', 'order'],
    message: `order: ${trajectory.order} has no effect without "expected_tools"`,
    fix: 'list the calls; to require that none is made, write expected_tools: []',
  }
}

function looseArguments(turn: TaskTurn): Flaw | undefined {
  const mode = turn.trajectory?.args
  if ((mode !== 'ignore' && mode !== 'subset') || !expectedCalls(turn).some(({ args }) => args)) return undefined
  const effect = mode === 'ignore' ? 'the expected arguments are never looked at' : 'a call without arguments passes'
  return { keys: ['trajectory', 'args'], message: `with args: ${mode}, ${effect}`, fix: 'use superset or exact' }
}

function misspeltForbidden({ trajectory }: TaskTurn, task: Task): Flaw[] {
  const known = (task.tools ?? []).map(({ name }) => name)
  const expected = turnsOf(task).flatMap(expectedCalls)
  return (trajectory?.forbidden ?? []).flatMap((name, index) => {
    const isMeant = (other: string): boolean => isTypo(name, other) && !expected.some((call) => call.name === other)
    const meant = known.includes(name) ? undefined : known.find(isMeant)
    if (meant === undefined) return []
    const message = `the forbidden tool ${quoted(name)} is not hosted, while ${quoted(meant)} is, and is allowed`
    return { keys: ['trajectory', 'forbidden', index], message, fix: `did you mean "${meant}"?` }
  })
}

function tooFewSteps(task: Task): Flaw | undefined {
  const retry = task.variants.some(isToolVariant) ? 1 : 0
  const needed = requiredCalls(task) + retry
  if (task.max_steps === undefined || task.max_steps >= needed) return undefined
  const message = `no agent can pass: it needs ${counted(needed, 'step')}${retry ? ', with a retry after the fault' : ''}`
  return { keys: ['max_steps'], message, fix: `raise max_steps to ${needed} or more` }
}

function unreachableCase({ tools = [] }: Task): Flaw[] {
  return tools.flatMap(({ cases = [] }, tool) => {
    // Large tables of cases are made by programs, and comparing each with each would take long.
    const index = cases
      .slice(0, 200)
      .findIndex(({ when = {} }, at) =>
        cases
          .slice(0, at)
          .some((earlier) => !earlier.times && differences(earlier.when ?? {}, when, 'superset').length === 0),
      )
    if (index < 0) return []
    const message = 'this case never answers, because an earlier one fits every call that it fits'
    return { keys: ['tools', tool, 'cases', index], message, fix: 'put the more particular case first' }
  })
}

export const TOOL_RULES = {
  'nothing-required': nothingRequired,
  'unused-order': inEachTurn(unusedOrder),
  'loose-arguments': inEachTurn(looseArguments),
  'misspelt-forbidden': inEachTurn(misspeltForbidden),
  'too-few-steps': tooFewSteps,
  'unreachable-case': unreachableCase,
}
