import { expect, test } from 'vitest'
import { runTasks, staticTask } from '../../support/run.ts'
import { deadUrl, serve } from '../../support/server.ts'

/** One task for each way of replying, all with the true value 1.10. */
async function repliedTo(replies, args = []) {
  const agent = await serve((request, response) => replies[request.json.context.task_id](response, request))
  const tasks = Object.keys(replies).map((id) => staticTask(id, '1.10', id === 'hangs' ? { timeout: 0.3 } : {}))
  return { agent, ...(await runTasks(tasks, agent.url, { args })) }
}

const asJson = (text) => (response) => response.writeHead(200, { 'content-type': 'application/json' }).end(text)
const named = (settings) => ({ files: { 'checkride.yaml': { targets: { mine: settings } } } })

test('a reply is plain text or JSON in any of the known shapes', async () => {
  const { summary, byTask } = await repliedTo({
    text: () => 'It is 1.10.',
    untyped: () => '{"answer": "1.10"}',
    output: () => ({ output: '1.10', trace: { cost_usd: 0.25 } }),
    final: () => ({ final_output: '1.10', error: null }),
    value: () => ({ answer: 'Perhaps 2.0', value: '1.10' }),
    digits: asJson('{"value": 1.10}'),
    string: asJson('"1.10"'),
    marked: asJson('\ufeff{"answer": "1.10"}'),
    blocks: () => ({
      answer: [
        { type: 'thinking', text: '2.0' },
        { type: 'text', text: '1.10' },
      ],
    }),
  })
  expect(summary.verdicts).toEqual({ correct: 9 })
  expect([byTask.output.cost_usd, byTask.text.cost_usd, summary.cost_usd]).toEqual([0.25, null, 0.25])
})

test('an agent that crashes, hangs or sends nonsense fails, and is asked only once', async () => {
  const { verdicts, byTask, agent, code } = await repliedTo({
    error: (response) => response.writeHead(500).end('1.10'),
    reported: () => ({ answer: '1.10', error: 'out of memory' }),
    reset: (response) => response.destroy(),
    broken: asJson('{"answer": "1.10"'),
    foreign: () => ({ result: '1.10' }),
    huge: () => `1.10${' '.repeat(9 * 1024 * 1024)}`,
    hangs: (response) => void response.write('1.10'),
    empty: () => '',
  })
  expect(verdicts).toEqual({
    error: 'agent_error',
    reported: 'agent_error',
    reset: 'agent_error',
    broken: 'agent_error',
    foreign: 'agent_error',
    huge: 'agent_error',
    hangs: 'agent_timeout',
    empty: 'no_answer',
  })
  expect(byTask.foreign.error).toContain('reply: {answer: PATH}')
  const asked = agent.requests.map(({ json }) => json.context.task_id)
  expect(new Set(asked).size).toBe(asked.length)
  expect(code).toBe(1)
})

test('a busy agent is tried again a few times, then counts as a provider error', async () => {
  const busy = (status) => (response) => response.writeHead(status, { 'retry-after': '0' }).end()
  const once = (first) => {
    let calls = 0
    return (response) => (calls++ === 0 ? first(response) : '1.10')
  }
  const { verdicts, agent } = await repliedTo({
    429: once(busy(429)),
    503: once(busy(503)),
    body: once(() => ({ error: { status: 429, retry_after: 0 } })),
    always: busy(429),
    tomorrow: (response) => response.writeHead(429, { 'retry-after': '86400' }).end(),
  })
  expect(verdicts).toEqual({
    429: 'correct',
    503: 'correct',
    body: 'correct',
    always: 'provider_error',
    tomorrow: 'provider_error',
  })
  expect(agent.requests.filter(({ json }) => json.context.task_id === 'always')).toHaveLength(4)
})

