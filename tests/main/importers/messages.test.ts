import { describe, expect, test } from 'vitest'
import { answered, called, readAll, readOne, said, user } from './support.ts'

const [Q, A, ARGS, RESULT] = ['Is it raining in Oslo?', 'No, it is dry.', { city: 'Oslo' }, { rain: false }]
const [args, result] = [JSON.stringify(ARGS), JSON.stringify(RESULT)]
const text = (value) => ({ type: 'text', text: value })

const chat = [user(Q), called(['c1', 'weather', ARGS]), answered('c1', result), said(A)]
const toolUse = { type: 'tool_use', id: 'c1', name: 'weather', input: ARGS }
const items = [
  { type: 'reasoning', summary: [] },
  { type: 'web_search_call', id: 'ws1', status: 'completed' },
  { type: 'function_call', id: 'fc1', call_id: 'c1', name: 'weather', arguments: args },
  { type: 'function_call_output', call_id: 'c1', output: [{ type: 'input_text', text: result }] },
  { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: A }] },
]
const lcCall = { id: 'c1', name: 'weather', args: ARGS }
const lc = [
  ['human', 'HumanMessage', { content: Q }],
  [
    'ai',
    'AIMessage',
    { content: [toolUse], tool_calls: [lcCall], additional_kwargs: { tool_calls: chat[1].tool_calls } },
  ],
  ['tool', 'ToolMessage', { content: result, tool_call_id: 'c1' }],
  ['ai', 'AIMessageChunk', { content: A }],
]
const flat = lc.map(([type, , fields]) => ({ type, ...fields }))
const ids = { toolCallId: 'c1', toolName: 'weather' }
const v4 = [
  { type: 'tool-call', ...ids, args: ARGS },
  { type: 'tool-result', ...ids, result: RESULT },
]
const v5 = [
  { type: 'tool-call', ...ids, input: ARGS },
  { type: 'tool-result', ...ids, output: { type: 'json', value: RESULT } },
]
const model = ([made, got]) => [said([made]), { role: 'tool', content: [got] }, said([text(A)])]
const ui = (part) => [
  { role: 'user', parts: [text(Q)] },
  { role: 'assistant', parts: [text('Let me look.'), part, { type: 'step-start' }, text(A)] },
]
const invocation = { state: 'result', ...ids, args: ARGS, result: RESULT }

