import { expect, test } from 'vitest'
import { cli } from '../support/cli.ts'
import { project } from '../support/project.ts'
import { deadUrl, serve } from '../support/server.ts'
import { answerQuestions, eventually, launchStudio, openStudio } from '../support/studio.ts'

const task = (id, ground_truth = { method: 'static', value: '12' }) => ({
  id,
  question: `How many seats does the ${id} room have?`,
  answer_type: 'number',
  ground_truth,
})

const FUNCTION_AGENT = `
const answers = { right: 'It has 12 seats.', wrong: 'It has 13 seats.', hedged: 'Either 12 or 13.' }
export function answer(question, task) {
  if (!answers[task.id]) throw new Error('No such room')
  return answers[task.id]
}`

const LABELS = {
  correct: /^right.*1\/1/s,
  wrong_value: /^wrong.*Wrong value/s,
  ambiguous_answer: /^hedged.*Ambiguous answer/s,
  agent_error: /^crashing.*Agent error/s,
  oracle_failed: /^unread.*Oracle failed/s,
}

test('a run started in the window gets the same verdicts as the command line', { timeout: 120_000 }, async () => {
  const answers = { right: 'It has 12 seats.', wrong: 'It has 13 seats.', hedged: 'Either 12 or 13.' }
  const agent = await serve(({ json }, response) => answers[json.context.task_id] ?? response.writeHead(500).end())
  const unread = task('unread', { method: 'http_json', url: await deadUrl(), field: 'seats' })
  const files = project({
    'rooms.json': { name: 'rooms', tasks: [...['right', 'wrong', 'hedged', 'crashing'].map((id) => task(id)), unread] },
    'agent.mjs': FUNCTION_AGENT,
  })
  const studio = await openStudio(files)
  const grades = (file) =>
    Object.fromEntries(
      files.lines(file).map(({ task_id, verdict, claim, checkpoints }) => [task_id, { verdict, claim, checkpoints }]),
    )

  for (const [name, target] of Object.entries({ http: agent.url, function: 'agent.mjs:answer' })) {
    await studio.startRun({ 'URL, function or command': target, Name: name })
    if (name === 'http') {
      await studio.button('Cancel').last().click()
      expect(agent.requests).toEqual([])
      await studio.button('Start run').click()
      await studio.button('Trust and run').click()
    }
    await studio.summarySays('Gate missed')
    await eventually(() => studio.rows('Tasks').allInnerTexts()).toEqual(
      Object.values(LABELS).map((row) => expect.stringMatching(row)),
    )

    await cli(files, ['run', 'rooms.json', '--target', target, '--name', `cli-${name}`, '--output', 'cli.jsonl'])
    const inWindow = await studio.page.evaluate(async (name) => {
      const call = async (method, input) => JSON.parse(await window.checkride.call(method, input)).value
      const { run_id } = (await call('runs.list', {})).find((run) => run.name === name)
      const rows = await call('attempts.list', { run_id, offset: 0, limit: 10 })
      return Promise.all(rows.map(async ({ attempt_id }) => (await call('attempts.get', { attempt_id })).attempt))
    }, name)
    files.write('window.jsonl', inWindow.map((attempt) => JSON.stringify(attempt)).join('\n'))
    expect(inWindow.map(({ verdict }) => verdict)).toEqual(Object.keys(LABELS))
    expect(grades('window.jsonl')).toEqual(grades('cli.jsonl'))
    await studio.backToRuns()
  }

  await studio.rows('Runs').filter({ hasText: 'cli-function' }).click()
  await studio.rows('Tasks').filter({ hasText: 'crashing' }).click()
  await studio.region('Verdict').getByText('No such room').waitFor()
  await studio.rows('Attempts of this run').filter({ hasText: 'unread' }).click()
  await studio
    .region('Verdict')
    .filter({ hasText: /Oracle failed.*does not count.*What to do/s })
    .waitFor()
})

