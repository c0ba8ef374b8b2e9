import { existsSync, readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { sha256 } from '../../src-main/system/hash.ts'
import { expectAccessible } from '../support/axe.ts'
import { cli } from '../support/cli.ts'
import { project } from '../support/project.ts'
import { serve } from '../support/server.ts'
import { eventually, openStudio, preferForm } from '../support/studio.ts'
import { workbook } from '../support/workbook.ts'

// Each test is a long sitting, with a window, an editor and agents to start.
vi.setConfig({ testTimeout: 240_000 })

const KEY = 'sk-made-up-key-4821'

const PRICING = `<title>Pricing</title><script>fetch('/ran')</script><img src="/loaded" onerror="fetch('/ran')">
<link rel="stylesheet" href="/loaded"><h1>Plans</h1>
<section id="solo"><h2>Solo</h2><p class="price">$9 a month</p></section>
<section id="team"><h2>Team</h2><p class="price">$24 a month for 10 seats</p></section>`

function helpers({ page }) {
  return {
    field: (name, within = page) => within.getByRole('textbox', { name, exact: true }),
    section: (name) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name }).click(),
    choose: async (menu, name) => {
      await page.getByRole('button', { name: menu, exact: true }).click()
      await page.getByRole('menuitem', { name: new RegExp(`^${name}`) }).click()
    },
    saved: () => page.getByRole('status').getByText('Saved', { exact: true }).waitFor(),
  }
}

test('an answer task is made with the oracle picker, tried on a new target, saved, and run by the command line', async () => {
  const site = await serve(({ path }, response) => {
    if (path === '/repo') return { repo: { name: 'larkspur', stars: 1280 } }
    response.setHeader('content-type', 'text/html')
    return PRICING
  })
  const agent = await serve(({ json, headers }, response) => {
    if (headers.authorization !== `Bearer ${KEY}`) response.statusCode = 401
    const said = /stars/.test(json.question) ? 'It has 1,280 stars.' : 'The Team plan costs $24 a month.'
    return { echo: headers.authorization, result: { messages: [{ text: json.question }, { text: said }] } }
  })
  const folder = project()
  const studio = await openStudio(folder)
  const { page, button, region, rows } = studio
  const { field, section, choose, saved } = helpers(studio)
  await preferForm(page)

  await section('Targets')
  await button('Add a target').click()
  await field('Address').fill(agent.url)
  await button('Add a key').click()
  await page.getByLabel('Value of MY_AGENT_API_KEY').fill(KEY)
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: /^Trust/ }).click()
  await region('Keys')
    .getByText(/^(Until the studio closes|In the keychain)$/)
    .waitFor()
  await button('Send test').click()
  await rows('Fields of the reply').filter({ hasText: 'The Team plan' }).click()
  expect(await region('Test').textContent()).not.toContain(KEY)
  await expectAccessible(page)
  await page.keyboard.press('ControlOrMeta+s')
  await saved()
  expect(folder.read('checkride.yaml')).toBe(`targets:
  my-agent:
    use: ${agent.url}
    headers:
      Authorization: Bearer \${MY_AGENT_API_KEY}
    reply:
      answer: result.messages.-1.text
`)

  await section('Packs')
  await button('New pack').click()
  await page.getByRole('radio', { name: /^Catalogue/ }).check()
  await page.getByRole('combobox', { name: 'Pack of the catalogue' }).selectOption('saas-pricing')
  await page.getByText('5 are templates').waitFor()
  await expectAccessible(page)
  await field('Name').fill('prices')
  await page.getByRole('radio', { name: /^Empty/ }).check()
  await expectAccessible(page)
  await button('Create').click()
  await button('Answer task').click()
  await field('Question').fill('What does the Team plan cost per month?')
  await button('Pick from a URL').click()
  await field('URL').fill(`${site.url}/pricing`)
  await page.keyboard.press('Enter')
  await button('$24 a month for 10 seats').click()
  await region('Reading').getByRole('button', { name: '$24', exact: true }).click()
  await region('Reading').getByRole('paragraph').getByText('$24', { exact: true }).waitFor()
  expect(await field('Selector').inputValue()).toBe('#team .price')
  await expectAccessible(page)
  await button('Use this value').click()
  await button('Try task').click()
  await region('Verdict')
    .getByRole('status')
    .getByText(/^Correct/)
    .waitFor()
  await expectAccessible(page)

  await choose('Add a task', 'Answer task')
  await field('Question').fill('How many stars has the repository?')
  await button('Pick from a URL').click()
  await field('URL').fill(`${site.url}/repo`)
  await page.keyboard.press('Enter')
  await rows('Fields').first().waitFor()
  await page.getByRole('listbox', { name: 'Fields' }).focus()
  await page.keyboard.press('End')
  await page.keyboard.press('Enter')
  await button('Use this value').click()
  await button('Save').click()
  await saved()
  expect(folder.read('task-packs/prices.yaml')).toContain(`
  - id: task-2
    question: How many stars has the repository?
    answer_type: number
    ground_truth:
      method: http_json
      url: ${site.url}/repo
      field: repo.stars
`)

  const run = await cli(folder, ['run', 'task-packs/prices.yaml', '--target', 'my-agent', '--summary', 's.json'], {
    MY_AGENT_API_KEY: KEY,
  })
  expect(run.code, run.output).toBe(0)
  expect(folder.json('s.json')).toMatchObject({ attempts: 2, passed: 2 })
  expect(new Set(site.requests.map(({ path }) => path))).toEqual(new Set(['/pricing', '/repo']))
})

