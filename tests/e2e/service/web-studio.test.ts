import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, test } from 'vitest'
import { startServer, startService } from '../../support/api.ts'
import { expectAccessible } from '../../support/axe.ts'
import { cli } from '../../support/cli.ts'
import { project, ROOT } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'
import { eventually } from '../../support/studio.ts'
import { cable, openInBrowser, startWebStudio } from '../../support/web-studio.ts'

test('with no display, the studio is served behind a token, shows a failure, and exports and verifies its run', async () => {
  const [work, demo] = [project(), join(ROOT, 'examples/demo')]
  await cli(work, ['run', `${demo}/refunds.yaml`, '--target', `${demo}/clerk.mjs:answer`, '--only', 'refund-lamp'])
  const args = process.platform === 'linux' ? ['studio'] : ['studio', '--web']
  const studio = await startService(work, args, /http:\S+/, { DISPLAY: '', WAYLAND_DISPLAY: '' })
  const { origin } = new URL(studio.found)
  const call = { method: 'POST', body: JSON.stringify({ method: 'workspace.trust', input: {} }) }
  expect([(await fetch(origin)).status, (await fetch(`${origin}/studio/call`, call)).status]).toEqual([401, 401])

  const { page, complaints } = await openInBrowser(studio.found)
  await page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: 'Runs' }).click()
  await page.getByRole('listbox', { name: 'Runs', exact: true }).getByRole('option').click()
  await page.getByRole('button', { name: 'Open first failure' }).click()
  await page.reload()
  expect(await page.getByRole('region', { name: 'Verdict' }).innerText()).toContain('expected 35, got 155')

  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  const [download, chooser] = [page.waitForEvent('download'), page.waitForEvent('filechooser')]
  await page.getByRole('button', { name: 'Export signed bundle' }).click()
  const bundle = await (await download).path()
  await page.getByRole('button', { name: 'Choose a bundle…' }).click()
  await (await chooser).setFiles(bundle)
  await page.getByText('Verified', { exact: true }).waitFor()
  expect(complaints).toEqual([])
  expect((await studio.kill('SIGINT')).code).toBe(0)
})

test('a run is never shown as running once its server is cut off, silent, gone or another', async () => {
  let isHeld = true
  const agent = await serve(({ json }) => (json.context.task_id === 'b' && isHeld ? undefined : 'yes'))
  const files = project({ 'pack.json': [staticTask('a', 'yes'), staticTask('b', 'yes')] })
  const first = await startWebStudio(files)
  await first.call('workspace.trust')
  const { run_id } = await first.call('runs.start', { packs: ['pack.json'], target: agent.url })
  const line = await cable(first.url.port)
  const address = `http://127.0.0.1:${line.port}/${first.url.search}#screen=run&runId=${run_id}`
  const { page, button, region } = await openInBrowser(address, (page) => page.clock.install())
  const shown = () => page.getByRole('main').ariaSnapshot()
  const expectRunning = () => eventually(shown).toMatch(/^(?!.*does not answer).*Stop.*Running.*1 of 2 done/s)
  async function expectNoContact() {
    await eventually(shown).toMatch(/The server does not answer.*No contact/s)
    expect(await shown()).not.toMatch(/Running|Waiting for the agent|button "Stop"/)
  }
  await expectRunning()

  line.make('cut')
  await expectNoContact()
  await expectAccessible(page)
  // What is asked for meanwhile comes once the server is back.
  await page.getByRole('option').first().click()
  await page.getByText('Could not load the attempt').waitFor()
  line.make('whole')
  await region('Verdict').getByText('Correct').waitFor()
  await page.keyboard.press('Escape')
  await expectRunning()

  line.make('silent')
  await eventually(() => page.clock.fastForward(20_000).then(shown)).toContain('No contact')
  line.make('whole')
  await expectRunning()

  await first.kill()
  await expectNoContact()
  const second = await startWebStudio(files, first.url.port)
  await page.getByText('This page needs the server’s token').waitFor()
  expect((await page.reload()).status()).toBe(401)
  await page.getByLabel('Address or token').fill(first.found)
  await page.keyboard.press('Enter')
  await page.getByText('That is not this server’s token.').waitFor()
  await expectAccessible(page)
  await page.getByLabel('Address or token').fill(second.found)
  await page.keyboard.press('Enter')
  isHeld = false
  await button('Resume').click()
  await region('Summary').getByText('Gate met').waitFor()
})

test('the live view is complete when opened late, reloaded, or left by another tab, and can be enlarged', async () => {
  const lent = Promise.withResolvers()
  const agent = await serve(({ json }) => void lent.resolve(json.context.browser.cdp_url))
  const checkpoints = ['A', 'B'].map((label) => ({ id: label, find: { label }, value: 'x' }))
  const files = project({
    'form.html': '<label>A <input></label><label>B <input></label>',
    'pack.json': [{ id: 'form', question: 'Fill it in.', browser: { fixture: 'form.html', checkpoints } }],
  })
  const studio = await startWebStudio(files)
  await studio.call('workspace.trust')
  const { run_id } = await studio.call('runs.start', { packs: ['pack.json'], target: agent.url })
  const [tab] = (await chromium.connectOverCDP(await lent.promise)).contexts()[0].pages()
  await tab.getByLabel('A').fill('x')

  const address = `${studio.found}#screen=run&runId=${run_id}`
  const [{ page, button, region, complaints }, other] = [await openInBrowser(address), await openInBrowser(address)]
  const ticks = () => region('Live').getByLabel('Holds', { exact: true }).count()
  const picture = () => region('Live').getByAltText('The page').getAttribute('src')
  await other.region('Live').getByAltText('The page').waitFor()
  await page.reload()
  await eventually(ticks).toBe(1)
  const before = await picture()

  await other.page.keyboard.press('Escape')
  await tab.getByLabel('B').fill('x')
  await eventually(ticks).toBe(2)
  await eventually(picture).not.toBe(before)

  await button('Enlarge form').press('Enter')
  expect((await page.getByRole('dialog').getByAltText('The page').boundingBox()).height).toBeGreaterThan(400)
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'detached' })

  // A tab in the background gives up its connection, and catches up when it is seen again.
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)
  await Promise.all([page.waitForEvent('requestfailed', (one) => one.url().endsWith('/events')), setHidden(true)])
  await studio.call('runs.stop', { run_id })
  await setHidden(false)
  await button('Resume').waitFor()
  expect(complaints).toEqual([])
})

test("the server's dashboard shows a posted run as it arrives, and offers no way to start one", async () => {
  const agent = await serve(() => 'no')
  const api = await startServer(project())
  const { page, complaints } = await openInBrowser(api.url)
  // A studio that finds runs when it opens shows their history instead.
  await page.getByText('No runs yet').waitFor()
  await api.run({ name: 'Posted by CI', agent_endpoint: agent.url, pack: [staticTask('a', 'yes')] })
  await page.getByText('Posted by CI').waitFor()
  expect(await page.getByRole('button', { name: 'New run' }).count()).toBe(0)
  await page.getByText('Posted by CI').click()
  await page.getByText('Gate missed').waitFor()
  expect(complaints).toEqual([])
})