test('a run shows its progress, and outlasts a stop, a crash of the engine and quitting without repeating anything', async () => {
  // The agent answers only as many requests as it has been allowed to.
  let allowed = 2
  const answered = []
  const agent = await serve(({ json }) => {
    if (answered.length >= allowed) return undefined
    answered.push(json.context.task_id)
    return '12'
  })
  const ids = ['a', 'b', 'c', 'd']
  const files = project({
    'rooms.json': { name: 'rooms', tasks: ids.map((id) => task(id)) },
    'checkride.yaml': `targets: { held: { use: "${agent.url}" } }`,
  })
  const { app, page, button, rows, startRun, summarySays, backToRuns } = await launchStudio(files)
  async function expectHeldAfter(done) {
    await summarySays(`${done} of 4 done`)
    await summarySays('Running')
    await rows('Tasks').getByText('Waiting for the agent…').waitFor()
  }

  await startRun({ Concurrency: '1' })
  await button('Trust and run').click()
  await expectHeldAfter(2)
  expect(await rows('Tasks').getByRole('img', { name: 'Passed' }).count()).toBe(2)
  await button('Stop').click()
  await summarySays('Stopped')
  expect(await rows('Tasks').count()).toBe(2)

  allowed = 3
  await button('Resume').click()
  await expectHeldAfter(3)
  const processes = await app.evaluate(({ app }) => app.getAppMetrics())
  process.kill(processes.find(({ name }) => name === 'Checkride engine').pid, 'SIGKILL')
  await page.getByText('The engine stopped unexpectedly.').waitFor()
  await summarySays('Stopped')

  allowed = 6
  await button('Resume').click()
  await summarySays('Gate met')
  await eventually(() => rows('Tasks').count()).toBe(4)
  expect(answered).toEqual(ids)

  // Quitting asks first and then stops a run, which the command line can finish.
  await backToRuns()
  await startRun({ Concurrency: '1' })
  await expectHeldAfter(2)
  await answerQuestions(app, 0)
  await app.evaluate(({ app }) => app.quit())
  await eventually(() => app.evaluate(() => globalThis.questions)).toEqual(['Stop 1 run under way?'])
  await summarySays('Running')
  await answerQuestions(app, 1)
  await app.close()
  allowed = 8
  expect((await cli(files, ['resume', 'latest'])).code).toBe(0)
  expect(answered).toEqual([...ids, ...ids])
})

test('a run of the command line is followed live, and the form says why another cannot start', async () => {
  const release = Promise.withResolvers()
  const agent = await serve(({ json }) => (json.context.task_id === 'a' ? release.promise : '12'))
  const files = project({ 'rooms.json': { name: 'rooms', tasks: [task('a'), task('b')] } })
  const studio = await openStudio(files)
  await studio.page.getByText('No runs in this folder yet').waitFor()

  const running = cli(files, ['run', 'rooms.json', '--target', agent.url, '--name', 'from the terminal'])
  await studio.rows('Runs').filter({ hasText: 'from the terminal' }).getByText('Running').click()
  await studio.summarySays('1 of 2 done')
  expect(await studio.button('Stop').count()).toBe(0)

  release.resolve('13')
  expect((await running).code).toBe(1)
  await studio.summarySays('Gate missed')
  expect(await studio.rows('Tasks').allInnerTexts()).toEqual([
    expect.stringMatching(/^a.*Wrong value/s),
    expect.stringMatching(/^b/),
  ])

  files.write('broken.yaml', 'tasks:\n  - id: a\n    question: Why?\n    expcet: { contains: because }\n')
  const { page, button, startRun } = studio
  await studio.backToRuns()
  await startRun({ 'URL, function or command': 'missing.mjs:answer', Repeats: '0' })
  await page.getByText('broken.yaml:4:5').waitFor()
  await page.getByText('Use a whole number from 1 to 100,000, or auto.').waitFor()

  // The form's choices outlast a reload.
  await page.reload()
  expect(await page.getByRole('textbox', { name: 'Repeats' }).inputValue()).toBe('0')
  await page.getByRole('textbox', { name: 'Repeats' }).fill('2')
  await button('Start run').click()
  await button('Trust and run').click()
  await page
    .getByRole('alert')
    .filter({ hasText: /missing\.mjs.*Fix: /s })
    .waitFor()
})
