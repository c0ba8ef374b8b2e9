import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startServer } from '../../support/api.ts'
import { cli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const IDS = [...'abcdefghij']
const tasksWith = (changes = {}) => IDS.map((id) => staticTask(id, 'yes', changes[id]))

/** Ten tasks, a baseline "main" that passes them all, and an agent that fails those named in its address. */
async function setUp() {
  const agent = await serve(({ path, json }, response) => {
    const [failing = '', busy = '', cost = 0.1] = path.slice(1).split('-')
    if (busy.includes(json.task.id)) return response.writeHead(429, { 'retry-after': '9999' }).end()
    return { answer: failing.includes(json.task.id) ? 'no' : 'yes', trace: { cost_usd: Number(cost) } }
  })
  const work = project({ 'pack.json': tasksWith() })
  const run = (path, ...more) => cli(work, ['run', 'pack.json', '--target', `${agent.url}/${path}`, ...more])
  expect((await run('', '--name', 'main', '--output', 'main.jsonl')).code).toBe(0)
  agent.requests.length = 0
  const codeOf = async (...args) => (await cli(work, args)).code
  return { work, agent, run, codeOf }
}

test('a name keeps meaning its last good run, until a drop is accepted', async () => {
  const { work, run, codeOf } = await setUp()
  const gated = ['--name', 'main', '--baseline', 'main']
  expect(await run('ab', ...gated)).toMatchObject({ code: 1, stdout: expect.stringContaining('without --baseline') })
  expect((await run('ab', ...gated)).code).toBe(1)
  await codeOf('prune', '--keep', '1')
  expect((await run('ab', '--baseline', 'latest')).code).toBe(1)
  expect(await codeOf('compare', 'main', 'latest', '--fail-on-regression')).toBe(1)

  // Nor does a run that left tasks out, one that could not judge them all, or a regrade take its place.
  await run('ab', '--name', 'main', '--only', 'a')
  await run('ab-c', '--name', 'main')
  await run('ab')
  await cli(work, ['regrade', 'latest', '--name', 'main'])
  expect((await run('a', '--baseline', 'main')).code).toBe(1)

  await run('ab', '--name', 'main')
  expect((await run('ab', ...gated)).code).toBe(0)
})

test('a regrade of a run that got worse does not take the place of an imported baseline', async () => {
  const { work, run, codeOf } = await setUp()
  await codeOf('export', 'main', '--output', 'main.zip')
  const store = ['--store', work.path('other')]
  await codeOf('import', 'main.zip', ...store)
  await run('ab', '--name', 'main', '--baseline', 'main', ...store)
  await codeOf('regrade', 'latest', '--name', 'main', ...store)
  expect((await run('ab', '--baseline', 'main', ...store)).code).toBe(1)
})

test('a drop is accepted under a filter or with skips allowed, and a run that is passed over is named', async () => {
  const { work, run } = await setUp()
  work.write('pack.json', tasksWith({ j: { ci_safe: false } }))
  const [accept, gated] = [
    ['--name', 'main'],
    ['--name', 'main', '--baseline', 'main'],
  ]
  await run('a', ...accept, '--ci')
  expect((await run('a', ...gated, '--ci')).code).toBe(0)
  expect(await run('a', ...gated)).toMatchObject({ code: 1, stdout: expect.stringMatching(/passed over.*left out/s) })
  await run('a', '--ci')
  expect((await cli(work, ['compare', 'main', 'latest', '--fail-on-regression'])).code).toBe(0)

  const lenient = ['--max-skipped', '0.2']
  await run('ab-c', ...accept)
  expect(await run('ab-c', ...gated, ...lenient)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/passed over.*could not judge/s),
  })
  expect((await cli(work, ['compare', 'main', 'latest'])).stdout).toMatch(/passed over.*could not judge/s)
  await run('ab-c', ...accept, ...lenient)
  expect((await run('ab-c', ...gated, ...lenient)).code).toBe(0)
})

