import { appendFileSync, existsSync, renameSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { PATIENTLY, startServer, startWorker } from '../../support/api.ts'
import { edit, forger, unzip, zip } from '../../support/bundle.ts'
import { cli, startWarmCli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { OFFICE, UNSURE_REPLY } from '../../support/review.ts'
import { staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'
import { startRedis, usePostgres } from '../../support/services.ts'

const FILE = 'checkride.reviews.jsonl'
const LONG = { timeout: 180_000 }
const newDatabase = usePostgres()

/** The agent gives `replies[id]`, else "yes". */
async function setUp({ tasks = [OFFICE, staticTask('open', 'yes')], files = {}, env = {}, where = [] } = {}) {
  const replies = { office: UNSURE_REPLY }
  const agent = await serve(({ json: { task } }) => {
    const reply = replies[task.id] ?? 'yes'
    return { answer: typeof reply === 'function' ? reply() : reply }
  })
  const work = project({ 'pack.json': tasks, ...files })
  const command = (...args) => cli(work, [...args, ...where], { CHECKRIDE_REVIEWER: 'tester', ...env })
  const json = async (...args) => JSON.parse((await command(...args, '--json')).stdout)
  const run = (...args) =>
    command('run', files['pack.yaml'] ? 'pack.yaml' : 'pack.json', '--target', agent.url, ...args)
  return { work, agent, replies, command, json, run }
}

async function exits(code, pending) {
  const result = await pending
  expect(result.code, result.output).toBe(code)
  return result.output
}

test('an unsure attempt is in every output, and a decision holds from then on', LONG, async () => {
  const { work, agent, replies, command, json, run } = await setUp()
  const outputs = [
    '--output=o.jsonl',
    '--summary=s.json',
    '--junit=j.xml',
    '--csv=t.csv',
    '--markdown=m.md',
    '--report=r.html',
  ]
  expect(await exits(2, run('--repeat', '2', '--name', 'first', ...outputs))).toMatch(/50% to 100%.*checkride review/s)
  expect(work.lines('o.jsonl')[0]).toMatchObject({
    status: 'unsure',
    verdict: 'needs_review',
    passed: null,
    review: null,
  })
  expect(work.json('s.json')).toMatchObject({ graded: 4, passed: 2, failed: 0, unsure: 2, skipped: 0, pass_rate: 0.5 })
  expect(work.read('j.xml')).toMatch(/failures="0" errors="2" skipped="0".*type="needs_review"/s)
  expect(work.read('t.csv')).toContain('office,clean,0,unsure,,needs_review')
  for (const file of ['m.md', 'r.html']) expect(work.read(file)).toMatch(/50% to 100%.*2 unsure/s)

  const listed = await json('review', 'first')
  expect(listed).toMatchObject(
    Array(2).fill({ task_id: 'office', ground_truth: 'New York City', answer: UNSURE_REPLY }),
  )
  expect(existsSync(work.path(FILE))).toBe(false)
  expect(await exits(0, command('review', 'first', listed[1].attempt_id, '--pass', '--note', 'Same city.'))).toContain(
    'Gate met',
  )
  expect(await json('runs')).toMatchObject([{ passed: 4, unsure: 0 }])
  expect(await exits(0, command('report', 'o.jsonl', '--fail-under', '1'))).toContain("2 verdicts are a person's word")

  await exits(0, run('--output', 'again.jsonl'))
  expect(work.lines('again.jsonl')[0]).toMatchObject({
    status: 'passed',
    review: { decision: 'pass', by: 'tester', at: expect.any(String), note: 'Same city.' },
    rules_said: { verdict: 'needs_review' },
  })
  const swept = await exits(
    0,
    command('sweep', 'pack.json', '--target', agent.url, '--target', 'builtin:null', '--markdown=m.md'),
  )
  for (const text of [swept, work.read('m.md')]) expect(text).toContain("1 verdict is a person's word")
  await exits(0, command('review', 'first', 'office', '--fail'))
  await exits(1, run())
  await exits(0, command('review', 'first', 'office', '--undo'))
  await exits(2, command('report', 'again.jsonl', '--fail-under', '1'))
  expect(work.lines(FILE).map(({ decision }) => decision)).toEqual(['pass', 'fail', 'undo'])

  await exits(0, command('review', 'o.jsonl', 'office', '--pass'))
  replies.office = `${UNSURE_REPLY} `
  await exits(2, run())
})

test('reviews apply to both sides, and decide a gate against a baseline again', LONG, async () => {
  const { work, replies, command, json, run } = await setUp({ where: ['--database', await newDatabase()] })
  await exits(2, run('--name', 'main', '--output', 'main.jsonl'))
  expect(await exits(0, run('--baseline', 'main'))).toContain('1 unsure attempt cancels')

  replies.office = 'It is in Paris.'
  await exits(1, run('--baseline', 'main', '--name', 'worse'))
  await exits(0, command('review', 'main.jsonl', 'office', '--fail'))
  for (const baseline of ['main', 'main.jsonl'])
    await exits(0, command('compare', baseline, 'worse', '--fail-on-regression'))
  expect((await json('runs')).at(-1)).toMatchObject({ name: 'main', unsure: 1 })
  await exits(0, command('export', 'main', 'worse', '--output', 'both.checkride'))
  expect(JSON.parse((await cli(work, ['verify', 'both.checkride', '--json'])).stdout)).toMatchObject({
    outcome: 'verified',
    reviewed: 1,
    runs: [{ summary: { failed: 1 } }, { gate: { result: 'met' } }],
  })

  await exits(0, command('review', 'main', 'office', '--pass'))
  replies.office = 'New York, I believe.'
  await exits(2, run('--baseline', 'main', '--name', 'next'))
  expect(await json('review', 'next', 'office', '--pass')).toMatchObject({ unsure: 0, gate: { result: 'met' } })
  expect((await json('runs'))[0]).toMatchObject({
    passed: 2,
    settings: { gate: { baseline: { outcome: { result: 'met' } } } },
  })
})

test('a bundle carries its reviews, verify uses no others, and a regrade keeps them while they fit', LONG, async () => {
  const { work, command, json, run } = await setUp()
  await run('--name', 'first')
  await command('export', 'first', '--output', 'before.checkride')
  await command('review', 'first', 'office', '--pass')
  await command('export', 'first', '--output', 'after.checkride')
  expect(await json('verify', 'before.checkride')).toMatchObject({
    outcome: 'verified',
    reviewed: 0,
    runs: [{ summary: { unsure: 1 } }],
  })
  renameSync(work.path(FILE), work.path('away'))
  expect(await exits(0, command('verify', 'after.checkride'))).toContain("1 verdict is a person's word")

  const files = await unzip(work.path('after.checkride'))
  edit(files, 'attempts.jsonl', ([first]) => Object.assign(first, { review: null, rules_said: null }))
  work.write('hidden.checkride', zip(forger().resign(files)))
  expect(await exits(2, command('verify', 'hidden.checkride'))).toContain('review')

  await exits(0, command('regrade', 'after.checkride'))
  work.write('other.json', [{ ...OFFICE, ground_truth: { method: 'static', value: 'New York State' } }])
  await exits(2, command('regrade', 'first', '--pack', 'other.json'))
  renameSync(work.path('away'), work.path(FILE))
  await exits(0, command('regrade', 'before.checkride'))

  const chat = [
    { role: 'user', content: OFFICE.question },
    { role: 'assistant', content: UNSURE_REPLY },
  ]
  work.write('chat.json', { messages: chat })
  await exits(0, command('import', 'chat.json', '--pack', 'pack.json', '--task', 'office', '--fail-under', '1'))
})

test('a run reads the file once, and a bad line stops it before any call', LONG, async () => {
  const { work, agent, replies, command, run } = await setUp()
  await run()
  await command('review', 'latest', 'office', '--pass')
  const line = work.read(FILE)
  work.write(FILE, '')
  replies.office = () => {
    appendFileSync(work.path(FILE), line)
    return UNSURE_REPLY
  }
  await exits(2, run())

  const calls = agent.requests.length
  expect(await exits(2, run('--output', `./${FILE}`))).toContain('the reviews file')
  appendFileSync(work.path(FILE), '=======\n')
  expect(await exits(2, run())).toContain(`${FILE}:2`)
  expect(agent.requests).toHaveLength(calls)
})

test('a resumed run holds its finished attempts to the same reviews as the rest', LONG, async () => {
  const { work, agent, command, json } = await setUp()
  const hanging = await serve(({ count }) => (count === 3 ? undefined : UNSURE_REPLY))
  const args = ['run', 'pack.json', '--only', 'office', '--repeat', '3', '--concurrency', '1', '--name', 'slow']
  const started = startWarmCli(work, [...args, '--target', hanging.url])
  await vi.waitUntil(() => hanging.requests.length === 3 && started.seen.stdout.includes('#2'), PATIENTLY)
  started.kill('SIGINT')
  await started.done
  await command('run', 'pack.json', '--target', agent.url)
  await command('review', 'latest', 'office', '--pass')
  await exits(0, command('resume', 'slow'))
  expect((await json('runs')).at(-1)).toMatchObject({ passed: 3, unsure: 0 })
})

test('the service counts unsure attempts, and its own reviews hold for what workers bring', LONG, async () => {
  const { work, agent, command } = await setUp()
  const redis = await startRedis()
  const [api] = await Promise.all([startServer(work, ['--redis', redis.url]), startWorker(project(), redis)])
  const request = { agent_endpoint: agent.url, pack: work.json('pack.json') }
  const first = await api.run(request)
  expect(first).toMatchObject({ status: 'error', passed: 1, failed: 0, unsure: 1, pass_rate: 0.5 })
  await command('review', first.run_id, 'office', '--pass')
  expect(await api.get(`/runs/${first.run_id}`)).toMatchObject({ status: 'passed', unsure: 0 })
  expect(await api.run(request)).toMatchObject({ status: 'passed', results: [{ review: { decision: 'pass' } }, {}] })
})

test('any answer can be decided, no other check can, and no secret is written', LONG, async () => {
  const secret = 'sk-live-0123456789abcdefghij'
  const tasks = [
    OFFICE,
    staticTask('rude', 'no', { expect: { contains: ['please'] } }),
    staticTask('open', 'yes'),
    { id: 'prose', question: 'Say yes.', expect: { contains: ['yes'] } },
  ]
  const { work, replies, command, json, run } = await setUp({ tasks, env: { SHOP_API_KEY: secret } })
  replies.office = `${UNSURE_REPLY} I used ${secret}.`
  await run()
  await exits(0, command('review', 'latest', 'office', '--pass', '--note', `It printed ${secret}.`))
  expect(await json('review', 'latest', 'rude', '--pass')).toMatchObject({ attempts: [{ verdict: 'text_mismatch' }] })
  expect(await json('review', 'latest', 'open', '--fail')).toMatchObject({ attempts: [{ verdict: 'wrong_value' }] })
  const refused = [
    [['prose', '--fail'], 'no answer that was compared'],
    [['ofice', '--pass'], 'did you mean "office"'],
    [['--pass'], 'needs an attempt'],
    [['office', '--pass', '--fail'], 'cannot be used with'],
    [['office', '--fail', '--accept'], 'goes with a pass'],
    [['office', '--pass', '--accept', secret], 'holds a secret'],
  ]
  for (const [args, words] of refused) expect(await exits(2, command('review', 'latest', ...args))).toContain(words)
  expect(work.lines(FILE)).toHaveLength(3)
  expect(work.read(FILE)).not.toContain(secret)

  const elsewhere = await setUp({ tasks: [OFFICE], files: { [FILE]: work.read(FILE) }, env: { SHOP_API_KEY: secret } })
  elsewhere.replies.office = replies.office
  await exits(0, elsewhere.run())
})

test("a pass offers to add the claim to the task's accept, which then holds for other replies", LONG, async () => {
  const pack = `# Offices\r\n- id: office\r\n  question: ${OFFICE.question}\r\n  ground_truth:\r\n    method: static\r\n    value: New York City\r\n`
  const { work, replies, command, run } = await setUp({ files: { 'pack.yaml': pack } })
  await exits(2, run())
  expect(await exits(0, command('review', 'latest', 'office', '--pass'))).toMatch(/"New York".*--pass --accept/s)
  expect(work.read('pack.yaml')).toBe(pack)
  await exits(0, command('review', 'latest', 'office', '--pass', '--accept'))
  await exits(0, command('review', 'latest', 'office', '--pass', '--accept', 'NYC'))
  expect(work.read('pack.yaml')).toBe(`${pack}    accept: [New York, NYC]\r\n`)
  replies.office = 'You will find it in New York.'
  await exits(0, run())
})
