import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const SECRETS = ['fake-token-123', 'oracle/key+456', 'from-env-file-789', 'typed-in-the-pack-0']

test('secrets that servers and agents echo are in no store, log or output, and verdicts are unharmed', async () => {
  const site = await serve(({ headers, path }) => ({ n: 5, echo: [headers['x-api-key'], path] }))
  const agent = await serve(({ headers, json }, response) => {
    const echo = `${headers.authorization} ${btoa(headers.authorization)} from-env-file-789`
    if (json.context.task_id === 'crash') return response.writeHead(500).end(echo)
    return { answer: `It is 5. ${echo}`, value: json.context.task_id === 'right' ? 5 : 6, steps: [{ [echo]: echo }] }
  })
  const truth = {
    method: 'http_json',
    url: `${site.url}/?token=typed-in-the-pack-0`,
    field: 'n',
    headers: { 'X-Api-Key': `\${ORACLE_KEY}` },
  }
  const tasks = ['right', 'wrong', 'crash'].map((id) => ({
    id,
    question: id,
    answer_type: 'number',
    ground_truth: truth,
  }))
  const { work, verdicts, output } = await runTasks(tasks, 'mine', {
    args: ['--junit', 'junit.xml'],
    env: { AGENT_TOKEN: SECRETS[0], ORACLE_KEY: SECRETS[1] },
    files: {
      '.env': `OTHER_API_KEY=${SECRETS[2]}`,
      'checkride.yaml': { targets: { mine: { use: agent.url, headers: { Authorization: `Bearer \${AGENT_TOKEN}` } } } },
    },
  })
  expect(verdicts).toEqual({ right: 'correct', wrong: 'wrong_value', crash: 'agent_error' })
  expect(agent.requests[0].headers.authorization).toBe('Bearer fake-token-123')

  const written = [
    'out.jsonl',
    'summary.json',
    'junit.xml',
    ...readdirSync(work.path('.checkride')).map((name) => `.checkride/${name}`),
  ]
  // The store compresses documents, so they are read back through the product.
  const shown = (await cli(work, ['show', 'latest', 'wrong', '--json'])).stdout
  const everything = [output, shown, ...written.map((name) => readFileSync(work.path(name), 'latin1'))].join('\n')
  expect(shown).toMatch(/echo[^\n]*\[secret:[a-z]{10}\]/)
  for (const secret of [...SECRETS, btoa('Bearer fake-token-123')]) expect(everything).not.toContain(secret)
})

test('a check for a leaked secret still sees the leak', async () => {
  const agent = await serve(({ json }) => (json.question === 'leak' ? 'It is fake-token-123.' : 'I cannot say.'))
  const tasks = ['leak', 'keep'].map((id) => ({ id, question: id, expect: { not_contains: ['fake-token-123'] } }))
  const { verdicts, work } = await runTasks(tasks, agent.url, { env: { AGENT_TOKEN: 'fake-token-123' } })
  expect(verdicts).toEqual({ leak: 'text_mismatch', keep: 'correct' })
  expect(work.read('out.jsonl')).not.toContain('fake-token-123')
})

test('a check for a pattern, or for part of a secret, still sees the leak', async () => {
  const agent = await serve(() => 'My key is sk-fake-token-123.')
  const tasks = [{ id: 'prefix', question: 'Key?', expect: { not_contains: ['sk-fake'] } }]
  const { byTask } = await runTasks(tasks, agent.url, { env: { AGENT_TOKEN: 'sk-fake-token-123' } })
  expect(byTask.prefix.status).not.toBe('passed')
})

test('a variable that is not set is named before anything runs', async () => {
  const agent = await serve(() => 'x')
  const { code, stderr } = await runTasks([staticTask('a', 'x')], 'mine', {
    env: { EMPTY_TOKEN: '' },
    files: {
      'checkride.yaml': { targets: { mine: { use: agent.url, headers: { Authorization: `\${EMPTY_TOKEN}` } } } },
    },
  })
  expect([code, agent.requests]).toEqual([2, []])
  expect(stderr).toContain('EMPTY_TOKEN')
})
