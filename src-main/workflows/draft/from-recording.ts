import { grade } from '../../../src-shared/checks/grade.ts'
import { resultsOf } from '../../../src-shared/checks/scope.ts'
import { idsAndAmounts, looksLikeWrite } from '../../../src-shared/checks/trajectory/guesses.ts'
import { withoutMcpPrefix } from '../../../src-shared/checks/trajectory/names.ts'
import { isWrite } from '../../../src-shared/checks/trajectory/rules.ts'
import { emptyEvidence } from '../../../src-shared/evidence/evidence.ts'
import { type ToolCall, textReply } from '../../../src-shared/evidence/turn.ts'
import { type Json, type JsonObject, mapStrings } from '../../../src-shared/json.ts'
import { asMatcher } from '../../../src-shared/match/keys.ts'
import { isSpokenOf, relativeDate } from '../../../src-shared/match/relative-dates.ts'
import type { Scope } from '../../../src-shared/match/scope.ts'
import { WORKSPACE_REFERENCE, WORKSPACE_VARIABLE } from '../../../src-shared/pack/references.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { type Grade, headlineOf } from '../../../src-shared/results/attempt.ts'
import type { DeclaredTool } from '../../../src-shared/transcripts/transcript.ts'
import { LENT } from '../../system/lent.ts'
import { argsOf, expectation, leavesOf, type MatcherFor, Origins } from './expected-arguments.ts'
import { hasKeys, hostedTool } from './hosted-tools.ts'
import { draftAsTask } from './pack-text.ts'

/** What an agent did, to be made into a task that asks for the same. */
export interface Recording {
  id: string
  /** Where it comes from, for the task's notes. */
  source: string
  turns: { question: string; answer: string | null; calls: ToolCall[] }[]
  tools: (DeclaredTool & { writes?: boolean | undefined })[]
  /** Names or globs of tools that are known to write. */
  writes?: string[]
  context?: JsonObject
  /** Null for a transcript that does not say. */
  started_at: string | null
  timezone?: string | undefined
  /** The folder that is copied, as the draft must name it, and the path that this attempt's copy had. */
  workspace?: { folder: string; copy: string } | undefined
  /** The agent's own MCP servers, as the draft must name them. */
  servers?: Json | undefined
  /** Tools of those servers that count even if they were not called: writes, and those that share a name. */
  served?: string[]
  /** Its calls were taken from its traces. */
  isTraced?: boolean
}

const callsOf = ({ turns }: Recording): ToolCall[] => turns.flatMap(({ calls }) => calls)

const namesIn = (recording: Recording): string[] => [
  ...new Set([
    ...recording.tools.map(({ name }) => name),
    ...callsOf(recording).map(({ tool_name }) => tool_name),
    ...(recording.served ?? []),
  ]),
]

/** Without what differs from one attempt or client to the next: the workspace's path, and a server's prefix. */
function portable(recording: Recording): Recording {
  const { workspace } = recording
  const copy = workspace?.copy
  const general = copy ? mapStrings(recording, (text) => text.replaceAll(copy, () => WORKSPACE_REFERENCE)) : recording
  const sharing = Map.groupBy(namesIn(general), withoutMcpPrefix)
  const short = (name: string): string =>
    sharing.get(withoutMcpPrefix(name))?.length === 1 ? withoutMcpPrefix(name) : name
  return {
    ...general,
    tools: general.tools.map((tool) => ({ ...tool, name: short(tool.name) })),
    turns: general.turns.map((turn) => ({
      ...turn,
      calls: turn.calls.map((call) => ({ ...call, tool_name: short(call.tool_name) })),
    })),
  }
}

/** Says how each call's arguments are expected, and how a hosted tool knows them again. */
function matchersOf(recording: Recording, startedAt: string): Record<'args' | 'when', (call: ToolCall) => JsonObject> {
  const { turns, context = {}, timezone } = recording
  const calls = callsOf(recording)
  const results = resultsOf(calls)
  const scope: Scope = { regex: LENT.regex, startedAt, timezone, results: () => results }
  const origins = new Origins(calls, scope)
  const said = [...leavesOf([turns.map(({ question }) => question), context])].map(([text]) => text).join('\n')
  const values = [...leavesOf(calls.map(argsOf))].map(([value]) => String(value))
  const isDayKnown = recording.started_at !== null || values.some((value) => isSpokenOf(value, said, scope))
  // The draft's results keep their dates, so one that the agent first read there stays too.
  const dates = new Map<Json, Json | null>()
  for (const [index, call] of calls.entries()) {
    for (const [value] of leavesOf(argsOf(call))) {
      if (typeof value !== 'string' || dates.has(value)) continue
      const isRead = origins.has(value, index) && !isSpokenOf(value, said, scope)
      dates.set(value, isRead ? null : relativeDate(value, said, scope, isDayKnown))
    }
  }
  const dated: MatcherFor = (value) => dates.get(value) ?? null
  const traced =
    (index: number): MatcherFor =>
    (value, key) =>
      dated(value, key) ?? origins.matcherFor(value, key, index, said)
  return {
    args: (call) => expectation(argsOf(call), traced(calls.indexOf(call))) as JsonObject,
    when: (call) => expectation(argsOf(call), dated) as JsonObject,
  }
}

