import { existsSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PATIENTLY } from '../../support/api.ts'
import { cli, startCli } from '../../support/cli.ts'
import { ALL_OUTPUTS, everythingWritten, leaksIn } from '../../support/leaks.ts'
import { needsUnix } from '../../support/platform.ts'
import { project, ROOT } from '../../support/project.ts'
import { expectEnded, runTasks } from '../../support/run.ts'

/** Runs its question as code, in its workspace. */
const AGENT = `
import * as fs from 'node:fs'
export function answer(question, { context }) {
  return new Function('fs', 'at', question)(fs, (name) => context.workspace + '/' + name) ?? 'Done.'
}`
const files = { 'agent.mjs': AGENT, 'home/todo.txt': 'Milk\n', 'home/data.json': { count: 1 } }
const ADD = `fs.appendFileSync(at('todo.txt'), 'Tea\\n');`
const BUSY_ONCE = `if (!fs.existsSync(at('../asked')))
  return fs.writeFileSync(at('../asked'), '') ?? { error: { status: 429, retry_after: 0 } };`
const FOLDER = { id: 'files', read: { method: 'folder', path: '.' }, changes: { 'todo.txt': 'Milk\nTea\n' } }
const task = (id, question, fields = {}) => ({ id, question, workspace: 'home', state: [FOLDER], ...fields })

test('a workspace is fresh for each attempt, is judged, and is graded again from the evidence alone', async () => {
  const count = { id: 'data', read: { method: 'file', path: 'data.json', field: 'count' }, is: 2 }
  const linked = { id: 'file', read: { method: 'file', path: 'todo.txt' }, is: { $contains: 'private' } }
  const custom = (name) => ({ custom: [{ id: name, use: `checks.ts:${name}` }] })
  const tasks = [
    task('right', ADD, custom('grew')),
    task('busy-first', BUSY_ONCE + ADD),
    task('busy-after', ADD + BUSY_ONCE),
    task('idle', ';'),
    task('empties', `fs.writeFileSync(at('todo.txt'), '')`),
    task('litters', `${ADD} fs.writeFileSync(at('extra.tmp'), '')`),
    task('deletes', `${ADD} fs.rmSync(at('data.json'))`),
    task('corrupts', `fs.writeFileSync(at('data.json'), '{')`, { state: [count] }),
    task('links-out', `fs.rmSync(at('todo.txt')); fs.symlinkSync(process.cwd() + '/private.txt', at('todo.txt'))`, {
      state: [linked],
    }),
    task('unreadable', ';', { state: [{ ...count, read: { method: 'command', run: 'exit 3' } }] }),
    ...['refuses', 'loops', 'reaches'].map((name) => task(name, ADD, custom(name))),
  ]
  const checks = `
    export const grew = ({ state }: any): boolean => state.files.after['todo.txt'].length > state.files.before['todo.txt'].length
    export const refuses = () => ({ passed: false, detail: 'too curt' })
    export function loops() { for (;;); }
    export const reaches = () => process.env.HOME !== ''`
  const run = await runTasks(tasks, 'agent.mjs:answer', {
    files: { ...files, 'checks.ts': checks, 'private.txt': 'private words' },
    args: ['--repeat', '2'],
  })
  const verdicts = {
    right: 'correct',
    'busy-first': 'correct',
    'busy-after': 'provider_error',
    ...Object.fromEntries(
      ['idle', 'empties', 'litters', 'deletes', 'corrupts', 'links-out'].map((id) => [id, 'wrong_state']),
    ),
    unreadable: 'oracle_failed',
    refuses: 'check_failed',
    loops: 'harness_error',
    reaches: 'harness_error',
  }
  const pairs = (attempts) => attempts.map(({ task_id, verdict }) => [task_id, verdict]).sort()
  const expected = Object.entries(verdicts)
    .flatMap((pair) => [pair, pair])
    .sort()
  expect(pairs(run.attempts), run.output).toEqual(expected)
  expect(run.output).toContain('extra.tmp was added')
  expect(run.output).toContain('too curt')
  expect(run.work.read('out.jsonl')).not.toContain('private words')
  expect(run.work.read('home/todo.txt')).toBe('Milk\n')

  await cli(run.work, ['export', 'latest', '--output', 'run.checkride'])
  const stranger = project()
  const verified = await cli(stranger, ['verify', run.work.path('run.checkride')], {
    CHECKRIDE_HOME: run.work.path('.home'),
  })
  expect(verified.code, verified.output).toBe(0)

  const loosened = task('litters', tasks[5].question, { state: [{ ...FOLDER, ignore: ['*.tmp'] }] })
  run.work.write('pack.json', [loosened, task('right', ADD, { state: [FOLDER, count] })])
  const { output } = await cli(run.work, ['regrade', 'latest', '--pack', 'pack.json', '--output', 'again.jsonl'])
  const again = Object.fromEntries(pairs(run.work.lines('again.jsonl')))
  expect(again, output).toMatchObject({ litters: 'correct', right: 'not_recorded' })
})

