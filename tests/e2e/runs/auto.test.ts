import { expect, test, vi } from 'vitest'
import { playAgain } from '../../../src-main/bundles/check-stopping.ts'
import { startServer } from '../../support/api.ts'
import { cli, startCli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const IDS = [...'abcdefghijklmnopqrst']

/** Twenty tasks, a baseline "main" of five repeats, and an agent that fails those named in its address. */
async function setUp() {
  const agent = await serve(({ path, json }) => {
    if (agent.requests.length === agent.hangsAt) return
    const answer = agent.answer?.(json.task.id)
    if (answer) return { answer }
    return { answer: path.includes(json.task.id) ? 'no' : 'yes', trace: { cost_usd: 0.1 } }
  })
  const work = project({ 'pack.json': IDS.map((id) => staticTask(id, 'yes')) })
  const run = (path, ...more) => cli(work, ['run', 'pack.json', '--target', `${agent.url}/${path}`, ...more])
  await run('', '--name', 'main', '--repeat', 'auto')
  expect(agent.requests.splice(0)).toHaveLength(100)
  const auto = (path, ...more) => run(path, '--repeat', 'auto', '--baseline', 'main', '--summary', 's.json', ...more)
  return { work, agent, run, auto, summary: () => JSON.parse(work.read('s.json')) }
}

test('an unchanged agent is cleared early, and its results serve as the next baseline', async () => {
  const { work, agent, auto, summary } = await setUp()
  const cleared = await auto('', '--output', 'first.jsonl')
  expect(cleared).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/could have missed a drop of up to \d+ points/),
  })
  const spent = agent.requests.length
  expect(spent).toBeLessThan(45)
  expect(summary()).toMatchObject({ stopped: 'cleared', attempts: spent, planned: spent, saved: 100 - spent })

  const broken = await auto('c', '--baseline', 'first.jsonl', '--report', 'r.html')
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringContaining('c got worse, by more than chance') })
  expect(summary().settings.auto.cells[2].graded).toBeGreaterThan(5)
  // The attempts at "c" that followed its failure do not count against the rate.
  expect(summary()).toMatchObject({ stopped: 'regressed', pass_rate: 0.95, comparison: { delta: -0.05 } })
  expect(work.read('r.html')).toMatch(/Pass rate of first tries.*95%.*First tries/s)
  for (const listing of [['runs'], ['trend', 'pack.json']])
    expect((await cli(work, listing)).stdout).toContain('19/20 95%')
})

test('a run makes the same attempts at any concurrency and across a resume, and verifies', async () => {
  const { work, agent, auto, summary } = await setUp()
  await auto('c', '--concurrency', '8')
  const { outcomes } = summary().settings.auto
  // In the middle of the second round.
  agent.hangsAt = agent.requests.length + 22
  const flags = ['--repeat', 'auto', '--baseline', 'main', '--concurrency', '1']
  const killed = startCli(work, ['run', 'pack.json', '--target', `${agent.url}/c`, ...flags])
  await vi.waitUntil(() => agent.requests.length === agent.hangsAt, { timeout: 30_000 })
  killed.kill('SIGKILL')
  await killed.done
  expect((await cli(work, ['resume', 'latest', '--summary', 's.json'])).code).toBe(1)
  const run = summary()
  expect(run.settings.auto).toMatchObject({ outcomes, stopped: 'regressed' })

  await cli(work, ['export', 'main', 'latest', '--output', 'b.zip'])
  expect(await cli(work, ['verify', 'b.zip'])).toMatchObject({ code: 0 })

  const claiming = (changes) => {
    const claimed = { ...run.settings.auto, ...changes }
    return () => playAgain({ ...run, planned: claimed.outcomes.length }, claimed, 20)
  }
  expect(claiming({ outcomes: outcomes.slice(0, 20), stopped: 'cleared' })).toThrow('where --repeat auto goes on')
  expect(claiming({ outcomes: `${outcomes}pppp` })).toThrow('where --repeat auto stops')
  expect(claiming({ stopped: 'cleared' })).toThrow('gives regressed')
  expect(claiming({ outcomes: outcomes.slice(0, 20), max_attempts: 20, stopped: 'budget' })).toThrow('too few')
})

test('a sweep with auto allows for chance, and takes no budget', async () => {
  const { work, agent } = await setUp()
  agent.answer = () => agent.requests.length === 1 && 'no'
  const flags = ['--targets', agent.url, '--repeat', 'auto', '--baseline', 'main']
  const sweep = (...more) => cli(work, ['sweep', 'pack.json', ...flags, ...more])
  expect(await sweep('--max-attempts', '50')).toMatchObject({ code: 2, stderr: expect.stringContaining('equally') })
  expect(await sweep()).toMatchObject({ code: 0, stdout: expect.stringContaining('chance could explain') })
})

test('the service takes auto, and says where it stopped', async () => {
  const { work, agent } = await setUp()
  const api = await startServer(work)
  const request = { agent_endpoint: `${agent.url}/c`, pack: work.json('pack.json'), baseline: 'main', repeat: 'auto' }
  expect(await api.run(request)).toMatchObject({ status: 'failed', stopped: 'regressed', pass_rate: 0.95 })
})

test('a budget that could not show a dead task is refused, and a dry run estimates, with no call', async () => {
  const { agent, auto, run } = await setUp()
  expect(await auto('', '--max-attempts', '20')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--max-attempts \d+ or more/),
  })
  expect((await run('', '--max-attempts', '50')).code).toBe(2)
  const { stdout } = await auto('', '--dry-run')
  const [, attempts, cost] = /expect about (\d+) attempts, .*\$([\d.]+)\.\n.*a drop of \d+ points/.exec(stdout)
  expect(Number(cost)).toBeCloseTo(attempts / 10)
  expect(agent.requests).toEqual([])
})
