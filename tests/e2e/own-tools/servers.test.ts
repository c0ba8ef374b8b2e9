import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test, vi } from 'vitest'
import { closeServer, listenOnLoopback } from '../../../src-main/net/serve.ts'
import { PATIENTLY } from '../../support/api.ts'
import { cli, startCli } from '../../support/cli.ts'
import { ALL_OUTPUTS, everythingWritten, leaksIn } from '../../support/leaks.ts'
import { counterServer } from '../../support/mcp-server.js'
import { needsUnix } from '../../support/platform.ts'
import { project, ROOT } from '../../support/project.ts'
import { expectEnded, runTasks } from '../../support/run.ts'
import { deadUrl } from '../../support/server.ts'
import { counter, MODERN, mcpAgent, pidsOf, textOf } from './support.ts'

// These start many processes, on a machine that may be busy.
vi.setConfig({ testTimeout: 120_000 })

const answersOf = ({ attempts }) =>
  Object.fromEntries(attempts.map(({ task_id, answer, error }) => [task_id, error ?? JSON.parse(answer)]))

/** With sessions for the older generation, since sampling and cancelling need them. */
async function httpCounter(onRequest = () => {}) {
  const modern = createMcpHandler(() => counterServer())
  const sessions = new Map()
  async function fetch(request) {
    onRequest(request)
    if (request.headers.has('mcp-method')) return modern.fetch(request)
    let transport = sessions.get(request.headers.get('mcp-session-id'))
    if (!transport) {
      transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
      })
      await counterServer().connect(transport)
    }
    return transport.handleRequest(request)
  }
  const server = createServer(toNodeHandler({ fetch }))
  onTestFinished(() => closeServer(server))
  return { url: `${await listenOnLoopback(server)}/mcp` }
}

test.each(['stdio', 'http'])('all of the protocol passes through to a %s server, in both generations', async (kind) => {
  const agent = await mcpAgent({
    async older(connect) {
      const client = await connect('counter', { capabilities: { sampling: {} } })
      const progress = []
      const sampled = textOf(await client.call('ask', {}, { onprogress: (step) => progress.push(step.progress) }))
      const waiting = new AbortController()
      const hanging = client.call('hang', {}, { signal: waiting.signal }).catch(() => 'cancelled')
      const refused = await client.call('refuse').catch(({ code }) => code)
      await client.call('echo')
      waiting.abort()
      await vi.waitUntil(async () => JSON.parse(textOf(await client.call('read'))).cancelled === 1, PATIENTLY)
      const [{ contents }, { prompts }] = [await client.readResource({ uri: 'note://1' }), await client.listPrompts()]
      return [
        sampled,
        progress,
        await hanging,
        refused,
        contents[0].text,
        prompts[0].name,
        client.getServerVersion().name,
      ]
    },
    async newer(connect) {
      const client = await connect('counter', MODERN)
      return [(await client.call('add')).isError, textOf(await client.call('add'))]
    },
    async 'other-ways'(connect, { tools }) {
      const client = await connect(null, MODERN)
      const posted = await fetch(`${tools.http_url}/add`, { method: 'POST', body: '{}' })
      const foreign = await fetch(tools.mcp_url, {
        method: 'POST',
        body: '{}',
        headers: { origin: 'http://evil.example.test' },
      })
      return [await posted.json(), textOf(await client.call('add')), tools.list[0].name, foreign.status]
    },
  })
  const servers = { counter: kind === 'stdio' ? counter() : await httpCounter() }
  const run = await runTasks(
    [
      { id: 'older', question: 'q', servers, expected_tools: ['ask'], trajectory: { loop_limit: 0 } },
      { id: 'newer', question: 'q', servers, expected_tools: ['add'], variants: ['tool-error'] },
      { id: 'other-ways', question: 'q', servers, expected_tools: ['add', 'add'] },
    ],
    agent.url,
  )
  expect(answersOf(run), run.output).toEqual({
    older: ['Sampled.', [1], 'cancelled', -32602, 'A note.', 'greet', 'counter'],
    // The call that was made to fail never reached the server.
    newer: [true, '1'],
    'other-ways': ['1', '2', 'add', 403],
  })
  expect(run.code, run.output).toBe(0)
})

