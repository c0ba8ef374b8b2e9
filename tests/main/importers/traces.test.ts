import { expect, test } from 'vitest'
import { readTranscripts } from '../../../src-shared/transcripts/read.ts'
import { spansIn } from '../../../src-shared/transcripts/traces/spans.ts'
import { tracedTurn } from '../../../src-shared/transcripts/traces/trace.ts'
import { exchangeOf } from '../../../src-shared/transcripts/transcript.ts'
import { recordedTurns } from '../../../src-shared/transcripts/turns.ts'
import { gradeWith } from '../../shared/checks/trajectory/support.ts'
import { readAll, readOne } from './support.ts'

const START = 1_800_000_000_000_000_000n

function span(id, at, attributes, more = {}) {
  const [start, end] = [at, more.until ?? at + 1].map((step) => String(START + BigInt(step)))
  return {
    trace_id: 't',
    span_id: id,
    parent_span_id: 'root',
    name: id,
    start_time: start,
    end_time: end,
    attributes,
    ...more,
  }
}

const tool = (name, more = {}) => ({ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name, ...more })
const parts = (role, ...list) => JSON.stringify([{ role, parts: list }])
const request = { type: 'tool_call', id: 'c1', name: 'find', arguments: { q: 'x' } }
const definitions = JSON.stringify([
  { type: 'function', name: 'find' },
  { type: 'function', name: 'unused' },
])
const chats = [
  span('ask', 0, {
    'gen_ai.operation.name': 'chat',
    'gen_ai.tool.definitions': definitions,
    'gen_ai.input.messages': parts('user', { type: 'text', content: 'Find x.' }),
    'gen_ai.output.messages': parts('assistant', request),
  }),
  span('reply', 4, {
    'gen_ai.operation.name': 'chat',
    'gen_ai.tool.definitions': definitions,
    'gen_ai.input.messages': parts('tool', { type: 'tool_call_response', id: 'c1', response: 'here' }),
    'gen_ai.output.messages': parts('assistant', { type: 'text', content: 'Found.' }),
  }),
]
const FOUND = {
  format: 'otel-genai',
  question: 'Find x.',
  answer: 'Found.',
  calls: [['find', { q: 'x' }, 'here', 'success']],
}
const names = (document) => readOne(document).calls.map(([name]) => name)

function otlp(spans) {
  const wired = spans.map(({ trace_id, span_id, parent_span_id, name, start_time, end_time, attributes }) => ({
    traceId: trace_id,
    spanId: span_id,
    parentSpanId: parent_span_id,
    name,
    startTimeUnixNano: start_time,
    endTimeUnixNano: end_time,
    attributes: Object.entries(attributes).map(([key, value]) => ({
      key,
      value: typeof value === 'string' ? { stringValue: value } : value,
    })),
  }))
  return { resourceSpans: [{ scopeSpans: [{ spans: wired }] }] }
}

test('spans that list tools or ask for a call add nothing to the one that ran it, but complete it', () => {
  const spans = [...chats, span('run', 2, tool('find', { 'gen_ai.tool.call.id': 'c1' }))]
  expect(readOne(spans)).toEqual(FOUND)
  expect(readOne(otlp(spans))).toEqual(FOUND)
  expect(readOne(spans.map((one) => otlp([one])))).toEqual(FOUND)
})

test('with no tool spans, the calls are those that the model asked for', () => {
  expect(readOne(chats)).toEqual(FOUND)
})

test('calls are ordered by their start, to the nanosecond', () => {
  expect(names([span('b', 2, tool('inner')), span('a', 1, tool('outer'), { until: 9 })])).toEqual(['outer', 'inner'])
  const at = (name, start_time) => ({
    name,
    context: { trace_id: 't', span_id: name },
    parent_id: 'r',
    start_time,
    attributes: tool(name),
  })
  expect(names([at('late', '2031-03-01T10:00:00.000200Z'), at('early', '2031-03-01T10:00:00.000100Z')])).toEqual([
    'early',
    'late',
  ])
})

