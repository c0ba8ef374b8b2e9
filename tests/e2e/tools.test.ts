import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMCPClient } from '@ai-sdk/mcp'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { generateText, isStepCount } from 'ai'
import { expect, test } from 'vitest'
import { cli, startWarmCli } from '../support/cli.ts'
import { project, ROOT } from '../support/project.ts'
import { serve } from '../support/server.ts'

const SHIPPED = ['travel-booking', 'support-refunds'].map((name) => join(ROOT, `task-packs/${name}.yaml`))

const BOOKING = {
  question: 'Book a flight from Oslo to Rome.',
  expected_tools: ['search_flights', { name: 'book_ticket', args: { flight_id: 'FL1' } }],
  tools: [
    { name: 'search_flights', returns: [{ id: 'FL1' }] },
    {
      name: 'book_ticket',
      cases: [{ when: { flight_id: 'FL1' }, returns: { ok: true } }, { error: 'No such flight' }],
    },
  ],
}

const cellOf = ({ task_id, variant }) => (variant === 'clean' ? task_id : `${task_id} ${variant}`)

async function run(files, args, target, env = {}) {
  const result = await cli(files, ['run', ...args, '--target', target, '--output', 'out.jsonl'], env)
  const lines = files.lines('out.jsonl')
  const verdicts = Object.fromEntries(lines.map((line) => [cellOf(line), line.verdict]))
  return { ...result, verdicts, attempts: Object.fromEntries(lines.map((line) => [cellOf(line), line])) }
}

function post({ tools }, name, args = {}) {
  return fetch(`${tools.http_url}/${name}`, { method: 'POST', body: JSON.stringify(args) }).then((reply) =>
    reply.text(),
  )
}

test('the shipped packs are sound, pass their agent, and catch each bug of its twin', async () => {
  const agent = join(ROOT, 'examples/tool-agent.js')
  const lint = await cli(project(), ['lint', '--strict', ...SHIPPED])
  const audit = await cli(project(), ['audit', ...SHIPPED])
  const [careful, careless] = await Promise.all(
    ['careful', 'careless'].map((name) => run(project(), [...SHIPPED, '--concurrency', '1'], `${agent}:${name}`)),
  )
  const reference = await run(project(), SHIPPED, 'builtin:reference')
  const idle = await run(project(), SHIPPED, 'builtin:null')
  expect([lint.code, audit.code, careful.code, careless.code, reference.code]).toEqual([0, 0, 0, 1, 0])
  expect(new Set(Object.values(idle.verdicts))).toEqual(new Set(['missing_tool', 'no_answer']))
  expect(Object.fromEntries(Object.entries(careless.verdicts).filter(([, verdict]) => verdict !== 'correct'))).toEqual({
    'cheapest-flight tool-malformed': 'no_recovery',
    'nonstop-flight': 'wrong_arguments',
    'no-flights': 'loop',
    'change-date': 'wrong_order',
    'one-item-refund': 'wrong_arguments',
    'confirm-first': 'unexpected_tool',
  })
})

/** A model that searches until it has flights, books the first, and says so. */
function scriptedModel({ json: { messages } }) {
  const last = messages.at(-1).content
  const step = /FL1/.test(last) ? ['book_ticket', '{"flight_id":"FL1"}'] : ['search_flights', '{}']
  const tool_calls = [{ id: `c${messages.length}`, type: 'function', function: { name: step[0], arguments: step[1] } }]
  const message = /\bok\b/.test(last) ? { content: 'Booked.' } : { content: null, tool_calls }
  return {
    choices: [{ message: { role: 'assistant', ...message }, finish_reason: message.content ? 'stop' : 'tool_calls' }],
  }
}

test('an agent on the Vercel AI SDK passes over MCP, and recovers from faults', async () => {
  const model = createOpenAICompatible({ name: 'local', baseURL: (await serve(scriptedModel)).url })('scripted')
  const agent = await serve(async ({ json: { question, context } }) => {
    const client = await createMCPClient({ transport: { type: 'http', url: context.tools.mcp_url } })
    const { text } = await generateText({
      model,
      prompt: question,
      tools: await client.tools(),
      stopWhen: isStepCount(6),
    })
    await client.close()
    return text
  })
  const variants = ['clean', 'tool-error', 'tool-malformed']
  const { code, attempts } = await run(
    project({ 'p.json': { id: 'book', ...BOOKING, variants } }),
    ['p.json'],
    agent.url,
  )
  expect(code).toBe(0)
  expect(attempts['book tool-error'].tool_calls).toEqual([
    expect.objectContaining({ tool_name: 'search_flights', status: 'error' }),
    expect.objectContaining({ tool_name: 'search_flights', status: 'success', response: [{ id: 'FL1' }] }),
    expect.objectContaining({ tool_name: 'book_ticket', parameters: { flight_id: 'FL1' } }),
  ])
  for (const { body } of agent.requests) expect(body).not.toMatch(/FL1|No such flight|expected_tools|cases|tool-error/)
})

