import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Redis } from 'ioredis'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PATIENTLY, startWorker } from '../../support/api.ts'
import { unzip } from '../../support/bundle.ts'
import { cli, startCli } from '../../support/cli.ts'
import { project, ROOT } from '../../support/project.ts'
import { provider, says } from '../../support/provider.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { deadUrl, serve } from '../../support/server.ts'
import { freePort, startRedis } from '../../support/services.ts'

const outcomes = (lines) =>
  lines.map(({ task_id, variant, seed, verdict, first_failed_checkpoint }) => ({
    task_id,
    variant,
    seed,
    verdict,
    first_failed_checkpoint,
  }))

test('a local and a distributed run of one seed give the same verdicts on all three kinds of task', async () => {
  const redis = await startRedis()
  await startWorker(project(), redis, ['--concurrency', '2'])
  const work = project({
    'answers.json': [staticTask('colour', 'blue'), staticTask('prose', 'x', { expect: { contains: ['never'] } })],
  })
  const packs = [
    'answers.json',
    ...['browser-basics.yaml', 'travel-booking.yaml'].map((name) => join(ROOT, 'task-packs', name)),
  ]
  const run = async (...more) => {
    const chosen = [
      ...['colour', 'prose', 'checkout.basic.v1', 'cheapest-flight', 'ask-then-book'].flatMap((id) => ['--only', id]),
      ...['--variant', 'clean', '--variant', 'popup-overlay', '--variant', 'tool-error', '--seed', '7'],
    ]
    await cli(work, ['run', ...packs, '--target', 'builtin:popup-blind', '--output', 'out.jsonl', ...chosen, ...more])
    return outcomes(work.lines('out.jsonl'))
  }
  const local = await run()
  expect(new Set(local.map(({ verdict }) => verdict)).size).toBeGreaterThan(2)
  expect(await run('--redis', redis.url)).toEqual(local)
  expect(await cli(work, ['export', 'latest', '--output', 'run.checkride'])).toMatchObject({ code: 0 })
  expect(await cli(work, ['verify', 'run.checkride'])).toMatchObject({ code: 0 })
  const [{ evidence }] = JSON.parse((await cli(work, ['show', 'latest', 'checkout.basic.v1', '--json'])).stdout)
  const last = evidence.browser.events.findLast(({ type }) => type === 'snapshot').document
  expect(String(new Map(await unzip(work.path('run.checkride'))).get(`documents/${last}.txt`))).toContain(
    'Order confirmed',
  )
}, 180_000)

test("secrets travel by name, and the oracle's value not at all", async () => {
  const redis = await startRedis()
  const client = new Redis(redis.url)
  const monitor = await client.monitor()
  onTestFinished(() => [client, monitor].map((connection) => connection.disconnect()))
  const traffic = []
  monitor.on('monitor', (_time, args) => traffic.push(args.join(' ')))
  const agent = await serve(({ headers }) => `48151623, says ${headers.authorization} ${headers['x-key']}`)
  await startWorker(project(), redis, [], { SHARED_TOKEN: 'known-on-both-sides', WORKER_TOKEN: 'known-to-the-worker' })
  const headers = { Authorization: `Bearer \${SHARED_TOKEN}`, 'X-Key': `\${WORKER_TOKEN}` }
  const targets = {
    mine: { use: `\${AGENT_URL}`, headers },
    lacking: { use: agent.url, headers: { a: `\${LOCAL_TOKEN}` } },
  }
  const options = {
    args: ['--redis', redis.url],
    env: { SHARED_TOKEN: 'known-on-both-sides', LOCAL_TOKEN: 'known-only-here', AGENT_URL: agent.url },
    files: { 'checkride.yaml': { targets } },
  }
  const leak = { id: 'leak', question: 'Key?', expect: { not_contains: ['both-sides'] } }
  const ownLeak = { id: 'own', question: 'Key?', expect: { not_contains: ['the-worker'] } }
  const { verdicts, work } = await runTasks([staticTask('hidden', '31415926'), leak, ownLeak], 'mine', options)
  expect(verdicts).toEqual({ hidden: 'wrong_value', leak: 'text_mismatch', own: 'text_mismatch' })
  expect(agent.requests[0].headers).toMatchObject({
    authorization: 'Bearer known-on-both-sides',
    'x-key': 'known-to-the-worker',
  })
  expect(work.read('out.jsonl')).not.toContain('known-')

  expect(await runTasks([leak], 'lacking', options)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('LOCAL_TOKEN'),
  })
  expect(await runTasks([leak], `${agent.url}/?token=known-in-the-address`, options)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('only by name'),
  })
  await vi.waitUntil(() => traffic.join().includes('48151623'), PATIENTLY)
  expect(traffic.join('\n')).not.toMatch(/known-|31415926/)
})

