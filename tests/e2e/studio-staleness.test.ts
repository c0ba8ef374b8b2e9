import { expect, test } from 'vitest'
import { project } from '../support/project.ts'
import { serve } from '../support/server.ts'
import { openStudio } from '../support/studio.ts'

const PACK = `- id: stock
  question: How many are in stock?
  ground_truth: {method: static, value: seven}
`

test('what the editors show is what is saved, and a result says when it is no longer current', async () => {
  const agent = await serve(() => ({ answer: 'seven' }))
  const folder = project({
    'checkride.yaml': `targets:\n  one: {use: "${agent.url}"}\n  two: {use: "${agent.url}/2"}\n`,
    'task-packs/stock.yaml': PACK,
  })
  const { page, button, region } = await openStudio(folder)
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
})