const COMMENTED = `\ufeff# Prices, as the sales team has them
name: 'shop'
version: 1.10   # raise this

defaults:
  labels: [smoke]

tasks:
  # Changes every spring
  - id: team
    question: What does the Team plan cost?   # per month
    answer_type: currency
    ground_truth: { method: static, value: 24 }

  - id: solo
    question: What does the Solo plan cost?
    ground_truth: { method: static, value: free }
`.replaceAll('\n', '\r\n')

test('an edit in the form is the only change to the file, and a change on disk meanwhile is not lost', async () => {
  const folder = project({ 'shop.yaml': COMMENTED })
  const studio = await openStudio(folder)
  const { page, button, region, rows } = studio
  const { field, section, saved } = helpers(studio)
  const text = region('Text').locator('.view-lines')
  let expected = COMMENTED
  const saveAndExpect = async (...changes) => {
    await button('Save').click()
    await saved()
    for (const [before, after] of changes) expected = expected.replace(before, after)
    expect(folder.read('shop.yaml')).toBe(expected)
  }

  await section('Packs')
  await rows('Packs').first().waitFor()
  await expectAccessible(page)
  await page.getByRole('listbox', { name: 'Packs' }).press('Enter')
  await field('Value').press('ControlOrMeta+a')
  await page.keyboard.press('Backspace')
  await page.keyboard.type('29')
  await text.getByText('29').waitFor()
  await saveAndExpect(['value: 24', 'value: 29'])

  // An inherited list is copied into the task before it changes, and undo takes all of that back.
  await field('Labels 2').pressSequentially('new')
  await eventually(() => text.textContent()).toMatch(/smoke,\snew/)
  await page.keyboard.press('ControlOrMeta+z')
  await saved()

  // Saved before the studio can have noticed.
  await field('Question').fill('What is the price of Team?')
  folder.write('shop.yaml', expected.replace('free', 'nothing'))
  await saveAndExpect(['What does the Team plan cost?', 'What is the price of Team?'], ['free', 'nothing'])

  await field('Value').fill('30')
  const theirs = expected.replace('29', '31').replace('1.10', '1.11')
  folder.write('shop.yaml', theirs)
  await button('Keep mine').waitFor()
  await expectAccessible(page)
  await page.keyboard.press('ControlOrMeta+s')
  expect(folder.read('shop.yaml')).toBe(theirs)
  await button('Keep mine').click()
  await saveAndExpect(['29', '30'], ['1.10', '1.11'])
  expect(readFileSync(folder.path('shop.yaml.1.bak'), 'utf8')).toContain('value: 31')

  // The text completes from the schema, the form follows it, and both show what the command line would.
  await text.getByText('Solo plan').click()
  await page.keyboard.press('End')
  await page.keyboard.press('Enter')
  await page.keyboard.type('timeo')
  await region('Text').getByText('Seconds that the agent may take').first().waitFor()
  await page.keyboard.press('Enter')
  await page.keyboard.type('soon')
  await eventually(() => field('Time-out').inputValue()).toBe('soon')
  await eventually(() => field('Time-out').getAttribute('aria-invalid')).toBe('true')
  await region('Text').locator('.squiggly-error').waitFor()
  await field('Time-out').fill('45')

  // The draft outlives the page and the engine.
  const draft = async () => (await studio.call('files.drafts', { file: 'shop.yaml' })).value.drafts[0]?.text
  await eventually(draft).toContain('timeout: 45')
  await studio.app.evaluate(({ app }) =>
    process.kill(app.getAppMetrics().find(({ name }) => name === 'Checkride engine').pid, 'SIGKILL'),
  )
  await page.getByText('The engine stopped unexpectedly.').waitFor()
  await page.reload()
  await page.getByText('Your unsaved changes are back.').waitFor()
  await saveAndExpect(['Solo plan cost?\r\n', 'Solo plan cost?\r\n    timeout: 45\r\n'])
  expect(existsSync(folder.path('shop.yaml.2.bak'))).toBe(false)
})