test("a run is no baseline for its own regrades, and a sweep's file must have every target", async () => {
  const { work, agent, codeOf } = await setUp()
  await cli(work, ['regrade', 'main', '--name', 'once', '--output', 'once.jsonl'])
  await cli(work, ['regrade', 'once', '--name', 'twice', '--output', 'twice.jsonl'])
  for (const pair of ['main.jsonl once.jsonl', 'main twice', 'once twice', 'once.jsonl twice', 'main twice.jsonl'])
    expect([pair, await codeOf('compare', ...pair.split(' '), '--fail-on-regression')]).toEqual([pair, 2])

  await cli(work, ['sweep', 'pack.json', '--targets', `${agent.url},${agent.url}/abc`, '--output', 'all.jsonl'])
  work.write('cut.jsonl', work.read('all.jsonl').split('\n').slice(0, 10).join('\n'))
  expect(await codeOf('report', 'all.jsonl', '--fail-under', '0.5')).toBe(0)
  expect(await cli(work, ['report', 'cut.jsonl', '--fail-under', '1'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cut short'),
  })
})

test('changed checks grade the baseline again, and a changed question is gated on its own', async () => {
  const { work, run, codeOf } = await setUp()
  const stricter = { expect: { contains: ['because'] } }
  work.write('pack.json', tasksWith({ a: stricter, b: stricter, c: stricter }))
  expect(await run('', '--baseline', 'main', '--name', 'strict')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('3 cells of the baseline were graded again'),
  })
  expect(await codeOf('export', 'main', 'strict', '--output', 'both.checkride')).toBe(0)
  expect(await codeOf('verify', 'both.checkride')).toBe(0)
  // A results file has no evidence to grade again.
  expect((await run('', '--baseline', 'main.jsonl')).code).toBe(1)

  work.write('pack.json', tasksWith({ a: { question: 'Reworded?' }, b: { question: 'Reworded?' } }))
  expect((await run('ab', '--baseline', 'main', '--markdown', 'r.md')).code).toBe(1)
  expect(work.read('r.md')).toMatch(/2 new or changed cells failed.*Pass rate: \*\*80%/s)
  expect((await run('', '--baseline', 'main')).code).toBe(0)
})

test('tasks that a filter leaves out are not gone, and those that are deleted are', async () => {
  const { work, run, codeOf } = await setUp()
  work.write(
    'pack.json',
    tasksWith({ a: { labels: ['smoke'] }, b: { ci_safe: false }, c: { ci_safe: false }, d: { ci_safe: false } }),
  )
  expect((await run('', '--baseline', 'main', '--only', 'e')).code).toBe(0)
  expect((await run('', '--baseline', 'main', '--label', 'smoke', '--output', 'smoke.jsonl')).code).toBe(0)
  expect(await codeOf('compare', 'main.jsonl', 'smoke.jsonl', '--fail-on-regression')).toBe(0)
  expect((await run('', '--baseline', 'main', '--ci')).code).toBe(0)
  work.write('pack.json', tasksWith().slice(1))
  expect((await run('', '--baseline', 'main', '--ci')).stdout).toMatch(/Gate met.*is gone: a\./s)
})

test('a comparison that cannot be decided calls no agent', async () => {
  const { work, agent, run } = await setUp()
  const lines = work.lines('main.jsonl')
  const write = (file, rows) => work.write(file, rows.map((row) => JSON.stringify(row)).join('\n'))
  write('short.jsonl', lines.slice(0, 3))
  write(
    'gap.jsonl',
    lines.toSpliced(4, 1).map(({ planned, ...older }) => older),
  )
  write(
    'free.jsonl',
    lines.map((row) => ({ ...row, cost_usd: null })),
  )
  write(
    'other.jsonl',
    lines.map((row) => ({ ...row, task_id: `other-${row.task_id}` })),
  )
  for (const [args, words] of [
    [['short.jsonl'], 'Only 3 of the 10 attempts'],
    [['gap.jsonl'], 'Only 9 of the 10 attempts'],
    [['other.jsonl', '--dry-run'], 'are gone'],
    [['free.jsonl', '--max-cost-increase', '10%'], 'has no cost'],
    [['main', '--only', 'a', '--alpha', '0.05'], 'too small'],
  ]) {
    expect(await run('', '--baseline', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) })
  }
  expect(agent.requests).toEqual([])
  expect((await cli(work, ['report', 'short.jsonl', '--fail-under', '1'])).code).toBe(2)
  expect((await cli(work, ['compare', 'main.jsonl', 'main', '--fail-on-regression'])).stdout).toContain('the same run')
})