test("a model runs on the worker's key, and its cost counts against the run's limit", async () => {
  const redis = await startRedis()
  const model = await provider([says('yes', { usage: { prompt_tokens: 1, completion_tokens: 1, cost: 1 } })])
  await startWorker(project(), redis, ['--concurrency', '1'], model.env)
  const args = ['--redis', redis.url, '--repeat', '4', '--max-cost', '2']
  const { summary } = await runTasks([staticTask('a', 'yes')], 'openrouter:small', { args })
  expect(summary).toMatchObject({ verdicts: { correct: 2, budget_exhausted: 2 }, cost_usd: 2 })
})

test('only a worker that allows it runs a command', async () => {
  const redis = await startRedis()
  await startWorker(project(), redis)
  const run = () => runTasks([staticTask('a', 'yes')], 'cmd:touch ran; echo yes', { args: ['--redis', redis.url] })
  const refused = await run()
  expect([refused.code, existsSync(refused.work.path('ran'))]).toEqual([2, false])
  expect(refused.stderr).toContain('--allow-commands')
  await startWorker(project(), redis, ['--allow-commands'])
  expect((await run()).verdicts).toEqual({ a: 'correct' })
})

test('an agent or a Redis that is not there is a set-up failure', async () => {
  const redis = await startRedis()
  await startWorker(project(), redis)
  const noAgent = await runTasks([staticTask('a', 'x')], await deadUrl(), {
    args: ['--redis', redis.url, '--repeat', '3'],
  })
  expect(noAgent).toMatchObject({ code: 2, attempts: [], stderr: expect.stringContaining('could not be reached') })
  const noRedis = await cli(project(), ['worker', '--redis', `redis://:a-password@127.0.0.1:${await freePort()}`])
  expect(noRedis).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error Redis at 127\.0\.0\.1:\d+ cannot be used/),
  })
  expect(noRedis.output).not.toContain('a-password')
})

test("Ctrl+C on a run ends the workers' calls, and on a worker lets its attempt finish", async () => {
  const redis = await startRedis()
  const held = []
  const agent = await serve((_, response) => void held.push(response))
  const worker = await startWorker(project(), redis)
  const work = project({ 'pack.json': [staticTask('a', 'yes')] })
  const run = startCli(work, ['run', 'pack.json', '--target', agent.url, '--redis', redis.url])
  await vi.waitUntil(() => held.length === 1, PATIENTLY)
  run.kill('SIGINT')
  expect((await run.done).code).toBe(130)
  await vi.waitUntil(() => held[0].destroyed, PATIENTLY)

  const resumed = startCli(work, ['resume', 'latest', '--redis', redis.url])
  await vi.waitUntil(() => held.length === 2, PATIENTLY)
  worker.kill('SIGINT')
  await vi.waitUntil(() => worker.seen.stdout.includes('Finishing'), PATIENTLY)
  held[1].end('yes')
  expect([(await resumed.done).code, (await worker.done).code]).toEqual([0, 0])
})

test("an outside agent reaches a worker's browser, and its tools at the address that the worker was given", async () => {
  const redis = await startRedis()
  await startWorker(project(), redis, [], { CHECKRIDE_TOOLS_HOST: 'localhost' })
  const agent = await serve(async ({ json: { context } }) => {
    if (context.tools) return (await fetch(`${context.tools.http_url}/ping`, { method: 'POST', body: '{}' })).text()
    const browser = await chromium.connectOverCDP(context.browser.cdp_url)
    await browser.contexts()[0].pages()[0].getByLabel('Password').fill('not-a-real-pw')
    return browser.close().then(() => 'done')
  })
  const site = await serve((_, response) =>
    response.setHeader('content-type', 'text/html').end('<label>Password <input type=password></label>'),
  )
  const checkpoints = [{ id: 'typed', find: { label: 'Password' }, value: 'not-a-real-pw' }]
  const tasks = [
    { id: 'tools', question: 'Ping.', expected_tools: ['ping'], tools: [{ name: 'ping', returns: 'pong' }] },
    {
      id: 'page',
      question: 'Type.',
      state: [
        {
          id: 'field',
          read: { method: 'page', script: "document.querySelector('input').value" },
          is: { $matches: 'a-real' },
        },
      ],
      browser: { url: site.url, reset: { command: 'echo reset >> resets' }, checkpoints },
    },
  ]
  const { verdicts, work } = await runTasks(tasks, agent.url, { args: ['--redis', redis.url] })
  expect(verdicts).toEqual({ tools: 'correct', page: 'correct' })
  expect(work.read('resets')).toBe('reset\n')
  expect(JSON.stringify(agent.requests)).toContain('"http_url":"http://localhost:')
})
