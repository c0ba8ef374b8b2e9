import { existsSync } from 'node:fs'
import { load } from 'cheerio'
import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { deadUrl, serve } from '../../support/server.ts'

const MARKUP = '</td><b id="x">3<4</b> ]]> \u001b[2J\u0000'

async function mixedRun() {
  const agent = await serve(({ json }, response) => {
    const id = json.context.task_id
    if (id === 'crash') return response.writeHead(500).end('broken')
    return { right: 'It is 20.', wrong: 'It is 25.', markup: MARKUP }[id]
  })
  const number = { answer_type: 'number' }
  const dead = { method: 'http_json', url: await deadUrl(), field: 'n' }
  const tasks = [
    staticTask('right', '20', number),
    staticTask('wrong', '20', number),
    staticTask('markup', 'plain'),
    staticTask('crash', '20', number),
    { id: 'dead', question: 'Anyone?', ground_truth: dead },
  ]
  const args = ['--runs-per-task', '2', '--junit', 'junit.xml', '--name', 'nightly', '--meta', 'model=small']
  return runTasks(tasks, agent.url, { args })
}

test('a run prints expected against observed, and writes its lines, summary and JUnit', async () => {
  const { stdout, attempts, summary, work, code } = await mixedRun()
  expect(code).toBe(1)
  expect(stdout).toMatch(/Expected +20\n +Observed +25/)
  expect(stdout).not.toMatch(/\p{Cc}(?<!\n)/u)

  expect(attempts.map(({ task_id, repeat }) => `${task_id} ${repeat}`).slice(0, 3)).toEqual([
    'right 0',
    'right 1',
    'wrong 0',
  ])
  expect(attempts[2]).toMatchObject({
    run_id: summary.run_id,
    task_hash: expect.stringMatching(/^[0-9a-f]{64}$/),
    variant: 'clean',
    status: 'failed',
    passed: false,
    verdict: 'wrong_value',
    first_failed_checkpoint: 'value',
    failed_step: null,
    answer: 'It is 25.',
    claim: '25',
    ground_truth: '20',
    citation_supported: null,
    diagnosis: null,
    tool_calls: null,
    cost_usd: null,
    error: null,
  })
  expect(attempts[4].answer).toBe(MARKUP)
  expect(summary).toMatchObject({
    format: 1,
    attempts: 10,
    passed: 2,
    failed: 6,
    skipped: 2,
    pass_rate: 0.25,
    pass_k: { 1: 0.25, 2: 0.25 },
    meta: { model: 'small' },
  })

  const $ = load(work.read('junit.xml'), { xml: true })
  expect($('testsuite').attr()).toMatchObject({ tests: '10', failures: '4', errors: '2', skipped: '2' })
  expect(new Set($('testcase').map((_, element) => element.attribs.name)).size).toBe(10)
  expect($('testcase[name=markup] failure').text()).toContain('</td><b id="x">3<4</b>')
  expect($('#x')).toHaveLength(0)
})

test('runs, show and report find a run by id, prefix, name, "latest" or its results file', async () => {
  const { work, summary } = await mixedRun()
  const id = summary.run_id
  expect((await cli(work, ['runs'])).stdout).toMatch(new RegExp(`${id}.*nightly`))
  for (const reference of [id, id.slice(0, 6), 'nightly', 'latest', 'out.jsonl']) {
    const shown = JSON.parse((await cli(work, ['show', reference, '--json'])).stdout)
    expect(summary).toMatchObject(shown.summary)
  }
  expect((await cli(work, ['show', 'latest', 'wrong'])).stdout).toContain('It is 25.')

  expect((await cli(work, ['report', 'nightly', '--output', 'again.jsonl'])).code).toBe(0)
  expect(work.read('again.jsonl')).toBe(work.read('out.jsonl'))
  expect((await cli(work, ['report', 'out.jsonl', '--fail-under', '0.5'])).code).toBe(1)

  const [unknownTask, unknownRun] = [await cli(work, ['show', id, 'wrnog']), await cli(work, ['show', 'weekly'])]
  expect([unknownTask.code, unknownRun.code]).toEqual([2, 2])
  expect(unknownTask.stderr).toContain('did you mean "wrong"?')
})

test('results go to --store, else CHECKRIDE_STORE, else beside the nearest checkride.yaml', async () => {
  const agent = await serve(() => 'x')
  const { work } = await runTasks([staticTask('a', 'x')], agent.url, {
    args: ['--store', 'flag'],
    env: { CHECKRIDE_STORE: 'variable' },
    files: { 'checkride.yaml': 'targets: {}', 'deep/down/.keep': '' },
  })
  const stores = () =>
    ['flag', 'variable', '.checkride'].filter((name) => existsSync(work.path(`${name}/checkride.db`)))
  expect(stores()).toEqual(['flag'])
  await cli(work, ['run', 'pack.json', '--target', agent.url], { CHECKRIDE_STORE: 'variable' })
  expect(stores()).toEqual(['flag', 'variable'])
  await cli({ folder: work.path('deep/down') }, ['run', '../../pack.json', '--target', agent.url])
  expect(stores()).toEqual(['flag', 'variable', '.checkride'])
})