test.each([
  ['refuses the connection', deadUrl, 'start the agent'],
  ['answers 401', async () => (await serve((_, response) => response.writeHead(401).end())).url, 'key'],
  ['answers 402', async () => (await serve((_, response) => response.writeHead(402).end())).url, 'credit'],
])('a target that %s from the start is a set-up failure', async (_, address, fix) => {
  const { code, stderr, attempts } = await runTasks([staticTask('a', 'x'), staticTask('b', 'x')], await address())
  expect([code, attempts]).toEqual([2, []])
  expect(stderr).toContain(fix)
  expect(stderr).not.toMatch(/^\s+at /m)
})

test('a target that goes down during the run fails what is left', async () => {
  const agent = await serve((_, response) => response.end('x', agent.close))
  const tasks = ['a', 'b', 'c'].map((id) => staticTask(id, 'x'))
  const { verdicts, code } = await runTasks(tasks, agent.url, { args: ['--concurrency', '1'] })
  expect([verdicts.c, code]).toEqual(['agent_error', 1])
})

test('a named target fills its body in as values, and maps its reply', async () => {
  const agent = await serve(() => ({ value: 'unrelated', data: [{ text: 'no' }, { text: 'blue' }] }))
  const question = 'Say "blue",\n{{attempt_id}} $& ${HOME} \\'
  const { verdicts, byTask } = await runTasks(
    [staticTask('a', 'blue', { question, context: { user: { id: 7 } } })],
    'mine',
    {
      env: { AGENT_URL: agent.url },
      ...named({
        use: `\${AGENT_URL}/chat`,
        headers: { 'X-Team': `\${TEAM:-red}` },
        body: { input: [{ text: '{{question}}' }], who: '{{user}}', note: 'task {{task_id}}' },
        reply: { answer: 'data.-1.text' },
        cost_per_attempt: 0.5,
      }),
    },
  )
  expect(agent.requests[0]).toMatchObject({ path: '/chat', headers: { 'x-team': 'red' } })
  expect(agent.requests[0].json).toEqual({ input: [{ text: question }], who: { id: 7 }, note: 'task a' })
  expect(verdicts.a).toBe('correct')
  expect(byTask.a).toMatchObject({ target: 'mine', cost_usd: 0.5 })
})

test.each([
  {
    settings: { stream: { take: 'join' }, reply: { answer: 'delta' } },
    events:
      'data: {"delta":"Kö"}\r\n\r\n: ping\r\n\r\ndata: {"usage":1}\r\n\r\ndata: {"delta":"ln"}\r\n\r\ndata: [DONE]\r\n\r\n',
    verdict: 'correct',
  },
  {
    settings: { stream: { event: 'values', take: 'last' } },
    events:
      'event: values\ndata: {"answer":"Bonn"}\n\nevent: values\ndata: {"answer":"Köln"}\n\nevent: end\ndata: Bonn',
    verdict: 'correct',
  },
  {
    settings: { stream: { take: 'join' } },
    events: 'data: Köln\n\nevent: error\ndata: lost\n\n',
    verdict: 'agent_error',
  },
])('server-sent events with $settings.stream give $verdict', async ({ settings, events, verdict }) => {
  const agent = await serve(async (_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const byte of Buffer.from(events)) await new Promise((resolve) => response.write(Buffer.of(byte), resolve))
    return response.end()
  })
  const { verdicts } = await runTasks([staticTask('city', 'Köln')], 'mine', named({ use: agent.url, ...settings }))
  expect(verdicts.city).toBe(verdict)
})

test("attempts overlap up to --concurrency, and never past the target's own limit", async () => {
  let waiting = []
  let most = 0
  const agent = await serve(async () => {
    const turn = Promise.withResolvers()
    most = Math.max(most, waiting.push(turn))
    if (waiting.length === 3) {
      setTimeout(() => {
        for (const { resolve } of waiting) resolve('x')
        waiting = []
      }, 50)
    }
    return turn.promise
  })
  const { code } = await runTasks([staticTask('a', 'x')], 'mine', {
    args: ['--repeat', '9', '--concurrency', '8'],
    ...named({ use: agent.url, concurrency: 3 }),
  })
  expect([code, most]).toEqual([0, 3])
})
