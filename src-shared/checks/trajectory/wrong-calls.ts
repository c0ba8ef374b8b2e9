import type { Evidence } from '../../evidence/evidence.ts'
import type { HostedCall } from '../../evidence/tool-log.ts'
import type { ToolCall } from '../../evidence/turn.ts'
import { canonicalJson, type JsonObject } from '../../json.ts'
import { hasMatcher } from '../../match/keys.ts'
import { otherId, otherValue } from '../../match/other-value.ts'
import { valueText } from '../../match/words.ts'
import { excerpt } from '../../text/excerpt.ts'
import type { WrongAttempt } from '../kind.ts'
import type { Lent } from '../lent.ts'
import { scopeOf } from '../scope.ts'
import { scriptedAnswer } from './answers.ts'
import { readArguments } from './arguments.ts'
import { ID, idsAndAmounts, looksLikeWrite } from './guesses.ts'
import { namesFor } from './names.ts'
import { isWrite, type Rules, rulesOf } from './rules.ts'
import type { ToolTask } from './schema.ts'
import { callsByTurn } from './steps.ts'

/** The most writes of one attempt that are tried. */
const MAX_WRITES = 20

/** The evidence with other calls in one turn, or null if a hosted tool would refuse `added`. */
function withCalls(
  task: ToolTask,
  passing: Evidence,
  turn: number,
  calls: ToolCall[],
  added: ToolCall | null,
  lent: Lent,
): Evidence | null {
  const { tool_log, turns } = passing
  if (!tool_log) {
    const changed = turns.map((one, at) =>
      at === turn && one.reply ? { ...one, reply: { ...one.reply, tool_calls: calls } } : one,
    )
    return { ...passing, turns: changed }
  }
  const logged = callsByTurn(passing).flatMap((some, at) => (at === turn ? calls : (some ?? []))) as HostedCall[]
  const tool = task.tools?.find(({ name }) => name === added?.tool_name)
  const uses = new Map<object, number>()
  const scope = scopeOf(task, passing, lent)
  for (const call of tool ? logged.filter(({ tool_name }) => tool_name === tool.name) : []) {
    const answer = tool && scriptedAnswer(tool, readArguments(call.parameters) ?? {}, uses, scope)
    if (call === added && answer && answer.status >= 400) return null
  }
  return { ...passing, tool_log: { ...tool_log, calls: logged } }
}

/** The arguments whose values matter: those that were sent, and the ids and amounts that the tool declares. */
function argumentsOf(call: ToolCall, task: ToolTask): JsonObject {
  const tool = task.tools?.find(({ name }) => name === call.tool_name)
  return { ...idsAndAmounts(tool?.parameters), ...readArguments(call.parameters) }
}

interface Slip {
  deed: string
  repair: string
  /** What takes the call's place. The last is the wrong one. */
  instead: ToolCall[]
}

function slipsOf(call: ToolCall, rules: Rules, task: ToolTask): Slip[] {
  const name = excerpt(call.tool_name, 80)
  const expected = rules.groups?.flat().filter((one) => one.name === call.tool_name) ?? []
  const sent = readArguments(call.parameters) ?? {}
  const listIt = `list ${name} under trajectory.writes; if it only reads, list just the tools that write`
  const pin = (key: string): string =>
    rules.args === 'ignore'
      ? 'use trajectory.args: superset'
      : `say under the call's args what ${key} must be, or allow any with {$present: true}`
  const changed = Object.entries(argumentsOf(call, task))
    .filter(([key]) => !expected.some(({ args }) => hasMatcher(args?.[key], '$present')))
    .filter(
      ([key, value]) => ID.test(key) || typeof value === 'number' || expected.some(({ args }) => args && key in args),
    )
    .map(([key, value]) => {
      const other = ID.test(key) ? otherId(value) : otherValue(value)
      return {
        key,
        shown: `${excerpt(key, 60)}: ${valueText(other)}`,
        call: { ...call, parameters: { ...sent, [key]: other } },
      }
    })
    // An empty object has no other value.
    .filter(({ call: other }) => canonicalJson(other.parameters) !== canonicalJson(sent))
  const elsewhere = changed.find(({ key }) => ID.test(key))
  const isBlind = changed.length === 0 && expected.length > 0 && expected.every(({ args }) => !args)
  return [
    {
      deed: `never calls ${name}`,
      repair: `list ${name} under expected_tools, with an order other than subset`,
      instead: [],
    },
    { deed: `calls ${name} twice`, repair: listIt, instead: [call, { ...call }] },
    ...(elsewhere
      ? [{ deed: `also calls ${name} with ${elsewhere.shown}`, repair: listIt, instead: [call, elsewhere.call] }]
      : []),
    ...changed.map((one) => ({ deed: `calls ${name} with ${one.shown}`, repair: pin(one.key), instead: [one.call] })),
    ...(isBlind
      ? [
          {
            deed: `calls ${name} for another id or amount`,
            repair: 'give the expected call its args; write args: {} if it takes none',
            instead: [{ ...call, parameters: { id: 'other' } }],
          },
        ]
      : []),
  ]
}

/** A tool of unknown effect is tried as a write, until the task or its servers say which tools write. */
function mayWrite(task: ToolTask, { writes }: Rules, passing: Evidence, call: ToolCall): boolean {
  const names = namesFor(task, passing)(call)
  const declared = passing.tool_log?.servers?.flatMap((server) => server.writes) ?? []
  if (declared.includes(call.tool_name) || names.some((name) => isWrite(name, writes))) return true
  const isSaid = task.trajectory?.writes !== undefined || writes.length + declared.length > 0
  return looksLikeWrite(names.at(-1) as string, task.tools, !isSaid)
}

/** Each write of a passing attempt dropped, doubled, sent to another id, and given another value. */
export function wrongCalls(task: ToolTask, passing: Evidence, lent: Lent): WrongAttempt[] {
  // What a wrong call would do to the state or the page is unknown, and those are judged by themselves.
  if (passing.state || passing.browser) return []
  const allRules = rulesOf(task, passing.tool_log)
  return callsByTurn(passing).flatMap((calls, turn) => {
    const rules = allRules[turn] as Rules
    const writes = (calls ?? []).filter((call) => call.status === 'success' && mayWrite(task, rules, passing, call))
    return writes.slice(0, MAX_WRITES).flatMap((call) =>
      slipsOf(call, rules, task).flatMap(({ deed, repair, instead }) => {
        const changed = (calls ?? []).flatMap((one) => (one === call ? instead : one))
        const evidence = withCalls(task, passing, turn, changed, instead.at(-1) ?? null, lent)
        return evidence ? { deed, repair, evidence } : []
      }),
    )
  })
}