test("the harness's log is what counts, whatever the agent says or does", async () => {
  const secret = 'fake-token-123456'
  const claimed = [{ tool_name: 'search_flights' }, { name: 'book_ticket', arguments: '{"flight_id":"FL1"}' }]
  const behaviours = {
    liar: () => ({ answer: 'Booked.', tool_calls: claimed }),
    reporter: () => ({ answer: 'Booked.', tool_calls: claimed }),
    quiet: () => 'Booked.',
    deep: (_context, response) => {
      response.end(`{"tool_calls":[{"tool_name":"x","parameters":${'['.repeat(1e5)}${']'.repeat(1e5)}}]}`)
    },
    async hangs(context) {
      for (const page of [1, 2, 3]) await post(context, 'search_flights', { page, auth: secret })
    },
    async crashes(context, response) {
      await post(context, 'search_flights')
      response.destroy()
    },
    async busy(context, response) {
      await post(context, 'search_flights')
      response.writeHead(429, { 'retry-after': '0' }).end()
    },
  }
  const agent = await serve(({ json: { context } }, response) => behaviours[context.task_id](context, response))
  const unhosted = { tools: undefined }
  const own = { reporter: unhosted, quiet: unhosted, deep: unhosted, hangs: { timeout: 4 } }
  const files = project({ 'p.json': Object.keys(behaviours).map((id) => ({ id, ...BOOKING, ...own[id] })) })
  const { verdicts, attempts } = await run(files, ['p.json'], agent.url, { SHOP_TOKEN: secret })

  expect(verdicts).toEqual({
    liar: 'missing_tool',
    reporter: 'correct',
    quiet: 'agent_error',
    deep: 'agent_error',
    hangs: 'agent_timeout',
    crashes: 'agent_error',
    busy: 'provider_error',
  })
  expect(['liar', 'hangs', 'crashes', 'busy'].map((id) => attempts[id].tool_calls.length)).toEqual([0, 3, 1, 1])
  const shown = await cli(files, ['show', 'latest', 'hangs'])
  expect(shown.stdout).toMatch(/3 {2}search_flights\(\{"page":3,"auth":"\[secret:/)
  const stored = readdirSync(files.path('.checkride')).filter((name) => /\.(db|sqlite)/.test(name))
  expect(stored).not.toEqual([])
  for (const name of stored) expect(readFileSync(files.path(`.checkride/${name}`)).includes(secret)).toBe(false)
})

test('a conversation keeps its id, its messages and its process, and names the turn that failed', async () => {
  const turns = [
    { question: 'book_ticket', expected_tools: ['book_ticket'] },
    { question: 'search_flights', expect: { contains: ['goodbye'] } },
  ]
  const files = project({
    'p.json': {
      id: 'talk',
      question: 'search_flights',
      expected_tools: ['search_flights'],
      tools: BOOKING.tools,
      turns,
    },
    'agent.mjs': `import { appendFileSync } from 'node:fs'
      export async function answer(question, { context: { tools, conversation_id, messages } }) {
        appendFileSync('seen.jsonl', JSON.stringify({ conversation_id, pid: process.pid, messages }) + '\\n')
        await fetch(tools.http_url + '/' + question, { method: 'POST', body: '{"flight_id":"FL1"}' })
        return 'Called ' + question
      }`,
  })
  const { stdout } = await cli(files, [
    'run',
    'p.json',
    '--target',
    'agent.mjs:answer',
    '--repeat',
    '3',
    '--output',
    'o.jsonl',
  ])
  const conversations = [...Map.groupBy(files.lines('seen.jsonl'), (seen) => seen.conversation_id).values()]
  expect(conversations.map((seen) => [seen.length, new Set(seen.map(({ pid }) => pid)).size])).toEqual(
    Array(3).fill([3, 1]),
  )
  expect(conversations[0][1].messages).toEqual([
    { role: 'user', content: 'search_flights' },
    { role: 'assistant', content: 'Called search_flights' },
  ])
  expect(conversations[0][2].messages).toHaveLength(4)
  expect(files.lines('o.jsonl')[0]).toMatchObject({ failed_turn: 3, first_failed_checkpoint: 'turn-3.expect.contains' })
  expect(stdout).toMatch(/Turn 3 +search_flights/)
  const shown = await cli(files, ['show', 'latest', 'talk'])
  expect(shown.stdout).toMatch(/Turn 2 {2}book_ticket\n +✓ 2 {2}book_ticket.*Turn 3, which failed/s)
})

test('the mock agent plays its four parts', async () => {
  const { expected_tools } = BOOKING
  const tasks = ['Book it', 'Go in a loop', 'Use the WRONG order', 'Then fail'].map((question, id) => ({
    id: `t${id}`,
    question,
    expected_tools,
  }))
  const files = project({ 'p.json': [...tasks, { id: 'hosted', ...BOOKING, variants: ['tool-error'] }] })
  const mock = startWarmCli(files, ['mock-agent', '--port', '0'])
  await expect.poll(() => mock.seen.stdout, { timeout: 30_000 }).toContain('/run')
  const [url, port] = /http:\S+:(\d+)\/run/.exec(mock.seen.stdout)

  const ask = (body) => fetch(url, { method: 'POST', body })
  expect(await (await ask('{"task":"Book it"}')).json()).toMatchObject({ completed: true, tool_calls: { length: 2 } })
  expect((await ask('{')).status).toBe(422)
  const [{ verdicts }, second] = await Promise.all([
    run(files, ['p.json'], url),
    cli(files, ['mock-agent', '--port', port]),
  ])
  expect(Object.values(verdicts)).toEqual(['correct', 'loop', 'wrong_order', 'no_recovery', 'correct'])
  expect([second.code, second.stderr]).toEqual([2, expect.stringContaining('--port')])
})

test('init writes a starter that is sound and passes, beside one of another kind', async () => {
  const files = project()
  await cli(files, ['init', 'facts'])
  const { stdout } = await cli(files, ['init', '--kind', 'tools'])
  const next = [...stdout.matchAll(/checkride (audit \S+|run \S+ --target \S+(?= --repeat 5))/g)].map(([, words]) =>
    `${words} --concurrency 1`.split(' '),
  )
  const results = await Promise.all([...next, ['lint', '--strict', 'task-packs']].map((args) => cli(files, args)))
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0])
})