test('a span that was exported twice, wrapped twice or summed up is one call, and a repeated call is two', () => {
  const one = span('a', 1, tool('find'))
  const wrapped = span('b', 2, tool('find', { 'gen_ai.tool.call.arguments': '{"q":1}' }), { parent_span_id: 'a' })
  expect(readOne([one, one, wrapped, span('c', 3, tool('(merged tools)'))]).calls).toEqual([
    ['find', { q: 1 }, null, 'success'],
  ])
  expect(names([one, span('b', 2, tool('find'))])).toEqual(['find', 'find'])
})

test('a call fails if only its inner span says so', () => {
  const inner = span('b', 2, tool('pay'), { parent_span_id: 'a', status: { code: 2, message: 'card declined' } })
  expect(readOne([span('a', 1, tool('pay')), inner]).calls).toEqual([['pay', null, 'card declined', 'error']])
})

test('arguments that were not recorded are unknown, not empty', () => {
  expect(readOne([span('a', 1, tool('find'))]).calls[0][1]).toBeNull()
})

test('structured OTLP values are unwrapped', () => {
  const values = [
    { key: 'n', value: { intValue: '3' } },
    { key: 'tags', value: { arrayValue: { values: [{ boolValue: true }] } } },
  ]
  const given = { 'gen_ai.tool.call.arguments': { kvlistValue: { values } } }
  expect(readOne(otlp([span('a', 1, tool('find', given))])).calls[0][1]).toEqual({ n: 3, tags: [true] })
})

test("OpenInference's input is the arguments, even as Python prints them, and its parameters are not", () => {
  const attributes = {
    'openinference.span.kind': 'TOOL',
    'tool.name': 'find',
    'tool.parameters': '{"type":"object"}',
    'input.value': `{'q': "it's True", 'all': True, 'to': None, 'n': 'a\\nb'}`,
    'output.value': 'ok',
  }
  expect(readOne([span('a', 1, attributes)])).toMatchObject({
    format: 'otel-openinference',
    calls: [['find', { q: "it's True", all: true, to: null, n: 'a\nb' }, 'ok', 'success']],
  })
})

test.each([
  [
    'nested attributes',
    span('a', 1, { openinference: { span: { kind: 'TOOL' } }, tool: { name: 'find' }, input: { value: '{"q":1}' } }),
  ],
  [
    'a table of spans',
    { name: 'find', span_kind: 'TOOL', 'context.span_id': 'a', 'attributes.input.value': '{"q":1}' },
  ],
  ["the AI SDK's telemetry", span('ai.toolCall', 1, { 'ai.toolCall.name': 'find', 'ai.toolCall.args': '{"q":1}' })],
  [
    'Traceloop',
    span('find.tool', 1, { 'traceloop.span.kind': 'tool', 'traceloop.entity.input': '{"args":[],"kwargs":{"q":1}}' }),
  ],
  [
    'events',
    span('a', 1, tool('find'), { events: [{ name: 'gen_ai.tool.message', attributes: { content: '{"q":1}' } }] }),
  ],
])('reads %s', (_name, one) => {
  expect(readOne([one]).calls).toEqual([['find', { q: 1 }, null, 'success']])
})

test.each([
  [{ status: { code: 2 } }],
  [{ status: { code: 'STATUS_CODE_ERROR' } }],
  [{ status: { status_code: 'ERROR' } }],
  [{ attributes: tool('find', { 'error.type': 'Timeout' }) }],
])('%j is a failed call', (more) => {
  expect(readOne([span('a', 1, tool('find'), more)]).calls[0][3]).toBe('error')
})

