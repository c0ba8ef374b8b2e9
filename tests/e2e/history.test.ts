import { describe, expect, onTestFinished, test } from 'vitest'

import { makeUpHistory } from '../../scripts/support/made-up-history.ts'
import { historyGrid, taskHistory } from '../../src-main/reports/history.ts'
import { setQuarantine } from '../../src-main/service/viewing/quarantine.ts'
import { openStore } from '../../src-main/store/location.ts'
import { MIGRATIONS } from '../../src-main/store/migrations.ts'
import { pinnedRuns, pinRun } from '../../src-main/store/pins.ts'
import { deleteRuns } from '../../src-main/store/prune.ts'
import { runsWithTask } from '../../src-main/store/search.ts'
import { cli } from '../support/cli.ts'
import { withOtherRuns } from '../support/history.ts'
import { project } from '../support/project.ts'
import { runTasks, staticTask } from '../support/run.ts'
import { serve } from '../support/server.ts'
import { usePostgres } from '../support/services.ts'

const newDatabase = usePostgres()

describe.each([
  ['SQLite', '--store', async (work) => work.path('results')],
  ['Postgres', '--database', () => newDatabase()],
])('on %s', (_, flag, locate) => {
  async function setUp() {
    const work = project()
    const location = await locate(work)
    const runs = await withOtherRuns(work, location)
    const store = await openStore(location)
    onTestFinished(() => store.destroy())
    const command = (...args) => cli(work, [...args, flag, location])
    return { runs, store, command, json: async (...args) => JSON.parse((await command(...args, '--json')).stdout) }
  }

  test('a history has the whole runs of one target, and tells broken tasks from flaky ones', async () => {
    const { runs, store, command, json } = await setUp()
    await command('rename', 'r1', 'the change')
    const history = await json('history', 'broke')
    expect(history.runs.map(({ name, passed, graded }) => `${name} ${passed}/${graded}`)).toEqual([
      'r0 2/2',
      'the change 0/2',
      'r2 0/2',
    ])
    const [from, to] = [runs.r0, runs.r1].map(({ git }) => git.commit.slice(0, 7))
    expect(history).toMatchObject({
      failing_since: runs.r1.run_id,
      streak: { changed: [`commit ${from} → ${to}`, 'model m0 → m1'], broke_too: [] },
    })
    expect((await json('flaky')).map(({ task_id }) => task_id)).toEqual(['flips', 'mixed'])
    expect(await taskHistory(store, 'broke', { target: 'rival' })).toMatchObject({
      failing_since: null,
      runs: [{ name: 'rival' }],
    })
    // A streak that is longer than what was asked for is followed to its start.
    expect(await taskHistory(store, 'broke', { limit: 1 })).toMatchObject({ streak: { last_pass: runs.r0.run_id } })
    await expect(taskHistory(store, 'broke', { target: 'nobody' })).rejects.toThrow('"nobody" has no finished run')
    await expect(taskHistory(store, 'nothing', {})).rejects.toThrow('no finished run has a task "nothing"')
    await deleteRuns(store, [runs.r2.run_id])
    expect((await taskHistory(store, 'broke', { target: 'support-agent' })).streak.broke_too).toEqual(['flips'])
  })

  test('runs are found by their tasks, and a store from before histories gets them', async () => {
    const { runs, store } = await setUp()
    const look = async () => ({
      grid: await historyGrid(store),
      found: await Promise.all(['ADD', 'ad_ed', '%'].map((word) => runsWithTask(store, word))),
    })
    const before = await look()
    expect(before).toMatchObject({ grid: { targets: ['support-agent', 'rival'] }, found: [[runs.r2.run_id], [], []] })
    await store.schema.dropTable('pins').execute()
    for (const index of ['runs_by_age', 'runs_by_tasks', 'attempts_by_task'])
      await store.schema.dropIndex(index).execute()
    for (const column of ['target_name', 'agent', 'task_set'])
      await store.schema.alterTable('runs').dropColumn(column).execute()
    await MIGRATIONS.find(({ name }) => name === 'addHistory')(store)
    expect(await look()).toEqual(before)
  })

  test('each target has one pin, which a gate finds and pruning spares', async () => {
    const { runs, store, command, json } = await setUp()
    const gate = () =>
      command('run', 'support.json', '--target', 'support-agent', '--only', 'steady', '--baseline', 'pinned')
    await pinRun(store, runs.rival)
    expect(await gate()).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no run of the target "support-agent" is pinned'),
    })
    await expect(pinRun(store, runs.stopped)).rejects.toThrow('has not finished')
    await expect(pinRun(store, runs.regrade)).rejects.toThrow('is a regrade')
    await pinRun(store, runs.r1)
    await command('pin', 'r0')
    expect(await gate()).toMatchObject({ code: 0 })
    expect((await json('runs'))[0].settings.gate.baseline.run_id).toBe(runs.r0.run_id)
    await command('prune', 'rival', '--keep', '0')
    expect((await json('runs')).map(({ name }) => name)).toEqual(['r0'])
    expect([...(await pinnedRuns(store))]).toEqual([['support-agent', runs.r0.run_id]])
  })
})