test('typing and picking stay with their task or target while the file changes on disk, and over a reload', async () => {
  const site = await serve(() => ({
    licence: 'MIT',
    plans: [
      { name: 'Pro Plus', price: 48 },
      { name: 'Pro', price: 24 },
    ],
  }))
  const task = (id, question = 'Same?') => ({ id, question, expect: { contains: ['yes'] } })
  const written = (...tasks) => JSON.stringify({ tasks }, null, 2)
  const folder = project({ 'p.json': written(task('a'), task('b')) })
  const studio = await openStudio(folder)
  const { page, button, rows } = studio
  const { field, section, saved } = helpers(studio)
  await page.evaluate(() => location.assign('#screen=pack&file=p.json&task=b'))
  await page.getByText('2 of 2').waitFor()
  await field('Question').fill('Before')
  folder.write('p.json', written(task('b'), task('new'), task('a')))
  await page.getByText('1 of 3').waitFor()
  await page.keyboard.type(' and after')
  await button('Save').click()
  await saved()
  expect(folder.json('p.json').tasks).toEqual([task('b', 'Before and after'), task('new'), task('a')])

  // So does typing in an item of a list.
  const expecting = (...contains) => ({ ...task('b'), expect: { contains } })
  await field('Contains 1').focus()
  await page.keyboard.press('End')
  folder.write('p.json', written(expecting('first', 'yes'), task('new'), task('a')))
  await field('Contains 3').waitFor()
  await page.keyboard.type(' indeed')
  await button('Save').click()
  await saved()
  expect(folder.json('p.json').tasks[0]).toEqual(expecting('first', 'yes indeed'))

  const pickField = async (name) => {
    await button('Pick from a URL').click()
    await field('URL', page.getByRole('dialog')).fill(site.url)
    await page.keyboard.press('Enter')
    if (name === 'price 24') await page.getByRole('button', { name: /^Trust/ }).click()
    await rows('Fields').filter({ hasText: name }).click()
  }
  await rows('Tasks').filter({ hasText: /^new/ }).click()
  await page.getByRole('button', { name: 'Add a kind of check', exact: true }).click()
  await page.getByRole('menuitem', { name: /^Answer/ }).click()
  await pickField('price 24')
  folder.write('p.json', written(task('a'), task('b'), task('c'), task('new')))
  await page.getByText('4 of 4').waitFor()
  await button('Use this value').click()
  await page.getByRole('radio', { name: 'Form' }).check()
  await page.reload()
  await page.getByText('4 of 4').waitFor()
  expect(page.url()).toMatch(/task=new&view=form$/)
  expect(await field('Field').inputValue()).toBe('plans.name=Pro.price')
  expect(await page.getByRole('combobox', { name: 'Answer type' }).inputValue()).toBe('number')
  await pickField('MIT')
  await button('Use this value').click()
  await button('Save').click()
  await saved()
  const picked = { answer_type: 'string', ground_truth: { method: 'http_json', url: site.url, field: 'licence' } }
  expect(folder.json('p.json').tasks).toEqual([task('a'), task('b'), task('c'), { ...task('new'), ...picked }])

  folder.write('checkride.yaml', 'targets:\n  mine: http://127.0.0.1:1\n')
  await section('Targets')
  await field('Address').fill('http://127.0.0.1:2')
  folder.write('checkride.yaml', 'targets:\n  other: http://127.0.0.1:1\n  mine: http://127.0.0.1:1\n')
  await rows('Targets').filter({ hasText: 'other' }).waitFor()
  await page.keyboard.type('/ask')
  for (const name of ['Command', 'Model', 'URL']) await page.getByRole('radio', { name }).check()
  await button('Save').click()
  await saved()
  expect(folder.read('checkride.yaml')).toBe('targets:\n  other: http://127.0.0.1:1\n  mine: http://127.0.0.1:2/ask\n')
  expect(page.url()).toMatch(/name=mine$/)
})

