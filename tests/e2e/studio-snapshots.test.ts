import { expect, test } from 'vitest'
import { expectAccessible } from '../support/axe.ts'
import { cli } from '../support/cli.ts'
import { payingShop } from '../support/paying-shop.ts'
import { openReport } from '../support/report-page.ts'
import { eventually, openStudio, preferForm } from '../support/studio.ts'

async function expectReplayInTerminalAndReport(work, id) {
  const shown = (await cli(work, ['show', id, 'pay'])).stdout
  expect(shown).toContain('Checkpoint paid observed "Card declined" in the recording and "Out of stock" in the replay.')
  expect(shown).toMatch(/Page actions\n +1\. fill.*\n +2\. fill.*\n +3\. check.*\n +4\. click/)
  expect(shown).toMatch(/The page at the end\n +- p: "Card declined"\n +\+ p: "Out of stock"/)

  await cli(work, ['report', id, '--report', 'out/r.html'])
  const table = (await openReport(work.path('out/r.html'))).page.locator('table.pair')
  expect(await table.locator('thead').innerText()).toMatch(/Recording.*Replay/s)
  expect(await table.locator('.divergence + tr').innerText()).toMatch(/Card declined.*Out of stock/s)
}

test('a snapshot is shown dead, compared with a replay, and picked from', { timeout: 300_000 }, async () => {
  const { work, shop, server } = await payingShop()
  await cli(work, ['run', 'pack.json', '--target', 'builtin:reference'])
  const { page, button, region, rows } = await openStudio(work)
  await preferForm(page)
  await rows('Runs').first().dblclick()
  await button('Open first failure').click()

  server.requests.length = 0
  const frame = page.getByTitle('Snapshot of the page')
  const inPage = (read) =>
    frame.evaluate((element, css) => {
      const found = element.contentDocument.querySelector(css)
      return found.naturalWidth ?? found.value ?? found.textContent
    }, read)
  /** The frame is scaled, which Playwright's own clicks do not allow for. */
  async function clickInPage(css) {
    const { x, y } = await frame.evaluate((element, css) => {
      const [outer, inner] = [element, element.contentDocument.querySelector(css)].map((one) =>
        one.getBoundingClientRect(),
      )
      const scale = outer.width / element.offsetWidth
      return { x: outer.x + (inner.x + 10) * scale, y: outer.y + (inner.y + inner.height / 2) * scale }
    }, css)
    await page.mouse.move(x, y)
    await page.mouse.click(x, y)
  }

  await page.getByRole('radio', { name: 'Snapshot' }).check()
  await eventually(() => inPage('[role=status]')).toBe('Card declined')
  expect([await inPage('.card'), await inPage('[type=password]'), await inPage('h1 img')]).toEqual([
    'Card [masked]',
    '[masked]',
    40,
  ])
  await clickInPage('a')
  await clickInPage('button')
  await expectAccessible(page)
  const walls = await frame.evaluate(async ({ contentDocument: inner }, src) => {
    const refusal = new Promise((resolve) => inner.addEventListener('securitypolicyviolation', resolve))
    inner.body.append(Object.assign(inner.createElement('img'), { src }))
    return {
      refused: (await refusal).blockedURI,
      hasScripts: !inner.defaultView.matchMedia('(scripting: none)').matches,
    }
  }, `${server.url}/late`)
  expect([walls, server.requests]).toEqual([{ refused: `${server.url}/late`, hasScripts: false }, []])
  await page.getByRole('listbox', { name: 'Timeline' }).press('Home')
  await eventually(() => inPage('input')).toBe('')
  await rows('Timeline').filter({ hasText: 'Name' }).click()
  await eventually(async () => [await inPage('input'), await inPage('[type=password]')]).toEqual(['Pat', ''])

  shop.message = 'Out of stock'
  await button('Replay').click()
  await button('Trust and run').click()
  await button('Open beside the recording').click()
  await eventually(() => region('First divergence').innerText()).toContain('"Out of stock" in the replay')
  const picture = () => page.getByAltText('Recording’s page').getAttribute('src')
  const atTheEnd = await picture()
  await page.getByRole('slider', { name: 'Moment' }).press('Home')
  await page.getByText('At the start').waitFor()
  await eventually(picture).not.toBe(atTheEnd)
  await page.getByRole('slider', { name: 'Moment' }).press('End')
  await page.getByRole('radio', { name: 'Snapshots' }).check()
  await eventually(() => rows('Differences in the pages').allInnerTexts()).toEqual([
    expect.stringMatching(/Card declined.*Out of stock/s),
  ])
  const marked = () =>
    page
      .getByTitle('Replay’s snapshot')
      .evaluate(({ contentDocument }) => contentDocument.getAnimations().map(({ effect }) => effect.target.textContent))
  await eventually(async () => [...new Set(await marked())]).toEqual(['Out of stock'])
  await expectAccessible(page)

  const [, replay] = /([\da-f]{12}).* of 1 replay/.exec((await cli(work, ['show', 'latest'])).stdout)
  await expectReplayInTerminalAndReport(work, replay)

  await page.getByRole('link', { name: 'Recording' }).click()
  await button('Pick').click()
  await eventually(() => inPage('input')).toBe('Pat')
  const attempt = await page.evaluate(() => location.hash)
  await clickInPage('input')
  await page.getByRole('dialog').getByText('This attempt meets it').waitFor()
  await page.evaluate((hash) => location.assign(hash), attempt)
  await button('Pick').press('Enter')
  await page.getByLabel('Element to check').selectOption('Name (input)')
  await expectAccessible(page)
  await button('Check this').press('Enter')
  await page.getByRole('dialog').getByText('This attempt meets it').waitFor()
  await expectAccessible(page)
  await button('Write into the task').click()
  await button('Save and regrade').click()
  await button('Open first failure').click()
  await eventually(() => region('Checkpoints').innerText()).toMatch(/name.*"Pat"/s)
  expect(work.json('pack.json')[0].browser.checkpoints[1]).toEqual({
    id: 'name',
    find: { label: 'Name' },
    value: 'Pat',
  })
})