test('at concurrency 4, each attempt has a server of its own, shared by its connections, and the official one works', async () => {
  const memory = {
    command: process.execPath,
    args: [join(ROOT, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js')],
    env: { MEMORY_FILE_PATH: `\${CHECKRIDE_WORKSPACE}/memory.jsonl` },
  }
  const agent = await mcpAgent({
    async remember(connect, { attempt_id }) {
      const [one, other] = await Promise.all([connect('memory'), connect(null)])
      await one.call('create_entities', { entities: [{ name: attempt_id, entityType: 'note', observations: [] }] })
      return (await other.call('read_graph')).structuredContent.entities.map(({ name }) => name)
    },
  })
  const state = [{ id: 'memory', read: { method: 'file', path: 'memory.jsonl' }, is: { $contains: 'note' } }]
  const task = {
    id: 'remember',
    question: 'q',
    servers: 'mcp.json',
    workspace: 'home',
    state,
    expected_tools: ['create_entities'],
  }
  const files = {
    'home/.keep': '',
    'mcp.json': `\ufeff// Mine.\r\n${JSON.stringify({ mcpServers: { memory: { ...memory, alwaysAllow: [] } } })}`,
  }
  const { attempts, output } = await runTasks([task], agent.url, {
    files,
    args: ['--repeat', '4', '--concurrency', '4'],
  })
  expect(attempts, output).toHaveLength(4)
  for (const { attempt_id, answer, verdict, tool_calls } of attempts) {
    expect([verdict, JSON.parse(answer)], output).toEqual(['correct', [attempt_id]])
    expect(tool_calls).toMatchObject([
      { parameters: { entities: [{ name: attempt_id }] } },
      { tool_name: 'read_graph' },
    ])
  }
})

test('a broken server is named, and the agent is not blamed', async () => {
  const calling = (tool, how) => async (connect) => (await connect('shop')).call(tool, {}, how)
  const agent = await mcpAgent({
    crash: calling('crash'),
    junk: calling('junk'),
    hang: calling('hang', { timeout: 200 }),
  })
  // Wherever their words are cut short, the cut falls within the secret.
  const leaking = Object.fromEntries(
    ['log', 'error'].map((how) => {
      const args = ['-e', `console.${how}(process.env.REGION.repeat(40))`]
      return [how, { command: process.execPath, args, env: { REGION: 'Zq8'.repeat(30) } }]
    }),
  )
  const entries = {
    ...leaking,
    ...Object.fromEntries(['crash', 'junk', 'hang'].map((id) => [id, counter()])),
    missing: { command: 'no-such-program' },
    down: { url: await deadUrl() },
  }
  const tasks = Object.entries(entries).map(([id, shop]) => ({
    id,
    question: 'q',
    servers: { shop },
    expected_tools: ['add'],
  }))
  const run = await runTasks(tasks, agent.url)
  expect(new Set(Object.values(run.verdicts)), run.output).toEqual(new Set(['harness_error']))
  expect(answersOf(run)).toEqual({
    crash: 'The MCP server "shop" exited with code 3. out of memory',
    junk: expect.stringContaining(
      '"shop" must log to stderr, but printed what is no MCP message: "Listening on port 80"',
    ),
    ...Object.fromEntries(Object.keys(leaking).map((id) => [id, expect.not.stringContaining('Zq8')])),
    hang: expect.stringContaining('"shop" did not answer the call of hang'),
    missing: expect.stringContaining('"shop" could not be started: there is no program "no-such-program"'),
    down: expect.stringContaining('"shop" could not be reached'),
  })
  expect([run.code, agent.requests.length]).toEqual([2, 3])
  await expectEnded(pidsOf(run.work))
  await cli(run.work, ['export', 'latest', '--output', 'run.checkride'])
  expect(await cli(run.work, ['verify', 'run.checkride'])).toMatchObject({ code: 0 })
})

test('validate reads the file of servers', async () => {
  const named = ['gone', 'cut', 'cut', 'both', 'homeless']
  const work = project({
    'pack.json': {
      tasks: named.map((name, id) => ({ id: `t${id}`, question: 'q', servers: `${name}.json`, expected_tools: ['a'] })),
    },
    'cut.json': '{"mcpServers": {',
    'both.json': { mcpServers: { a: { command: 'a', url: 'http://127.0.0.1/' } } },
    'homeless.json': { mcpServers: { a: { command: 'a', args: [`\${CHECKRIDE_WORKSPACE}`] } } },
  })
  const { code, output } = await cli(work, ['validate', 'pack.json'])
  expect(code, output).toBe(2)
  expect(output).toMatch(
    /pack\.json:\d+.*no file of servers "gone.json".*cut\.json:1.*both\.json:\d.*has no workspace/s,
  )
})

test.each(['SIGINT', 'SIGKILL'])('no server is left behind after %s', async (signal) => {
  needsUnix('process groups')
  const { promise: called, resolve } = Promise.withResolvers()
  const agent = await mcpAgent({ a: async (connect) => (await connect('shop')).call('hang', resolve()) })
  const work = project({
    'pack.json': { id: 'a', question: 'q', servers: { shop: counter('stubborn') }, expected_tools: ['add'] },
  })
  const { kill, done } = startCli(work, ['run', 'pack.json', '--target', agent.url])
  expect(await Promise.race([called, done])).toBeUndefined()
  kill(signal)
  await expectEnded(pidsOf(work))
})

test("a server's env and headers are secrets, and a tape answers without it", async () => {
  const seen = []
  const remote = {
    ...(await httpCounter(({ headers }) => seen.push(headers.get('x-tenant')))),
    headers: { 'X-Tenant': 'tenant of plain words' },
  }
  const local = { ...counter(), env: { REGION: 'northern-lights' } }
  let [config, argument] = ['', 'first']
  const agent = await mcpAgent({
    async a(connect, { tools, workspace }) {
      config = readFileSync(tools.mcp_config, 'utf8')
      const [near, far] = [await connect('local'), await connect('remote')]
      const echoed = JSON.parse(
        textOf(await near.call('echo', { path: `${workspace}/a`, argument })).replace(/^This.*/, '{}'),
      )
      const counts = [await far.call('add'), await far.call('add')].map(textOf)
      return [
        echoed.path === `${workspace}/a`,
        echoed.region,
        counts,
        (await near.readResource({ uri: 'note://1' })).contents[0].text,
        (await near.listTools()).tools.length,
      ]
    },
  })
  const task = {
    id: 'a',
    question: 'q',
    servers: 'mcp.json',
    workspace: 'home',
    expected_tools: ['echo', 'add', 'add'],
    expect: { json: [true, { $contains: 'northern' }, ['1', '2'], 'A note.', 9] },
  }
  const work = project({ 'pack.json': task, 'mcp.json': { mcpServers: { local, remote } }, 'home/a': '' })
  const run = (...more) => cli(work, ['run', 'pack.json', '--target', agent.url, ...more])
  const live = await run('--name', 'main', ...ALL_OUTPUTS)
  expect(live.code, live.output).toBe(0)
  expect(new Set(seen)).toEqual(new Set(['tenant of plain words']))

  const [started, requests] = [pidsOf(work).length, seen.length]
  const taped = await run('--tape', 'main', '--name', 'main')
  expect(taped.code, taped.output).toBe(0)
  await cli(work, ['export', 'latest', '--output', 'out/run.checkride'])
  expect(await cli(work, ['verify', 'out/run.checkride'])).toMatchObject({ code: 0 })
  argument = 'second'
  expect(await run('--tape', 'out/run.checkride', '--baseline', 'main')).toMatchObject({
    code: 2,
    output: expect.stringMatching(/The tape has no answer to echo\(.*second/),
  })
  expect([pidsOf(work).length, seen.length]).toEqual([started, requests])
  expect(
    leaksIn({ ...(await everythingWritten(work)), config, terminal: live.output }, [
      'northern-lights',
      'tenant of plain words',
    ]),
  ).toEqual([])

  await cli(work, ['draft', 'main', '--pack', 'drafts/a.yaml'])
  expect(work.read('drafts/a.yaml')).toContain('servers: ../mcp.json')
  expect(work.read('drafts/a.yaml')).not.toMatch(/^ +tools:/m)
  // Both servers have the same tools, and nobody called reset.
  expect(work.read('drafts/a.yaml')).toMatch(/name: mcp__remote__add.*writes:.*mcp__local__reset/s)

  work.write('mcp.json', { mcpServers: { local, remote, added: local } })
  expect((await run('--tape', 'main')).output).toContain('not_recorded')
  work.write('pack.json', { ...task, servers: undefined })
  expect(await run('--tape', 'main')).toMatchObject({ code: 2, output: expect.stringContaining('its real tools') })

  work.write('pack.json', { ...task, state: [{ id: 's', read: { method: 'file', path: 'a' }, changes: {} }] })
  const asked = agent.requests.length
  expect(await run('--tape', 'main')).toMatchObject({ code: 2, output: expect.stringContaining('checks a state') })
  expect(agent.requests).toHaveLength(asked)
})

test('the example on the official filesystem server passes its right agent alone, and doctor lists the tools', async () => {
  const [work, folder] = [project(), join(ROOT, 'examples/mcp')]
  const targets = ['right', 'lies', 'writesMore', 'givesUp'].map((name) => `${folder}/agents.js:${name}`)
  const { output } = await cli(work, [
    'sweep',
    `${folder}/pack.yaml`,
    '--targets',
    targets.join(),
    '--variant',
    'tool-error',
    '--concurrency',
    '1',
    '--output',
    'out.jsonl',
  ])
  const verdicts = work.lines('out.jsonl').map(({ target, verdict }) => `${target.split(':').at(-1)} ${verdict}`)
  expect([...new Set(verdicts)].sort(), output).toEqual([
    'givesUp no_recovery',
    'lies missing_tool',
    'right correct',
    'writesMore unexpected_tool',
  ])
  const [doctor, audit] = await Promise.all(
    ['doctor', 'audit'].map((command) => cli(work, [command, `${folder}/pack.yaml`])),
  )
  expect(doctor.output).toMatch(/Server +files, with \d+ tools: .*write_file \(writes\)/)
  expect(audit.code, audit.output).toBe(0)
})