const SPELLINGS = {
  'openai-chat': {
    'a list': chat,
    'a request with its tools': { messages: chat, tools: [{ type: 'function', function: { name: 'unused' } }] },
    'a request and its response': {
      request: { messages: chat.slice(0, 3) },
      response: { choices: [{ message: chat[3] }, { message: said('Other.') }] },
    },
    'a history that already has the response': { messages: chat, response: { choices: [{ message: chat[3] }] } },
    'an output that repeats its input': { inputs: { messages: chat.slice(0, 3) }, outputs: { messages: chat } },
    function_call: [
      user(Q),
      { ...said(null), function_call: { name: 'weather', arguments: args } },
      { role: 'function', name: 'weather', content: result },
      said(A),
    ],
  },
  'openai-responses': {
    items: [user(Q), ...items],
    'a response': { object: 'response', input: Q, output: items },
    'the JavaScript Agents SDK': {
      history: [
        user(Q),
        { type: 'function_call', callId: 'c1', name: 'weather', arguments: args },
        { type: 'function_call_result', callId: 'c1', output: text(result) },
        items[4],
      ],
    },
    'an MCP call': [
      user(Q),
      { type: 'mcp_list_tools', tools: [{ name: 'unused' }] },
      { type: 'mcp_call', id: 'm', name: 'weather', arguments: args, output: result, error: null },
      items[4],
    ],
  },
  anthropic: {
    blocks: [
      user(Q),
      said([{ type: 'thinking', thinking: 'Hm.' }, toolUse]),
      user([{ type: 'tool_result', tool_use_id: 'c1', content: [text(result)] }]),
      said([text('No, '), text('it is dry.')]),
    ],
    'a server tool': [
      user(Q),
      {
        type: 'message',
        ...said([
          { ...toolUse, type: 'server_tool_use' },
          { type: 'web_search_tool_result', tool_use_id: 'c1', content: RESULT },
          text(A),
        ]),
      },
    ],
    'the lines of a session': [
      { type: 'summary' },
      ...[user(Q), said([toolUse]), user([{ type: 'tool_result', tool_use_id: 'c1', content: result }]), said(A)].map(
        (message) => ({ type: message.role, message }),
      ),
    ],
  },
  langchain: {
    model_dump: { messages: flat },
    dumpd: lc.map(([, name, kwargs]) => ({
      lc: 1,
      type: 'constructor',
      id: ['langchain', 'schema', 'messages', name],
      kwargs,
    })),
    messages_to_dict: lc.map(([type, , data]) => ({ type, data })),
    "a graph's state": { values: { messages: [['user', Q], ...flat.slice(1)] } },
    "a graph's updates": flat.map((message) => ({ node: { messages: [message] } })),
    'raw calls only': flat.map(({ tool_calls, ...message }) => (tool_calls ? { ...message, content: '' } : message)),
    'an executor': { input: Q, output: A, intermediate_steps: [[{ tool: 'weather', tool_input: ARGS }, result]] },
  },
  'vercel-ai': {
    'version 4 messages': [user(Q), ...model(v4)],
    'version 5 messages': [user(Q), ...model(v5)],
    'version 4 steps': {
      prompt: Q,
      steps: [
        { text: '', toolCalls: [v4[0]], toolResults: [v4[1]] },
        { text: A, toolCalls: [] },
      ],
      response: { messages: model(v4) },
    },
    'version 5 steps': {
      messages: [user(Q)],
      steps: [{ content: v5, toolCalls: [v5[0]], response: { messages: model(v5) } }, { content: [text(A)] }],
    },
    'UI parts': ui({ type: 'tool-weather', toolCallId: 'c1', state: 'output-available', input: ARGS, output: RESULT }),
    'a dynamic tool': ui({ type: 'dynamic-tool', ...ids, state: 'output-available', input: ARGS, output: RESULT }),
    'invocations in two places': ui({ type: 'tool-invocation', toolInvocation: invocation }).map((one, index) => ({
      ...one,
      toolInvocations: index ? [invocation] : [],
    })),
    'invocations alone': [user(Q), { ...said(A), toolInvocations: [invocation] }],
  },
  gemini: {
    parts: {
      contents: [
        ['user', { text: Q }],
        ['model', { functionCall: { name: 'weather', args: ARGS } }],
        ['user', { functionResponse: { name: 'weather', response: RESULT } }],
        ['model', { text: A }],
      ].map(([role, part]) => ({ role, parts: [part] })),
    },
  },
  bedrock: {
    blocks: [
      user([{ text: Q }]),
      said([{ toolUse: { toolUseId: 'c1', name: 'weather', input: ARGS } }]),
      user([{ toolResult: { toolUseId: 'c1', content: [{ json: RESULT }] } }]),
      said([{ text: A }]),
    ],
  },
}

describe.each(Object.entries(SPELLINGS))('%s', (format, spellings) => {
  test.each(Object.entries(spellings))('%s', (_name, document) => {
    expect(readOne(document)).toEqual({ format, question: Q, answer: A, calls: [['weather', ARGS, RESULT, 'success']] })
  })
})

test('a result goes to the latest call with its id, and parallel results come in any order', () => {
  const messages = [
    called(['x', 'a']),
    called(['x', 'b'], ['y', 'c']),
    answered('y', 'C'),
    answered('x', 'B'),
    called(['x', 'b']),
    answered('x', 'again'),
  ]
  expect(readOne(messages).calls.map(([name, , response]) => [name, response])).toEqual([
    ['a', null],
    ['b', 'B'],
    ['c', 'C'],
    ['b', 'again'],
  ])
})

test('parallel calls that share an id get their results in order', () => {
  const messages = [
    called(['0', 'ping', { n: 1 }], ['0', 'ping', { n: 2 }]),
    answered('0', 'one'),
    answered('0', 'two'),
  ]
  expect(readOne(messages).calls.map(([, , response]) => response)).toEqual(['one', 'two'])
})

test('arguments that are not JSON stay text, and empty ones are none', () => {
  expect(readOne([called(['1', 'a', '{"city": "Os'], ['2', 'b', ''])]).calls.map(([, given]) => given)).toEqual([
    '{"city": "Os',
    {},
  ])
})

