import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { evidenceOf, runTasks } from '../../support/run.ts'
import { deadUrl, serve } from '../../support/server.ts'

const count = (id, url, fields = {}, truth = {}) => ({
  id,
  question: `How many ${id}?`,
  answer_type: 'number',
  ground_truth: { method: 'http_json', url, field: 'n', ...truth },
  ...fields,
})

test('tasks and repeats share one fetch, and the agent never sees the value or how it is read', async () => {
  const site = await serve(() => ({ n: 48151623 }))
  const agent = await serve(() => '48151623')
  const fields = { required_source: 'example.test/stars', labels: ['git'], notes: 'private note', context: { tier: 2 } }
  const tasks = [count('stars', site.url, fields), count('likes', site.url, { expect: { not_contains: ['zebra'] } })]
  const { summary } = await runTasks(tasks, agent.url, { args: ['--repeat', '3'] })

  expect(summary).toMatchObject({ attempts: 6, passed: 6 })
  expect(site.requests).toHaveLength(1)
  expect(JSON.stringify(agent.requests)).not.toMatch(new RegExp(`48151623|private note|zebra|${site.url}\\b`))
  expect(agent.requests.find(({ json }) => json.task.id === 'stars').json).toEqual({
    question: 'How many stars?',
    context: { tier: 2, task_id: 'stars', attempt_id: expect.any(String), conversation_id: expect.any(String) },
    task: {
      id: 'stars',
      question: 'How many stars?',
      required_source: 'example.test/stars',
      answer_type: 'number',
      labels: ['git'],
    },
  })
  expect(new Set(agent.requests.map(({ json }) => json.context.conversation_id)).size).toBe(6)
})

test('a source that changes while the agent works is read again, and either value passes', async () => {
  let n = 10
  const site = await serve(() => ({ n }))
  const waiting = Promise.withResolvers()
  const agent = await serve(async ({ json, count }) => {
    if (count === 3) waiting.resolve()
    await waiting.promise
    n = 11
    return { old: '10', new: '11', neither: '12' }[json.task.id]
  })
  const { verdicts, byTask, work } = await runTasks(
    ['old', 'new', 'neither'].map((id) => count(id, site.url)),
    agent.url,
  )
  expect(verdicts).toEqual({ old: 'correct', new: 'correct', neither: 'wrong_value' })
  expect([byTask.old.ground_truth, byTask.new.ground_truth]).toEqual(['10', '11'])
  expect((await evidenceOf(work, 'new')).readings.map(({ value }) => value)).toEqual(['10', '11'])
})

test('many wrong answers share their second readings', async () => {
  const site = await serve(() => ({ n: 1 }))
  const agent = await serve(() => '2')
  const { summary } = await runTasks([count('a', site.url)], agent.url, { args: ['--repeat', '200'] })
  expect(summary.verdicts).toEqual({ wrong_value: 200 })
  expect(site.requests.length).toBeGreaterThan(1)
  expect(site.requests.length).toBeLessThan(40)
})

test('when the second reading fails, the first stands for this attempt and the next', async () => {
  const site = await serve(({ count }) => (count === 1 ? { n: 5 } : '<h1>Maintenance</h1>'))
  const agent = await serve(({ json }) => (json.task.id === 'wrong' ? '6' : '5'))
  const tasks = [count('wrong', site.url), count('right', site.url)]
  const { summary, code } = await runTasks(tasks, agent.url, { args: ['--concurrency', '1', '--repeat', '2'] })
  expect(summary.verdicts).toEqual({ wrong_value: 2, correct: 2 })
  expect(code).toBe(1)
})

test('a value from an earlier run is diagnosed as stale', async () => {
  let n = 30
  const site = await serve(() => ({ n }))
  const agent = await serve(() => 'There are 30.')
  const { work, code } = await runTasks([count('seats', site.url)], agent.url)
  n = 45
  await cli(work, ['run', 'pack.json', '--target', agent.url, '--output', 'again.jsonl'])
  expect(code).toBe(0)
  expect(work.lines('again.jsonl')[0]).toMatchObject({ verdict: 'wrong_value', diagnosis: { kind: 'stale' } })
})

test('a reading older than max_source_age_seconds is fetched again', async () => {
  const site = await serve(() => ({ n: 1 }))
  const agent = await serve(() => '1')
  const task = count('a', site.url, { oracle_policy: { max_source_age_seconds: 0 } })
  await runTasks([task], agent.url, { args: ['--repeat', '3', '--concurrency', '1'] })
  expect(site.requests).toHaveLength(3)
})