test("every list marks a run from an unknown signer, and a task's cost leaves out attempts that had none", async () => {
  const work = project()
  const signer = 'ab'.repeat(32)
  const measures = [1, null, null].map((cost_usd) => ({ cost_usd })).concat({ cost_usd: 3, variant: 'tool-error' })
  const runs = [
    { marks: { a: 'PPPP' }, fields: { name: 'ours' }, measures: () => measures.pop() },
    { marks: { a: 'P' }, fields: { name: 'theirs', origin: { signer } } },
  ]
  const [, theirs] = await makeUpHistory(work.folder, runs, undefined, (_, args, env) => cli(work, args, env))
  for (const args of [['trend', 'support.json'], ['history', 'a'], ['runs']]) {
    const { stdout } = await cli(work, args)
    expect(stdout.match(/.*unknown signer/g)).toEqual([expect.stringContaining('theirs')])
  }
  expect((await cli(work, ['flaky'])).stderr).toContain(`unknown signer: ${theirs.run_id}.`)
  const history = JSON.parse((await cli(work, ['history', 'a', '--json'])).stdout)
  expect(history.runs.map(({ cost_usd, untrusted_signer }) => [cost_usd, untrusted_signer])).toEqual([
    [2, undefined],
    [null, signer],
  ])
})

test('two hundred failures read as three problems, in the terminal and in the reports', async () => {
  const replies = [{ value: 9, answer: '9' }, { answer: '7 or 9' }]
  const agent = await serve(({ json: { task } }, response) =>
    task.id % 10 === 9 ? response.writeHead(500).end() : replies[Number(task.id % 10 > 5)],
  )
  const tasks = Array.from({ length: 200 }, (_, id) => staticTask(String(id), '7'))
  const { stdout, work } = await runTasks(tasks, agent.url, { args: ['--markdown', 'out.md', '--report', 'out.html'] })
  expect(stdout.match(/^FAIL \d+ .*\n {2}\w/gm)).toHaveLength(3)
  expect(stdout).toMatch(
    /By cause.*Wrong value +120 attempts.*Ambiguous answer +60 attempts.*Agent error +20 attempts/s,
  )
  for (const file of ['out.md', 'out.html'])
    expect(work.read(file)).toMatch(
      /Wrong value.*?120 failed.*?Ambiguous answer.*?60 failed.*?Agent error.*?20 failed/s,
    )
})

describe('quarantining a task', () => {
  const task = (id, more = '') =>
    `  - id: ${id} # Kept.\n    question: Why?\n    expect: { contains: because }\n${more}`

  test('changes that task alone, and can be undone', async () => {
    const text = `tasks:\n${task('refund-2')}${task('refund')}${task('other')}`
    const work = project({ 'pack.yaml': text })
    await setQuarantine(work.folder, 'pack.yaml', 'refund', 'down: see #12')
    expect(work.read('pack.yaml')).toMatch(
      /^(?:(?!quarantine).)*id: refund #(?:(?!id:).)*quarantine: .down: see #12.(?:(?!quarantine).)*$/s,
    )
    await setQuarantine(work.folder, 'pack.yaml', 'refund', null)
    expect(work.read('pack.yaml')).toBe(text)
  })

  test.each([
    ['pack.yaml', `tasks:\n${task('other')}`, 'no longer has a task'],
    ['pack.yaml', `tasks:\n${task('refund', '    critical: true\n')}`, 'both critical and quarantined'],
    [
      'pack.yaml',
      'tasks:\n  - &all { id: refund, question: Why, expect: { contains: because } }\n  - { <<: *all, id: other }\n',
      'shares its settings',
    ],
    ['pack.xlsx', 'PK', 'does not edit workbooks'],
  ])('leaves %s as it was, where it cannot be done (%#)', async (file, text, message) => {
    const work = project({ [file]: text })
    await expect(setQuarantine(work.folder, file, 'refund', 'Its API is down.')).rejects.toThrow(message)
    expect(work.read(file)).toBe(text)
  })
})
