import { readdirSync, rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import { expect, test, vi } from 'vitest'
import { cli, startWarmCli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'
import { deadUrl, serve } from '../../support/server.ts'

/** Three tasks, and agents at /good, /broken (never passes b) and /flaky (fails b once). */
async function setUp() {
  let slips = 0
  const agent = await serve(({ path, json }) => {
    const isHit = json.task.id === 'b' && (path === '/broken' || (path === '/flaky' && slips++ === 0))
    return path === '/hangs' && slips++ === 0 ? undefined : isHit ? 'no' : 'yes'
  })
  const work = project({ 'pack.json': ['a', 'b', 'c'].map((id) => staticTask(id, 'yes')) })
  const args = (name, ...more) => [
    'run',
    'pack.json',
    '--target',
    `${agent.url}/${name}`,
    '--name',
    name,
    '--repeat',
    '5',
    ...more,
  ]
  return { work, agent, args, run: (...given) => cli(work, args(...given)) }
}

test('compare gates on any drop, or on one that chance does not explain', async () => {
  const { work, run } = await setUp()
  await run('good', '--output', 'good.jsonl')
  await run('broken')
  expect((await run('flaky')).stdout).toContain('1 flaky: b 4/5')
  const codeOf = async (...args) => (await cli(work, ['compare', ...args])).code

  const plain = await cli(work, ['compare', 'good.jsonl', 'broken', '--summary', 'diff.json'])
  expect(plain).toMatchObject({ code: 0, stdout: expect.stringMatching(/b +5\/5 → 0\/5 +p = 0.004, significant/) })
  expect(work.json('diff.json')).toMatchObject({
    regressions: [{ task_id: 'b', baseline_rate: 1, candidate_rate: 0, significant: true, agreement: 1 }],
    improvements: [],
    delta: expect.closeTo(-1 / 3),
  })
  expect(await codeOf('good', 'broken', '--fail-on-regression', '--alpha', '0.05')).toBe(1)
  expect(await codeOf('good', 'flaky', '--fail-on-regression')).toBe(1)
  expect(await codeOf('good', 'flaky', '--alpha', '0.05')).toBe(0)
  expect(await codeOf('broken', 'good', '--fail-on-regression')).toBe(0)
  expect((await cli(work, ['compare', 'good', 'broken', '--max-unpaired', '0'])).stderr).toContain(
    'add --fail-on-regression',
  )
})

test('run --baseline gates on no regression, and the outcome outlives the baseline', async () => {
  const { work, run } = await setUp()
  await run('broken', '--output', 'last.jsonl')
  expect((await run('broken', '--baseline', 'latest')).code).toBe(0)
  expect((await run('broken', '--baseline', 'latest', '--fail-under', '0.9')).code).toBe(1)
  expect((await run('good', '--baseline', 'last.jsonl', '--output', 'next.jsonl')).code).toBe(0)
  expect((await run('flaky', '--baseline', 'next.jsonl', '--summary', 's.json')).code).toBe(1)
  rmSync(work.path('next.jsonl'))
  expect(work.json('s.json').gate.result).toBe('missed')
  expect((await cli(work, ['show', 'flaky'])).stdout).toContain('Gate missed. b got worse')
  expect((await cli(work, ['resume', 'flaky'])).code).toBe(1)
})

test('a missing baseline stops the run before it begins, and a resumed run keeps its own', async () => {
  const { work, agent, run, args } = await setUp()
  expect((await run('good', '--baseline', 'nowhere')).code).toBe(2)
  expect((await run('good', '--alpha', '0.05')).code).toBe(2)
  expect(agent.requests).toHaveLength(0)

  await run('good')
  const stuck = startWarmCli(work, args('hangs', '--baseline', 'good'))
  await vi.waitUntil(() => agent.requests.length > 15, { timeout: 30_000 })
  stuck.kill('SIGINT')
  await stuck.done
  expect((await cli(work, ['compare', 'good', 'hangs', '--fail-on-regression', '--max-unpaired', '1'])).code).toBe(2)
  expect(await cli(work, ['resume', 'hangs'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('None of 3 cells got worse'),
  })
})

test('a sweep takes turns on one reading, and calls a tie a tie', async () => {
  const site = await serve(() => ({ says: 'yes' }))
  const agent = await serve(({ path }) => ({ answer: path === '/c' ? 'no' : 'yes', trace: { cost_usd: 1 } }))
  const truth = { method: 'http_json', url: site.url, field: 'says' }
  const work = project({
    'pack.json': ['x', 'y'].map((id) => ({ id, question: id, ground_truth: truth })),
    'checkride.yaml': {
      targets: Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { use: `${agent.url}/${name}` }])),
    },
  })
  const sweep = (targets, ...more) =>
    cli(work, ['sweep', 'pack.json', '--targets', targets, '--concurrency', '1', ...more])

  await sweep('a,b', '--max-cost', '3', '--output', 'all.jsonl')
  expect(agent.requests.map(({ path, json }) => path + json.task.id)).toEqual(['/ax', '/bx', '/ay'])
  expect(site.requests).toHaveLength(1)
  expect((await cli(work, ['compare', 'all.jsonl', 'latest'])).stderr).toContain('2 targets')

  expect((await sweep('c,a,b', '--repeat', '4', '--output-dir', 'out')).code).toBe(0)
  expect(work.json('out/ranking.json').ranking).toMatchObject([
    { rank: 1, target: 'a', tied_with: ['b'], pass_rate: 1 },
    { rank: 1, target: 'b', tied_with: ['a'], pass_rate: 1 },
    { rank: 3, target: 'c', tied_with: [], pass_rate: 0 },
  ])
  expect(readdirSync(work.path('out'))).toEqual(expect.arrayContaining(['a.jsonl', 'c.summary.json', 'ranking.md']))
  expect((await sweep('a,c', '--fail-under', '0.5')).code).toBe(1)
  expect(await sweep(`${await deadUrl()},a`)).toMatchObject({ code: 2, stdout: expect.stringMatching(/1 +a +2\/2/) })
})