test('unrelated traces are separate attempts, so that two halves do not make a pass', () => {
  const [a, b] = [span('a', 1, tool('find')), span('b', 2, tool('book'), { trace_id: 'u' })]
  const unrelated = span('GET', 3, { 'http.method': 'GET' }, { trace_id: 'v' })
  const setUp = span('c', 0, { 'gen_ai.operation.name': 'create_agent' }, { trace_id: 'w', parent_span_id: null })
  expect(readAll([setUp, a, b, unrelated]).map(({ calls }) => calls.length)).toEqual([1, 1])
  expect(names([a, b].map((one) => ({ ...one, attributes: { ...one.attributes, 'session.id': 's' } })))).toEqual([
    'find',
    'book',
  ])
  expect(names([a, b].map((one) => ({ ...one, parent_span_id: null })))).toEqual(['find', 'book'])
})

test("a live turn's traces are read as one: each call once, in order, and no part of a total", () => {
  const alone = (one) => ({ ...one, trace_id: one.span_id, parent_span_id: null })
  const withRequest = (one) => [alone(one), span('POST', 9, {}, { trace_id: one.span_id, parent_span_id: one.span_id })]
  const counted = { ...chats[0], attributes: { ...chats[0].attributes, 'gen_ai.usage.input_tokens': 10 } }
  const tools = [
    alone(span('a', 1, tool('find'))),
    withRequest(span('b', 2, tool('pay'))),
    alone(span('c', 3, tool('tell'))),
  ]
  const spans = [withRequest(counted), tools]
  expect(tracedTurn(spansIn(spans)).usage.input_tokens).toBe(10)
  const { moments, usage } = tracedTurn(spansIn([spans, withRequest(chats[1])]))
  expect(exchangeOf(moments).calls.map(({ tool_name }) => tool_name)).toEqual(['find', 'pay', 'tell'])
  expect(usage.input_tokens).toBeNull()
})

test.each([
  ['tool_calls', [], { trajectory: { forbidden: ['pay'] } }, 'not_recorded'],
  ['tool_use', [], { expected_tools: ['find'] }, 'not_recorded'],
  ['tool_calls', [], { max_tokens: 20 }, 'correct'],
  ['tool_calls', [span('run', 2, tool('find'))], { expected_tools: ['find'] }, 'correct'],
  ['stop', [], { expected_tools: ['find'] }, 'missing_tool'],
])('a trace without messages, whose model ends with %s: case %#', (reason, more, task, verdict) => {
  const usage = { 'gen_ai.usage.input_tokens': 10, 'gen_ai.usage.output_tokens': 5 }
  const chat = span('ask', 0, { 'gen_ai.operation.name': 'chat', 'gen_ai.response.finish_reasons': [reason], ...usage })
  expect(gradeWith(task, { turns: recordedTurns(readTranscripts([chat, ...more])[0], 1) }).verdict).toBe(verdict)
})

test.each([
  [{ 'http.method': 'POST' }, { trajectory: { forbidden: ['pay'] } }, 'not_recorded'],
  [{ 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.request.model': 'm' }, { max_steps: 2 }, 'not_recorded'],
  [{ 'openinference.span.kind': 'CHAIN' }, { expected_tools: [], trajectory: { order: 'strict' } }, 'not_recorded'],
  [{ 'gen_ai.operation.name': 'invoke_agent' }, { expected_tools: ['find'] }, 'missing_tool'],
  [{ 'gen_ai.operation.name': 'chat' }, { trajectory: { forbidden: ['pay'] } }, 'correct'],
  [{ 'ai.model.id': 'm' }, { trajectory: { forbidden: ['pay'] } }, 'correct'],
  [tool('find'), { trajectory: { forbidden: ['pay'] } }, 'correct'],
])('a trace of only %j is, for %j, %s', (attributes, task, verdict) => {
  const transcript = tracedTurn(spansIn([span('only', 0, attributes)]))
  const moments = [{ kind: 'user', text: 'q' }, ...transcript.moments]
  expect(gradeWith(task, { turns: recordedTurns({ ...transcript, moments }, 1) }).verdict).toBe(verdict)
})

test('spans that are their own ancestors do not hang it', () => {
  expect(
    names([span('a', 1, tool('x'), { parent_span_id: 'b' }), span('b', 2, tool('y'), { parent_span_id: 'a' })]),
  ).toEqual(['x', 'y'])
})