test('a command finds its workspace, and no password of a state is kept', async () => {
  needsUnix('a Unix shell')
  const read = { method: 'command', run: 'cat "$CHECKRIDE_WORKSPACE/user.json"', field: 'user' }
  const state = [{ id: 'user', read, changes: { password: { $matches: '^new-' } } }]
  const work = project({
    'pack.json': task('change', 'Change it.', { state }),
    'home/user.json': { user: { name: 'ada', password: 'old-hunter-22' } },
  })
  const target = `cmd:cd "$CHECKRIDE_WORKSPACE" && sed s/old/new/ user.json > next && mv next user.json && echo Done.`
  const { code, output } = await cli(work, ['run', 'pack.json', '--target', target, ...ALL_OUTPUTS])
  expect(code, output).toBe(0)
  await cli(work, ['export', 'latest', '--output', 'out/run.checkride'])
  expect(await cli(work, ['verify', 'out/run.checkride'])).toMatchObject({ code: 0 })
  expect(leaksIn(await everythingWritten(work), ['old-hunter-22', 'new-hunter-22'])).toEqual([])
})

test('a workspace and its agent go even when Checkride is killed, and what it linked to stays', async () => {
  needsUnix('process groups')
  const question = `fs.writeFileSync('pid', String(process.pid)); fs.writeFileSync('began', at('')); for (;;);`
  const work = project({ ...files, 'pack.json': task('hangs', question), 'kept/file.txt': 'kept', 'temp/.keep': '' })
  symlinkSync(work.path('kept'), work.path('home/link'))
  const { kill } = startCli(work, ['run', 'pack.json', '--target', 'agent.mjs:answer'], { TMPDIR: work.path('temp') })
  await expect.poll(() => existsSync(work.path('began')) && work.read('began'), PATIENTLY).toMatch(/workspace/)
  expect(readdirSync(work.read('began'))).toContain('todo.txt')
  kill('SIGKILL')
  await expect.poll(() => existsSync(work.read('began')), PATIENTLY).toBe(false)
  expect(work.read('kept/file.txt')).toBe('kept')
  await expectEnded([Number(work.read('pid'))])
})

test('the shop passes its right agent and its audit, and names what each wrong one did', async () => {
  const [work, shop] = [project(), join(ROOT, 'examples/shop')]
  const targets = ['right', 'paysTwice', 'booksOthers', 'losesTheList'].map((name) => `${shop}/agents.js:${name}`)
  const { output } = await cli(work, [
    'sweep',
    shop,
    '--targets',
    targets.join(),
    '--concurrency',
    '1',
    '--output',
    'out.jsonl',
  ])
  const failures = work.lines('out.jsonl').map((attempt) => attempt.first_failed_checkpoint ?? attempt.verdict)
  expect(failures.sort(), output).toEqual([...Array(5).fill('correct'), 'state.files', 'state.orders', 'state.refunds'])
  expect(await cli(work, ['audit', shop])).toMatchObject({ code: 0 })
})