test('without a verified reading the agent is not called, and the run is not green', async () => {
  const site = await serve(() => 'a 1, a 2')
  const agent = await serve(() => '1')
  const unsure = {
    id: 'unsure',
    question: 'Which?',
    ground_truth: { method: 'http_regex', url: site.url, regex: 'a (.)' },
  }
  const { verdicts, code, summary, byTask, stdout } = await runTasks(
    [count('dead', await deadUrl()), unsure],
    agent.url,
    {
      args: ['--fail-under', '0', '--max-skipped', '1'],
    },
  )
  expect(verdicts).toEqual({ dead: 'oracle_failed', unsure: 'ground_truth_ambiguous' })
  expect(byTask.dead).toMatchObject({ status: 'skipped', passed: null, latency_ms: null, cost_usd: null })
  expect(agent.requests).toHaveLength(0)
  expect(summary).toMatchObject({ pass_rate: null, interval: null })
  expect(stdout).toContain('Nothing was graded')
  expect(code).toBe(2)
})

test('a rate limit is waited out when it is short, and reported when it is long', async () => {
  const brief = await serve(({ count }, response) =>
    count === 1 ? response.writeHead(429, { 'retry-after': '0' }).end() : { n: 1 },
  )
  const reset = String(Math.floor(Date.now() / 1000) + 3600)
  const long = await serve((_, response) =>
    response.writeHead(403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }).end(),
  )
  const agent = await serve(() => '1')
  const tasks = [count('brief', brief.url), count('long', `${long.url}/a`), count('same-host', `${long.url}/b`)]
  const { verdicts, byTask } = await runTasks(tasks, agent.url, { args: ['--concurrency', '1'] })
  expect(verdicts).toEqual({ brief: 'correct', long: 'oracle_failed', 'same-host': 'oracle_failed' })
  expect(byTask['same-host'].error).toContain('rate limit')
  expect(long.requests).toHaveLength(1)
})

test("an oracle's credentials do not follow a redirect to another origin", async () => {
  const other = await serve(() => ({ n: 1 }))
  const site = await serve((_, response) => response.writeHead(302, { location: other.url }).end())
  const agent = await serve(() => '1')
  const task = count('a', site.url, {}, { headers: { 'X-Api-Key': `\${SITE_KEY}` } })
  const { code } = await runTasks([task], agent.url, { files: { '.env': 'SITE_KEY=key-from-the-file\n' } })
  expect(code).toBe(0)
  expect(site.requests[0].headers['x-api-key']).toBe('key-from-the-file')
  expect(other.requests[0].headers['x-api-key']).toBeUndefined()
})

test("quotes are looked up in the cited page, which is fetched only if it is the task's source", async () => {
  const site = await serve(({ path }, response) => {
    if (path === '/stats/broken') return response.writeHead(404).end()
    return path === '/api' ? { n: 12 } : '<html><p>We have <b>12</b>&nbsp;offices.</p></html>'
  })
  const elsewhere = await serve(() => 'We have 12 offices.')
  const citations = {
    real: { url: `${site.url}/stats`, quote: 'We have 12 offices.' },
    invented: { url: `${site.url}/stats`, quote: 'Exactly 12 offices exist.' },
    unreadable: { url: `${site.url}/stats/broken`, quote: 'We have 12 offices.' },
    foreign: { url: `${elsewhere.url}/stats`, quote: 'We have 12 offices.' },
  }
  citations.required = citations.invented
  const agent = await serve(({ json }) => ({ answer: '12', citations: [citations[json.task.id]] }))
  const tasks = Object.keys(citations).map((id) =>
    count(id, `${site.url}/api`, {
      required_source: `${site.url}/stats`,
      source_policy: { verify_quote: true, required: id === 'required' },
    }),
  )
  const { attempts } = await runTasks(tasks, agent.url)
  expect(attempts.map(({ task_id, verdict, citation_supported }) => [task_id, verdict, citation_supported])).toEqual([
    ['real', 'correct', true],
    ['invented', 'correct_unsupported', false],
    ['unreadable', 'correct', null],
    ['foreign', 'correct_unsupported', false],
    ['required', 'unsupported_citation', false],
  ])
  expect(elsewhere.requests).toHaveLength(0)
})
