import { isRecord } from '../../json.ts'
import { messagesIn } from '../conversations.ts'
import { declaredTools } from '../declared-tools.ts'
import { cutOffBy } from '../endings.ts'
import type { Entry, Message } from '../entry.ts'
import { entriesOf } from '../moments.ts'
import type { DeclaredTool } from '../transcript.ts'
import { parsed, recordsIn } from '../values.ts'
import { pick, type Span } from './spans.ts'

type Fields = Record<string, unknown>

const FINISH_REASONS = [
  ...['gen_ai.response.finish_reasons', 'gen_ai.completion.0.finish_reason'],
  ...['ai.response.finishReason', 'llm.finish_reason'],
]

export const MODEL_CALL = /^(chat|text_completion|generate_content|llm)$/i

const MODEL_NAMES = ['gen_ai.request.model', 'gen_ai.response.model', 'llm.model_name', 'ai.model.id']

/** A list that was flattened into attributes, as in `prefix.0.role`. Its items keep their own dotted keys. */
function listAt(fields: Fields, prefix: string): Fields[] {
  const items = new Map<number, Fields>()
  for (const [key, value] of Object.entries(fields)) {
    const [, index, rest] = key.startsWith(`${prefix}.`)
      ? (/^(\d+)\.(.+)$/.exec(key.slice(prefix.length + 1)) ?? [])
      : []
    if (rest !== undefined) items.set(Number(index), { ...items.get(Number(index)), [rest]: value })
  }
  if (items.size === 0) return recordsIn(parsed(pick(fields, prefix)))
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item)
}

/** OpenInference keeps each field under `message.`; the older GenAI attributes have no such prefix. */
function flattenedMessages(attributes: Fields, prefix: string, within: string, role: string): Message[] {
  return listAt(attributes, prefix).map((item) => {
    const field = (name: string): unknown => pick(item, within + name)
    const parts = listAt(item, `${within}contents`).map((part) => ({ text: pick(part, 'message_content.text') }))
    const tool_calls = listAt(item, `${within}tool_calls`).map((one) => ({
      id: pick(one, 'tool_call.id', 'id'),
      name: pick(one, 'tool_call.function.name', 'function.name', 'name'),
      arguments: pick(one, 'tool_call.function.arguments', 'function.arguments', 'arguments'),
    }))
    const legacyName = field('function_call_name') ?? field('function_call.name')
    const legacyArguments = field('function_call_arguments_json') ?? field('function_call.arguments')
    return {
      role: field('role') ?? role,
      content: field('content') ?? field('content.0') ?? parts,
      name: field('name'),
      tool_call_id: field('tool_call_id'),
      tool_calls,
      function_call: legacyName && { name: legacyName, arguments: legacyArguments },
    }
  })
}

function firstWithAny(...lists: Message[][]): Entry[][] {
  return lists.map((list) => list.map(entriesOf)).find((messages) => messages.flat().length > 0) ?? []
}

function eventMessages({ events }: Span, name: string, key: string, role: string): Message[] {
  return events.flatMap((event) => {
    const content = event.name === name ? parsed(pick(event.attributes, key)) : undefined
    return content === undefined ? [] : [isRecord(content) ? { role, ...content } : { role, content }]
  })
}

/** Where the conventions allow it, messages may stand in an event of the span instead. */
function recorded({ attributes, events }: Span, ...keys: string[]): Message[] {
  return messagesIn(
    [attributes, ...events.map((event) => event.attributes)].map((one) => pick(one, ...keys)).find(Boolean),
  )
}

/** The messages that a span's model was sent. */
export function inputOf(span: Span): Entry[][] {
  const { attributes } = span
  return firstWithAny(
    recorded(span, 'gen_ai.input.messages', 'ai.prompt.messages', 'gcp.vertex.agent.llm_request'),
    flattenedMessages(attributes, 'llm.input_messages', 'message.', 'user'),
    flattenedMessages(attributes, 'gen_ai.prompt', '', 'user'),
    eventMessages(span, 'gen_ai.user.message', 'content', 'user'),
  )
}

/** The messages that a span's model sent back. */
export function outputOf(span: Span): Entry[][] {
  const { attributes } = span
  const toolCalls = recordsIn(parsed(pick(attributes, 'ai.response.toolCalls')))
  const parts = [
    { text: pick(attributes, 'ai.response.text') },
    ...toolCalls.map((one) => ({ ...one, type: 'tool-call' })),
  ]
  const messages = firstWithAny(
    recorded(span, 'gen_ai.output.messages', 'gcp.vertex.agent.llm_response'),
    flattenedMessages(attributes, 'llm.output_messages', 'message.', 'assistant'),
    flattenedMessages(attributes, 'gen_ai.completion', '', 'assistant'),
    [{ role: 'assistant', content: parts }],
    eventMessages(span, 'gen_ai.choice', 'message', 'assistant'),
  )
  const cutOff = cutOffBy([parsed(pick(attributes, ...FINISH_REASONS))].flat()[0])
  if (cutOff) messages.at(-1)?.push({ kind: 'cut', how: cutOff.how })
  return messages
}

/** An agent's span may name its model too, so the name counts only where a span does not say what it is. */
export function isModelSpan(span: Span): boolean {
  const kind = pick(span.attributes, 'gen_ai.operation.name', 'openinference.span.kind')
  const isNamed =
    kind === undefined ? pick(span.attributes, ...MODEL_NAMES) !== undefined : MODEL_CALL.test(String(kind))
  return isNamed || pick(span.attributes, ...FINISH_REASONS) !== undefined || outputOf(span).length > 0
}

/** Instrumentation that keeps no messages still says why the model stopped. */
export function stoppedForTools({ attributes }: Span): boolean {
  const reasons = [parsed(pick(attributes, ...FINISH_REASONS))].flat()
  return reasons.some((reason) => /^(tool[-_](calls?|use)|function_call)$/i.test(String(reason)))
}

export function toolsOffered({ attributes }: Span): DeclaredTool[] {
  const schemas = listAt(attributes, 'llm.tools').map((tool) => parsed(pick(tool, 'tool.json_schema')))
  const lists = [pick(attributes, 'gen_ai.tool.definitions'), schemas, listAt(attributes, 'llm.request.functions')]
  return lists.flatMap(declaredTools)
}
