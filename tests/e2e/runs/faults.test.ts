import { execFile } from 'node:child_process'
import { chmodSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { cli, isolatedEnv, startCli } from '../../support/cli.ts'
import { project, ROOT } from '../../support/project.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=512' }
const MB = 2 ** 20

/** Runs the command line through a shell line that sets it limits. */
function limited(work, prefix, args) {
  const command = [`${prefix} "$@"`, 'sh', process.execPath, join(ROOT, 'bin/checkride.js'), ...args]
  return new Promise((resolve) => {
    execFile('sh', ['-c', ...command], { cwd: work.folder, env: isolatedEnv(work.folder) }, (error, _, stderr) =>
      resolve({ code: error?.code ?? 0, stderr }),
    )
  })
}

function soundRows(work, query) {
  const database = new Database(work.path('.checkride/checkride.db'))
  try {
    expect([database.pragma('integrity_check', { simple: true }), database.pragma('foreign_key_check')]).toEqual([
      'ok',
      [],
    ])
    return database.prepare(query).all()
  } finally {
    database.close()
  }
}

test('killed ten times at random moments, a run still ends with every attempt once and the right totals', async () => {
  const moments = await fc.sample(fc.record({ requests: fc.integer({ min: 1, max: 40 }), ms: fc.nat(30) }), {
    seed: 9,
    numRuns: 10,
  })
  let onRequest = () => {}
  const agent = await serve(async ({ json }) => {
    await onRequest()
    return { answer: json.task.id === 'right' ? 'yes' : 'no', trace: { cost_usd: 0.25 } }
  })
  const work = project({ 'pack.json': [staticTask('right', 'yes'), staticTask('wrong', 'yes')] })
  const reported = []
  for (const [index, { requests, ms }] of moments.entries()) {
    const run = startCli(
      work,
      index === 0 ? ['run', 'pack.json', '--target', agent.url, '--repeat', '350'] : ['resume', 'latest'],
    )
    let seen = 0
    onRequest = () => {
      if (++seen === requests) setTimeout(() => run.kill('SIGKILL'), ms)
      // However late the signal comes, the run must not get to its end first.
      return seen > 60 ? run.done : undefined
    }
    reported.push(...((await run.done).stdout.match(/^(PASS|FAIL) \w+( #\d+)?/gm) ?? []))
  }
  onRequest = () => {}
  const last = await cli(work, ['resume', 'latest', '--summary', 'summary.json'])
  reported.push(...last.stdout.split('\n\n')[0].match(/^(PASS|FAIL) \w+( #\d+)?/gm))

  const totals = { attempts: 700, passed: 350, failed: 350, cost_usd: 175 }
  expect(work.json('summary.json')).toMatchObject(totals)
  expect(soundRows(work, 'select * from runs')).toMatchObject([{ ...totals, status: 'finished' }])
  expect(
    soundRows(work, 'select distinct task_id, repeat from attempts join attempt_records using (run_id, position)'),
  ).toHaveLength(700)
  expect(new Set(reported).size).toBe(reported.length)
}, 180_000)

test.skipIf(process.platform === 'win32')(
  'when files can grow no more, the error says so and nothing is lost',
  async () => {
    const agent = await serve(() => `yes${'.'.repeat(20_000)}`)
    const work = project({
      'pack.json': [{ id: 'a', question: 'Well?', expect: { contains: ['yes'] } }],
      'out.jsonl': 'earlier',
    })
    const small = 'ulimit -f 2000; exec'
    const stopped = await limited(work, small, ['run', 'pack.json', '--target', agent.url, '--repeat', '150'])
    expect(stopped).toEqual({
      code: 2,
      stderr: expect.stringMatching(/^error .*checkride\.db: the disk .*\n {2}Fix: .*space/),
    })
    expect((await cli(work, ['resume', 'latest'])).code).toBe(0)
    expect(soundRows(work, 'select position from attempts')).toHaveLength(150)

    expect(await limited(work, small, ['report', 'latest', '--output', 'out.jsonl'])).toEqual({
      code: 2,
      stderr: expect.stringContaining('cannot be written'),
    })
    expect([work.read('out.jsonl'), readdirSync(work.folder).filter((name) => name.startsWith('out.'))]).toEqual([
      'earlier',
      ['out.jsonl'],
    ])
  },
)

test.skipIf(process.platform === 'win32')(
  'in a read-only folder, the error comes before the agent is called',
  async () => {
    const agent = await serve(() => 'yes')
    const work = project({ 'pack.json': [staticTask('a', 'yes')], 'locked/.keep': '' })
    chmodSync(work.path('locked'), 0o555)
    const obeying = process.getuid() === 0 ? 'exec setpriv --bounding-set=-dac_override' : 'exec'
    for (const place of [
      ['--store', 'locked/results'],
      ['--output', 'locked/out.jsonl'],
    ]) {
      const refused = await limited(work, obeying, ['run', 'pack.json', '--target', agent.url, ...place])
      expect(refused).toEqual({ code: 2, stderr: expect.stringMatching(/^error .*locked.*cannot be written/) })
    }
    chmodSync(work.path('locked'), 0o755)
    expect(agent.requests).toEqual([])
  },
)

function endlessly(response, write) {
  const timer = setInterval(write, 5)
  response.on('close', () => clearInterval(timer))
}

const BOMB = Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(20 * MB, 32))))
const asJson = { 'content-type': 'application/json' }

/** Each would mean {"answer": "7"}, if it were whole. */
const MISBEHAVIOURS = {
  hangs: () => {},
  drips: (response) => endlessly(response.writeHead(200, asJson), () => response.write(' ')),
  floods: (response) =>
    endlessly(
      response.writeHead(200, asJson),
      () => response.writableNeedDrain || response.write(Buffer.alloc(MB, 32)),
    ),
  resets: (response) =>
    void response.writeHead(200, asJson).write('{"answer": "7"}', () => response.socket.resetAndDestroy()),
  circles: (response, path) => response.writeHead(307, { location: path }).end(),
  bomb: (response) => response.writeHead(200, { ...asJson, 'content-encoding': 'gzip' }).end(BOMB),
  'bad-gzip': (response) => response.writeHead(200, { ...asJson, 'content-encoding': 'gzip' }).end('{"answer": "7"}'),
  'bad-json': (response) => response.writeHead(200, asJson).end('{"answer": "7"'),
  nested: (response) =>
    response.writeHead(200, asJson).end(`{"answer": ${'['.repeat(200_000)}7${']'.repeat(200_000)}}`),
  busy: (response) => response.writeHead(429, { 'retry-after': '0' }).end(),
}

test('agents and oracles that misbehave get the right verdicts, in bounded time and memory', async () => {
  const server = await serve(({ path }, response) => MISBEHAVIOURS[path.slice(1)](response, path))
  const sound = await serve(({ json }, response) =>
    response.end(json.task.id === 'bad-utf8' ? Buffer.from('It is 7 \xff\xfe.', 'latin1') : '7'),
  )
  const names = Object.keys(MISBEHAVIOURS)
  const patience = (id) => ({ answer_type: 'number', timeout: id === 'hangs' || id === 'drips' ? 1 : 50 })
  const options = { args: ['--concurrency', '16'], env: SMALL_HEAP }
  const reading = (id) => ({
    id,
    question: 'How many?',
    ...patience(id),
    ground_truth: { method: 'http_json', url: `${server.url}/${id}`, field: 'answer' },
  })
  const [agents, oracles] = await Promise.all([
    runTasks(
      names.map((id) => staticTask(id, '7', patience(id))),
      `${server.url}/{{task_id}}`,
      options,
    ),
    runTasks([...names.map(reading), staticTask('bad-utf8', '7', patience())], sound.url, options),
  ])
  const all = (verdict) => Object.fromEntries(names.map((name) => [name, verdict]))
  expect(agents.verdicts).toEqual({
    ...all('agent_error'),
    hangs: 'agent_timeout',
    drips: 'agent_timeout',
    busy: 'provider_error',
  })
  expect(oracles.verdicts).toEqual({ ...all('oracle_failed'), 'bad-utf8': 'correct' })
})

const laughs = [
  'a: &l0 [x, x, x, x, x, x, x, x, x]',
  ...Array.from({ length: 12 }, (_, n) => `l${n}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`),
]

test.each([
  ['an alias bomb', () => `id: a\nquestion: Q\ncontext:\n  ${laughs.join('\n  ')}`, /alias/i],
  ['deep nesting', () => `id: a\nquestion: Q\ncontext: ${'['.repeat(500_000)}`, /64/],
  ['over 64 MB', () => `# ${'x'.repeat(65 * MB)}`, /64 MB/],
])('a pack with %s is refused under a small heap', async (_, text, words) => {
  const { code, stderr } = await cli(project({ 'pack.yaml': text() }), ['validate', 'pack.yaml'], SMALL_HEAP)
  expect([code, stderr]).toEqual([2, expect.stringMatching(words)])
})
