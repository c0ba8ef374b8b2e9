import { existsSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { cli, startCli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { expectEnded, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const PATIENTLY = { timeout: 30_000 }

/** Starts nine attempts, and returns when four are stored and the fifth hangs. */
async function runStuckAtFifth() {
  const truth = { value: 'old' }
  const site = await serve(() => truth)
  const agent = await serve(({ count }) => (count === 5 ? undefined : truth.value))
  const tasks = Array.from({ length: 9 }, (_, index) => ({
    id: `t${index}`,
    question: 'Which?',
    ground_truth: { method: 'http_json', url: site.url, field: 'value' },
  }))
  const work = project({ 'pack.json': tasks })
  const run = startCli(work, ['run', 'pack.json', '--target', agent.url, '--concurrency', '1', '--output', 'out.jsonl'])
  await vi.waitUntil(() => agent.requests.length === 5 && run.seen.stdout.includes('t3'), PATIENTLY)
  return { work, run, agent, truth }
}

test.each([
  ['SIGKILL', null],
  ['SIGINT', 130],
  ['SIGTERM', 130],
])('after %s, resume keeps four attempts and makes the other five on a fresh reading', async (signal, code) => {
  const { work, run, agent, truth } = await runStuckAtFifth()
  run.kill(signal)
  expect((await run.done).code).toBe(code)
  expect(existsSync(work.path('out.jsonl'))).toBe(false)
  expect((await cli(work, ['runs'])).stdout).toContain('interrupted')

  truth.value = 'new'
  work.write('pack.json', [staticTask('edited', 'meanwhile')])
  expect((await cli(work, ['resume', 'latest', '--output', 'out.jsonl'])).code).toBe(0)
  expect(agent.requests.slice(5).map(({ json }) => json.task.id)).toEqual(['t4', 't5', 't6', 't7', 't8'])
  expect(work.lines('out.jsonl').map(({ ground_truth }) => ground_truth)).toEqual([
    ...Array(4).fill('old'),
    ...Array(5).fill('new'),
  ])
})

test('a run that is still going can be neither resumed nor gated green', async () => {
  const { work, agent } = await runStuckAtFifth()
  expect((await cli(work, ['resume', 'latest'])).code).toBe(2)
  expect((await cli(work, ['report', 'latest', '--fail-under', '0'])).code).toBe(2)
  expect(agent.requests).toHaveLength(5)
})

test("Ctrl+C ends the agent's process and those it started", async () => {
  const work = project({
    'pack.json': [staticTask('a', 'x')],
    'agent.mjs': `
      import { spawn } from 'node:child_process'
      import { writeFileSync } from 'node:fs'
      export function answer() {
        const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'])
        writeFileSync('pids.json', JSON.stringify([process.pid, child.pid]))
        for (;;);
      }`,
  })
  const run = startCli(work, ['run', 'pack.json', '--target', 'agent.mjs:answer'])
  const pids = await vi.waitFor(() => work.json('pids.json'), PATIENTLY)
  run.kill('SIGINT')
  expect(await run.done).toMatchObject({ code: 130, stdout: expect.stringContaining('checkride resume') })
  await expectEnded(pids)
})