test('a JSON pack takes a tools task and pasted rows, JSON Lines are edited as text, and a workbook is only run', async () => {
  const agent = await serve(() => 'It is 7.')
  const bytes = workbook({
    Tasks: [
      ['id', 'question', 'ground_truth.value'],
      ['a', 'How many?', [7]],
    ],
  })
  const folder = project({
    'trip.json': { name: 'trip', tasks: [{ id: 'hello', question: 'Hi', expect: { contains: ['hi'] } }] },
  })
  const studio = await openStudio(folder)
  const { page, button, region, rows } = studio
  const { field, section, choose, saved } = helpers(studio)
  const card = (name) => page.getByRole('group', { name, exact: true })
  await preferForm(page)
  await page.evaluate(() => location.assign('#screen=pack&file=trip.json'))

  await choose('Add a task', 'Tools task')
  await field('Question').fill('Book a flight.')
  await field('Name', card('Call 1')).fill('book')
  await card('Call 1').getByRole('combobox', { name: 'Kind' }).selectOption('Call with…')
  await field('Arguments: new name').fill('seats')
  await page.keyboard.press('Enter')
  await field('Arguments: seats').fill('2')
  await button('Add call').click()
  await field('Name', card('Call 2')).fill('search')
  await choose('Actions for call 2', 'Move up')
  await choose('More for Tool calls', 'Hosted tools')
  for (const [index, name] of ['search', 'book'].entries()) {
    await button('Add tool').click()
    await field('Name', card(`Tool ${index + 1}`)).fill(name)
    await field('Returns', card(`Tool ${index + 1}`)).fill('{"ok": true}')
  }
  await region('Task').getByRole('checkbox', { name: 'tool-error' }).check()
  await choose('Add a kind of check', 'Conversation')
  await button('Add turn').click()
  await field('Question', card('Turn 1')).fill('Which seats?')
  await field('Contains 1', card('Turn 1')).fill('007')
  await expectAccessible(page)

  await choose('Add a task', 'Paste rows')
  await field('Rows').fill('Capital of Norway?\teasy\tOslo\nWhich version?\thard\t1.10\n')
  await page.getByLabel('Column 2').selectOption('Leave out')
  await page.getByLabel('Column 3').selectOption('True value')
  await expectAccessible(page)
  await button('Add 2 tasks').click()
  // The button keeps the focus, so that a task can be moved further by pressing it again.
  await button('Move the task up').press('Enter')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Enter')
  await button('Save').click()
  await saved()
  expect(folder.json('trip.json').tasks.slice(1)).toEqual([
    {
      id: 'task-2',
      question: 'Book a flight.',
      expected_tools: ['search', { name: 'book', args: { seats: 2 } }],
      tools: ['search', 'book'].map((name) => ({ name, returns: { ok: true } })),
      variants: ['clean', 'tool-error'],
      turns: [{ question: 'Which seats?', expect: { contains: ['007'] } }],
    },
    { id: 'task-4', question: 'Which version?', ground_truth: { value: '1.10', method: 'static' } },
    { id: 'task-3', question: 'Capital of Norway?', ground_truth: { value: 'Oslo', method: 'static' } },
  ])
  expect((await cli(folder, ['validate', 'trip.json'])).code).toBe(0)

  folder.write('sheet.xlsx', bytes)
  folder.write('lines.jsonl', '{"id": "b", "question": "q", "expect": {"contains": "7"}}')
  await section('Packs')
  await rows('Packs').filter({ hasText: 'lines.jsonl' }).dblclick()
  await page.getByText('This kind of pack is edited as text.').waitFor()
  await section('Packs')
  await rows('Packs').filter({ hasText: 'sheet.xlsx' }).dblclick()
  await page.getByText('Edit this pack in a spreadsheet program').waitFor()
  expect((await studio.call('files.save', { file: 'sheet.xlsx', text: 'x', version: sha256(bytes) })).ok).toBe(false)
  await button('Run').click()
  await page.getByRole('textbox', { name: 'URL, function or command' }).fill(agent.url)
  await button('Start run').click()
  await page.getByRole('button', { name: /^Trust/ }).click()
  await studio.summarySays('100%')
})
