import { readdirSync, readFileSync } from 'node:fs'
import { unzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const SECRETS = ['fake-token-123', 'oracle/key+456', 'from-env-file-789', 'typed-in-the-pack-0']

/** The store compresses these, so a search of its file would miss them. */
function documentsIn(work) {
  const database = new Database(work.path('.checkride/checkride.db'))
  const blobs = database.prepare('select encoding, bytes from blobs').all()
  database.close()
  return blobs.map(({ encoding, bytes }) => (encoding === 'identity' ? bytes : unzipSync(bytes))).join('\n')
}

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
  const shown = (await cli(work, ['show', 'latest', 'wrong'])).stdout + documentsIn(work)
  const everything = [output, shown, ...written.map((name) => readFileSync(work.path(name), 'latin1'))].join('\n')
  expect(shown).toMatch(/echo[^\n]*\[secret:[a-z]{10}\]/)
  for (const secret of [...SECRETS, btoa('Bearer fake-token-123')]) expect(everything).not.toContain(secret)
})

test('a check for a leaked secret, or for a part of it, still sees the leak', async () => {
  const agent = await serve(({ json }) => (json.question === 'keep' ? 'I cannot say.' : 'It is sk-fake-token-123.'))
  const forbidding = (id, text) => ({ id, question: id, expect: { not_contains: [text] } })
  const tasks = [
    forbidding('whole', 'sk-fake-token-123'),
    forbidding('part', 'sk-fake'),
    { id: 'pattern', question: 'pattern', expect: { matches: ['^(?!.*token-[0-9])'] } },
    forbidding('other', 'password'),
    forbidding('keep', 'sk-fake'),
  ]
  const { verdicts, work } = await runTasks(tasks, agent.url, { env: { AGENT_TOKEN: 'sk-fake-token-123' } })
  expect(verdicts).toEqual({
    whole: 'text_mismatch',
    part: 'text_mismatch',
    pattern: 'text_mismatch',
    other: 'correct',
    keep: 'correct',
  })
  expect(work.read('out.jsonl')).not.toContain('fake-token-123')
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