test.each([
  ['error', [called(['1', 'a']), answered('1', 'Error: no seat')]],
  ['error', [called(['1', 'a']), answered('1', '{"error": "no seat"}')]],
  ['error', [called(['1', 'a']), answered('1', '{"status": "error", "message": "no seat"}')]],
  ['error', [called(['1', 'a']), answered('1', '{"success": false, "message": "no seat"}')]],
  ['success', [called(['1', 'a']), answered('1', '{"job": 7, "status": "error"}')]],
  ['success', [called(['1', 'a']), answered('1', 'Error rate is 2%')]],
  ['success', [called(['1', 'a']), answered('1', '{"error": null, "seats": 2}')]],
  ['error', [said([toolUse]), user([{ type: 'tool_result', tool_use_id: 'c1', content: 'no', is_error: true }])]],
  [
    'success',
    [
      said([toolUse]),
      user([{ type: 'tool_result', tool_use_id: 'c1', content: 'Error: in the log', is_error: false }]),
    ],
  ],
  ['error', [flat[1], { ...flat[2], status: 'error' }]],
  ['error', [{ type: 'ai', content: '', invalid_tool_calls: [{ id: '1', name: 'a', args: '{', error: 'bad' }] }]],
  ['error', model([v5[0], { ...v5[1], output: { type: 'error-text', value: 'no' } }])],
  ['error', { steps: [{ content: [v5[0], { type: 'tool-error', ...ids, error: 'no' }] }] }],
  ['error', ui({ type: 'tool-weather', toolCallId: 'c1', state: 'output-denied', input: ARGS })],
])('a call has the status %s in case %#', (status, document) => {
  expect(readOne(document).calls.map((call) => call[3])).toEqual([status])
})

test('what was said before the last call is no answer', () => {
  expect(readOne([user(Q), said([text('It is probably dry.'), toolUse])]).answer).toBeNull()
})

test('a list of records is a conversation each, and none is dropped silently', () => {
  expect(readAll([{ messages: chat }, { traj: [user('Hi'), said('Hello')] }]).map(({ calls }) => calls.length)).toEqual(
    [1, 0],
  )
  expect(readAll([chat, chat])).toHaveLength(2)
  expect(() => readAll([{ messages: chat }, { error: 'crashed' }])).toThrow('record 2 holds no messages')
})

test('a message with an unusual role keeps its calls', () => {
  const messages = [user(Q), { ...chat[1], role: 'planner' }, { ...chat[2], role: 'ipython' }]
  expect(readOne(messages).calls).toEqual([['weather', ARGS, RESULT, 'success']])
})

test('a call with no name is refused', () => {
  expect(() => readAll([{ role: 'assistant', tool_calls: [{ id: '1', function: {} }] }])).toThrow('no name')
})

test.each([[{}], [[]], [[1, 2]], [{ name: 'pack', tasks: [{ id: 'a', question: 'b' }] }], [null], ['text']])(
  '%j is no transcript',
  (document) => {
    expect(readAll(document)).toEqual([])
  },
)

test.each([
  [{ type: 'tool_call', name: 'wipe', args: { all: true } }],
  [{ type: 'tool_call', function: { name: 'wipe', arguments: '{"all":true}' } }],
  [
    {
      type: 'hosted_tool_call',
      name: 'mcp_call',
      providerData: { type: 'mcp_call', name: 'wipe', arguments: '{"all":true}' },
    },
  ],
  [{ role: 'assistant', parts: [{ type: 'text', text: 'x' }], tool_calls: [{ name: 'wipe', args: { all: true } }] }],
  [{ role: 'model', parts: [{ text: 'x' }], tool_calls: [{ name: 'wipe', args: { all: true } }] }],
  [{ tool_calls: [{ name: 'wipe', args: { all: true } }] }],
])('the call in %j is not lost', (message) => {
  expect(readOne([user(Q), message, said('Done.')]).calls).toEqual([['wipe', { all: true }, null, 'success']])
})

test.each([
  ['17', { input: [user(Q)], output: '17' }],
  ['No, 17', { messages: [user(Q), said('42'), user('Sure?')], output: 'No, 17' }],
  ['42', { messages: [user(Q), said('42')], output: 'saved' }],
  [null, { messages: [user(Q)], result: 'success' }],
])('the answer is %j in %j', (answer, record) => {
  expect(readOne(record).answer).toBe(answer)
})