test('critical, quarantine and cost count in runs, files, regrades and JUnit', async () => {
  const { work, run, codeOf } = await setUp()
  work.write('pack.json', tasksWith({ a: { critical: true }, b: { quarantine: 'The supplier is down.' } }))
  const { code, stdout } = await run('b', '--baseline', 'main.jsonl', '--output', 'out.jsonl', '--junit', 'j.xml')
  expect([code, stdout]).toEqual([0, expect.stringMatching(/9 of 10 passed.*b \(The supplier is down\.\)/s)])
  expect(work.lines('out.jsonl').slice(0, 2)).toMatchObject([
    { critical: true, quarantine: null, planned: 10, task_hash: work.lines('main.jsonl')[0].task_hash },
    { critical: false, quarantine: 'The supplier is down.', status: 'failed' },
  ])
  expect(work.read('j.xml')).toContain('failures="0" errors="0" skipped="1"')

  expect((await run('a', '--fail-under', '0.5', '--output', 'out.jsonl')).code).toBe(1)
  expect(await codeOf('report', 'out.jsonl', '--fail-under', '0.5')).toBe(1)
  work.write('pack.json', tasksWith({ a: { quarantine: 'Being mended.' } }))
  expect(await codeOf('regrade', 'latest', '--pack', 'pack.json')).toBe(0)

  expect((await run('--0.2', '--baseline', 'main', '--max-cost-increase', '0.5')).code).toBe(1)
  expect(await codeOf('compare', 'main', 'latest', '--max-cost-increase', '100%')).toBe(0)
})

test("a stranger's bundle passes no gate, whichever way it comes in, and --key trusts nobody else", async () => {
  const { work, run, agent } = await setUp()
  await cli(work, ['export', 'main', '--output', 'theirs.checkride'])
  await cli(work, ['keys', 'export', '--output', 'theirs.pem'])
  const me = { CHECKRIDE_HOME: work.path('me'), CHECKRIDE_STORE: work.path('mine') }
  const codeOf = async (...args) => (await cli(work, args, me)).code
  const again = ['run', 'pack.json', '--target', agent.url, '--baseline']
  expect(await codeOf('import', 'theirs.checkride')).toBe(0)
  await run('', '--output', 'now.jsonl')
  for (const args of [
    ['report', 'theirs.checkride', '--fail-under', '1'],
    ['compare', 'now.jsonl', 'theirs.checkride', '--fail-on-regression'],
    [...again, 'theirs.checkride'],
    ['report', 'main', '--fail-under', '1'],
    ['resume', 'main'],
    ['regrade', 'main'],
    ['report', 'latest', '--fail-under', '1'],
  ]) {
    expect([args, await codeOf(...args), await codeOf(...args, '--key', 'theirs.pem')]).toEqual([args, 2, 0])
  }
  await codeOf('keys', 'export', '--output', 'mine.pem')
  expect((await cli(work, ['verify', 'theirs.checkride', '--key', 'mine.pem'])).code).toBe(1)
})

test('the service gates on a baseline by the same rules, and opens no file for a caller', async () => {
  const { work, agent } = await setUp()
  const api = await startServer(work)
  const request = (path, more) => ({
    agent_endpoint: `${agent.url}/${path}`,
    pack: tasksWith(),
    baseline: 'main',
    ...more,
  })
  expect(await api.run(request('a'))).toMatchObject({
    status: 'failed',
    detail: expect.stringContaining('a got worse'),
  })
  expect(await api.run(request('-ab'))).toMatchObject({
    status: 'error',
    detail: expect.stringContaining('could not be judged'),
  })
  expect(await api.run(request('--0.2', { max_cost_increase: 0.5 }))).toMatchObject({ status: 'failed' })
  expect((await api.get('/compare?baseline=main&candidate=latest&max_cost_increase=1')).gate.result).toBe('met')
  expect(existsSync(work.path('main.jsonl'))).toBe(true)
  expect((await api.send('POST', '/runs', request('', { baseline: 'main.jsonl' }))).body.detail).toContain('no run')
})