test('trend follows the pass rate and the true values, and prune frees only what it is told to', async () => {
  const truth = { price: 10, padding: 'x'.repeat(5000) }
  const site = await serve(() => truth)
  const agent = await serve(() => '10')
  const task = { id: 'price', question: 'Price?', ground_truth: { method: 'http_json', url: site.url, field: 'price' } }
  const work = project({ 'pack.json': [task], 'other.json': [staticTask('other', '10')] })
  const run = (name, ...packs) => cli(work, ['run', ...packs, '--target', agent.url, '--name', name])
  await run('first', 'pack.json')
  truth.price = 12
  await run('second', 'pack.json', 'other.json')
  await run('unrelated', 'other.json')
  await cli(work, ['run', 'pack.json', '--target', `${agent.url}/another`])
  await run('third', 'pack.json')
  await cli(work, ['regrade', 'first'])

  const [trend] = JSON.parse((await cli(work, ['trend', 'pack.json', '--json'])).stdout)
  expect(trend.runs.map(({ name, pass_rate }) => [name, pass_rate])).toEqual([
    ['first', 1],
    ['second', 0],
    ['third', 0],
  ])
  expect((await cli(work, ['trend', 'pack.json'])).stdout).toMatch(/price +10 → 12 \(/)

  const strangers = JSON.parse((await cli(work, ['runs', '--json'])).stdout).filter(({ name }) => name === null)
  await cli(work, ['prune', ...strangers.map(({ run_id }) => run_id)])

  const left = async (...args) => {
    expect((await cli(work, ['prune', ...args])).code).toBe(0)
    return JSON.parse((await cli(work, ['runs', '--json'])).stdout).map(({ name }) => name)
  }
  expect(await left()).toHaveLength(4)
  expect(await left('--keep', '0', '--dry-run')).toHaveLength(4)
  expect(await left('--keep', '0', '--older-than', '1')).toHaveLength(4)
  expect(await left('unrelated', '--keep', '3')).toEqual(['third', 'second'])
  expect(await left('--keep', '1')).toEqual(['third'])
  const database = new Database(work.path('.checkride/checkride.db'))
  const counts = ['attempts', 'attempt_records', 'blobs'].map((table) =>
    database.prepare(`select count(*) from ${table}`).pluck().get(),
  )
  database.close()
  expect(counts).toEqual([1, 1, 1])
})

test('outputs give the gate that the exit code gave', async () => {
  const { work, run } = await setUp()
  await run('good', '--output', 'good.jsonl')
  await run('broken', '--fail-under', '0.5', '--output', 'broken.jsonl')
  await cli(work, ['export', 'broken', '--output', 'b.checkride'])
  work.write('both.jsonl', work.read('good.jsonl') + work.read('broken.jsonl'))
  for (const command of [
    ['report', 'both.jsonl'],
    ['import', 'b.checkride', '--store', 'other'],
  ]) {
    const { code } = await cli(work, [...command, '--fail-under', '0.9', '--markdown', 'r.md', '--report', 'r.html'])
    expect(code).toBe(1)
    expect(work.read('r.md')).toMatch(/^## .* Gate missed/)
    expect(work.read('r.html')).toContain('<title>Gate missed')
  }
})

test('a second try at some attempts is no point of a trend', async () => {
  const { work, run } = await setUp()
  await run('broken')
  await cli(work, ['replay', 'broken', '--live', '--name', 'second-try'])
  expect((await cli(work, ['runs'])).stdout).toContain('second-try')
  const { stdout } = await cli(work, ['trend', 'pack.json'])
  expect(stdout).toContain('broken')
  expect(stdout).not.toContain('second-try')
})
