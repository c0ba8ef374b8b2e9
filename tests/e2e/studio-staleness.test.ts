import { expect, test } from 'vitest'
import { cli } from '../support/cli.ts'
import { project } from '../support/project.ts'
import { serve } from '../support/server.ts'
import { openStudio, preferForm } from '../support/studio.ts'

const PACK = `- id: stock
  question: How many are in stock?
  ground_truth: {method: static, value: seven}
`

test('what the editors and the oracle picker show is what is saved, and a result says when it is no longer current', async () => {
  const agent = await serve(() => ({ answer: 'seven' }))
  const folder = project({
    'checkride.yaml': `targets:\n  one: {use: "${agent.url}"}\n  two: {use: "${agent.url}/2"}\n`,
    'task-packs/stock.yaml': PACK,
  })
  const { page, button, region } = await openStudio(folder)
  await preferForm(page)
  const field = (name) => page.getByRole('textbox', { name, exact: true })
  const section = (name) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name }).click()

  await section('Targets')
  await button('Send test').click()
  await page.getByRole('button', { name: /^Trust/ }).click()
  const answered = region('Test').getByText('Answered', { exact: true })
  await answered.waitFor()
  await field('Address').fill(`${agent.url}/other\n`)
  await answered.waitFor({ state: 'detached' })
  await field('Name').fill('first')
  await page.keyboard.press('ControlOrMeta+s')
  await expect
    .poll(() => folder.read('checkride.yaml'), { timeout: 30_000 })
    .toContain(`first: {use: "${agent.url}/other"}`)

  await section('Packs')
  await page.getByText('stock', { exact: true }).first().click()
  await button('Try task').click()
  await region('Verdict')
    .getByText(/^Correct/)
    .waitFor()
  await page.getByRole('combobox', { name: 'Target' }).selectOption('two')
  await region('Verdict').getByText('By first').waitFor()

  // The picker reads with the defaults that the saved task will have.
  const site = await serve((_, response) =>
    response.setHeader('content-type', 'text/html').end('<p title="$19">$24</p>'),
  )
  folder.write(
    'task-packs/prices.yaml',
    `defaults:
  ground_truth: {method: http_css, attribute: title}
tasks:
  - id: price
    question: What does it cost?
    ground_truth: {url: "${site.url}", selector: p}
`,
  )
  await section('Packs')
  await page.getByText('prices', { exact: true }).first().click()
  await button('Pick from a URL').click()
  await page.getByPlaceholder('https://example.com/pricing').press('Enter')
  await button('$24').click()
  await expect.poll(() => region('Reading').locator('.picked-value').innerText(), { timeout: 30_000 }).toBe('$19')
})

test('a comparison with a candidate that was mostly skipped is not shown as clean', async () => {
  const agent = await serve(() => ({ answer: 'seven', trace: { cost_usd: 1 } }))
  const folder = project({ 'stock.yaml': PACK })
  const run = ['run', 'stock.yaml', '--target', agent.url, '--repeat', '10', '--concurrency', '1']
  await cli(folder, [...run, '--name', 'whole'])
  await cli(folder, [...run, '--name', 'thrifty', '--max-cost', '1'])
  const { page, rows, region, summarySays } = await openStudio(folder)
  for (const name of ['whole', 'thrifty']) await rows('Runs').filter({ hasText: name }).locator('.runs-tick').click()
  await page.getByRole('button', { name: /^Compare/ }).click()
  await summarySays('Partly compared')
  expect(await region('Summary').innerText()).toContain("90% of the candidate's attempts were skipped.")
})