function taskOf(recording: Recording, startedAt: string, allowsRepeats: boolean): JsonObject {
  const { id, source, turns, context, timezone, workspace, servers, isTraced } = recording
  const tools = namesIn(recording).map((name) => recording.tools.find((tool) => tool.name === name) ?? { name })
  const writes = tools
    .map(({ name }) => name)
    .filter((name) => isWrite(name, recording.writes ?? []) || looksLikeWrite(name, tools))
  const matchers = matchersOf(recording, startedAt)
  // An agent that has tools of its own would never call hosted ones in their place.
  const hosted = servers || isTraced ? recording.tools : tools

  function expected(call: ToolCall): Json {
    const { tool_name: name } = call
    const args = matchers.args(call)
    if (!writes.includes(name)) return hasKeys(args) ? { name, args } : name
    if (call.parameters === null) return name
    // An amount or an id that was left out would change what a write does.
    const declared = asMatcher(args) ? {} : idsAndAmounts(tools.find((tool) => tool.name === name)?.parameters)
    const unsent = Object.keys(declared).filter((key) => !Object.hasOwn(args, key))
    return { name, args: { ...args, ...Object.fromEntries(unsent.map((key) => [key, { $present: false }])) } }
  }

  const [first, ...later] = turns.map(({ question, calls }, index) => {
    const expected_tools = calls.filter(({ status }) => status === 'success').map(expected)
    // The first turn's rules guard the later ones too.
    const trajectory = { ...(writes.length > 0 && { writes }), ...(allowsRepeats && { loop_limit: 0 }) }
    return {
      question,
      ...(expected_tools.length > 0 && { expected_tools }),
      ...(index === 0 && hasKeys(trajectory) && { trajectory }),
    }
  })
  return {
    id,
    ...first,
    ...(later.length > 0 && { turns: later }),
    labels: ['draft'],
    notes: `Drafted from ${source}. Keep only the calls and arguments that any good agent must have.`,
    ...(context && { context }),
    ...(timezone && { timezone }),
    ...(workspace && { workspace: workspace.folder }),
    ...(servers && { servers }),
    ...(hosted.length > 0 && { tools: hosted.map((tool) => hostedTool(tool, callsOf(recording), matchers.when)) }),
  }
}

function gradeOf(draft: JsonObject, { turns: recorded, workspace }: Recording, startedAt: string): Grade {
  const turns = recorded.map(({ answer, calls }) => ({
    reply: { ...textReply(answer), tool_calls: calls },
    failure: null,
    latency_ms: null,
    log: '',
  }))
  const variables = { ...(workspace && { [WORKSPACE_VARIABLE]: workspace.copy }) }
  return grade(draftAsTask(draft), { ...emptyEvidence(startedAt), variables, turns }, LENT)
}

/** A valid task that the recording passes. Its secrets must already be replaced. */
export function draftFromRecording(recording: Recording): JsonObject {
  const refuse = (reason: string, fix: string): UserError =>
    new UserError({ message: `no task can be drafted from ${recording.source}: ${reason}`, fix })
  if (!callsOf(recording).some(({ status }) => status === 'success')) {
    throw refuse('it has no tool call that succeeded', 'use an attempt in which the agent used its tools')
  }
  const startedAt = recording.started_at ?? new Date().toISOString()
  const general = portable(recording)
  const strict = taskOf(general, startedAt, false)
  const draft = gradeOf(strict, recording, startedAt).verdict === 'loop' ? taskOf(general, startedAt, true) : strict
  const result = gradeOf(draft, recording, startedAt)
  if (result.passed) return draft
  throw refuse(`it would not pass the draft itself. ${headlineOf(result)}`, 'write this task by hand')
}
