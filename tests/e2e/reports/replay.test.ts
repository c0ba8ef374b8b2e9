import { existsSync, rmSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { cli } from '../../support/cli.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const BOOKING = {
  id: 'book',
  question: 'Find a flight.',
  expected_tools: ['search'],
  turns: [{ question: 'Book it.', expected_tools: [{ name: 'book', args: { flight: 'FL1' } }] }],
  variants: ['clean', 'tool-error'],
  tools: [
    { name: 'search', returns: [] },
    { name: 'book', returns: {} },
  ],
}

const AGENT = `import { appendFileSync } from 'node:fs'
export default async (question, { id, context }) => {
  appendFileSync('asked', id + '\\n')
  if (id === 'crash') throw new Error('boom')
  if (!context.tools) return '10'
  const call = (name, body) => fetch(context.tools.http_url + '/' + name, { method: 'POST', body })
  await (context.messages ? call('book', '{"flight": "FL1"') : call('search', '{}'))
  return 'Done.'
}`
const files = {
  'agent.mjs': AGENT,
  'checkride.yaml': { targets: { agent: { use: 'agent.mjs:default', concurrency: 1 } } },
}

const runsIn = async (work) => JSON.parse((await cli(work, ['runs', '--json'])).stdout)
const gist = ({ variant, verdict, first_failed_checkpoint, tool_calls }) => [
  variant,
  verdict,
  first_failed_checkpoint,
  tool_calls.map(({ duration_ms, ...call }) => call),
]

describe('replay', () => {
  it('makes hosted calls again, turn by turn and malformed as they were, and stores no run', async () => {
    const { work, attempts } = await runTasks([BOOKING, staticTask('fine', '10'), staticTask('crash', '1')], 'agent', {
      files,
    })
    rmSync(work.path('agent.mjs'))
    const outputs = ['--output', 'r.jsonl', '--summary', 'r.json', '--report', 'r.html']
    const { code, stdout } = await cli(work, ['replay', 'latest', ...outputs])
    expect(attempts.slice(0, 2).map(({ verdict }) => verdict)).toEqual(['wrong_arguments', 'no_recovery'])
    expect(work.lines('r.jsonl').map(gist)).toEqual(attempts.slice(0, 2).map(gist))
    expect(work.lines('r.jsonl')[1]).toMatchObject({ replay_of: attempts[1].attempt_id, reproduced: true })
    expect(work.json('r.json').replays.map(({ reproduced }) => reproduced)).toEqual([true, true, null])
    expect(stdout).toMatch(/NOT REPLAYED +crash +The agent neither acted nor replied/)
    expect(work.read('r.html')).toContain('<title>Reproduced')
    expect(code).toBe(0)
    expect(await runsIn(work)).toHaveLength(1)

    for (const [id, message] of [
      ['crash', 'cannot be replayed'],
      ['fine', `--only ${attempts[2].attempt_id}`],
    ]) {
      const refused = await cli(work, ['replay', 'latest', '--only', id])
      expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining(message)])
    }
  })

  it('grades a reply against a fresh reading: exit 1 when it now passes, and 2 when the source is down', async () => {
    let stock = 12
    const { url } = await serve((_, response) =>
      stock ? response.end(`{"stock": ${stock}}`) : response.writeHead(404).end(),
    )
    const task = { id: 'stock', question: 'How many?', answer_type: 'number' }
    const { work } = await runTasks(
      [{ ...task, ground_truth: { method: 'http_json', url, field: 'stock' } }],
      'agent',
      { files },
    )
    stock = 10
    const changed = await cli(work, ['replay', 'latest'])
    expect(changed.stdout).toContain('The recording fails at checkpoint value (wrong_value), but the replay passes.')
    expect(changed.code).toBe(1)
    stock = 0
    expect((await cli(work, ['replay', 'latest'])).code).toBe(2)
    expect(work.read('asked')).toBe('stock\n')
  })

  it('with --live asks the target again for the cells that failed, as a new run', async () => {
    const { work, byTask } = await runTasks([staticTask('fine', '10'), staticTask('wrong', '11')], 'agent', {
      files,
      args: ['--seed', '7'],
    })
    work.write('agent.mjs', "export default () => '11'")
    expect((await cli(work, ['replay', 'latest', '--live', '--output', 'live.jsonl'])).code).toBe(0)
    expect(work.lines('live.jsonl')).toMatchObject([{ task_id: 'wrong', status: 'passed', seed: byTask.wrong.seed }])
    expect(await runsIn(work)).toMatchObject([{ meta: { replay_of: byTask.wrong.run_id } }, {}])
  })

  it("replays a bundle's tool calls, but runs neither its commands nor its target", async () => {
    const command = `node -e "require('fs').writeFileSync('ran', ''); console.log(3)"`
    const oracle = { id: 'count', question: 'How many?', ground_truth: { method: 'command', run: command } }
    const { work } = await runTasks([{ ...BOOKING, variants: ['clean'] }, oracle], 'agent', { files })
    await cli(work, ['export', 'latest', '--output', 'b.checkride'])
    for (const trace of ['ran', 'asked']) rmSync(work.path(trace))
    const { stdout } = await cli(work, ['replay', 'b.checkride'])
    expect(stdout).toMatch(/SAME +book.*NOT REPLAYED +count +It came in a bundle/s)
    const live = await cli(work, ['replay', 'b.checkride', '--live'])
    expect([live.code, live.stderr]).toEqual([2, expect.stringContaining('came from a bundle')])
    expect(['ran', 'asked'].filter((trace) => existsSync(work.path(trace)))).toEqual([])
  })
})
