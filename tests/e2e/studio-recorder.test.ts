import { chmodSync } from 'node:fs'
import { chromium } from 'playwright-core'
import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { findBrowser } from '../../setup/find-browser.js'
import { expectAccessible } from '../support/axe.ts'
import { project } from '../support/project.ts'
import { deadUrl } from '../support/server.ts'
import { eventually, openStudio, preferForm } from '../support/studio.ts'

// A window and three browsers have to start.
vi.setConfig({ testTimeout: 240_000 })

const SHOP = `<!doctype html><title>Shop</title><h1>Order</h1>
<label>Email <input id="email"></label> <label>Password <input id="word" type="password"></label> <button id="order">Order</button> <p role="status"></p>
<button id="cancel" onclick="document.title = 'cancelled'">Cancel</button>
<script>
order.onclick = async () => {
  if (word.value !== 'made-up-word') return
  await fetch('/orders', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ email: email.value }) })
  document.querySelector('p').innerHTML = 'Order <b>confirmed</b>'
}
</script>`

/** The user's hands: the browser that has a window also gets a debugging port, for the test to work it by. */
function lendWindow(folder, url) {
  const port = `--remote-debugging-port=${new URL(url).port}`
  folder.write(
    'browser.sh',
    `#!/bin/sh\ncase "$*" in *--headless*) ;; *) set -- ${port} --disable-gpu "$@" ;; esac\nexec "${findBrowser()}" "$@"\n`,
  )
  chmodSync(folder.path('browser.sh'), 0o755)
  return { CHECKRIDE_BROWSER: folder.path('browser.sh') }
}

async function pageAt(url) {
  const browser = await chromium.connectOverCDP(url)
  return browser
    .contexts()
    .flatMap((context) => context.pages())
    .find((page) => page.url().startsWith('http'))
}

test.skipIf(process.platform === 'win32')(
  'a browser task is recorded, given checkpoints by clicking, and audited',
  async () => {
    const folder = project({
      'shop.html': SHOP,
      'shop.yaml': '# Recorded jobs\nname: shop\ntasks: []\n',
    })
    const hands = await deadUrl()

    const { page, button, region } = await openStudio(folder, lendWindow(folder, hands))
    await preferForm(page)
    await page.evaluate(() => location.assign('#screen=pack&file=shop.yaml'))

    await button('Record a task').click()
    await page.getByRole('textbox', { name: 'Start page' }).fill('shop.html')
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: /^Trust/ }).click()
    await page.getByText('Recording', { exact: true }).waitFor()
    const shop = await pageAt(hands)
    await shop.getByLabel('Email').fill('pat@example.test')
    await page.reload()
    await shop.getByLabel('Password').fill('made-up-word')
    await shop.getByRole('button', { name: 'Order' }).click()
    await region('Steps').getByText('3 steps').waitFor()

    await button('Pick checkpoints').click()
    await page.getByText('Picking', { exact: true }).waitFor()
    await shop.getByText('confirmed').click()
    await shop.getByRole('button', { name: 'Cancel' }).click()
    await eventually(() => region('Checkpoints').getByText('1 match', { exact: true }).count()).toBe(2)
    expect(await shop.title()).toBe('Shop')
    await button('Finish').click()

    await page.getByRole('checkbox', { name: /sends POST \/orders/ }).waitFor()
    await page.getByRole('checkbox', { name: /Cancel/ }).uncheck()
    await page.getByRole('textbox', { name: 'Question' }).fill('Order as Pat.')
    await page.reload()
    await button('Save and audit').waitFor()
    await expectAccessible(page)
    await button('Save and audit').click()
    await page.getByText('Not set').waitFor()
    await expectAccessible(page)
    const givePassword = async (word) => {
      await page.getByLabel('Value of TASK_PASSWORD').fill(word)
      await page.keyboard.press('Enter')
    }
    await givePassword('another-word')
    await button('Audit again').waitFor()
    await givePassword('made-up-word')
    await page.getByText('Audit passed').waitFor()
    await button('Close').click()
    await expectAccessible(page)
    expect(folder.read('shop.yaml')).toMatch(/^# Recorded jobs\nname: shop\ntasks:\n/)
    expect(folder.read('shop.yaml')).toContain('question: Order as Pat.')
    expect(folder.read('shop.yaml')).not.toContain('made-up-word')
    expect(parse(folder.read('shop.yaml')).tasks[0].browser).toMatchObject({
      fixture: 'shop.html',
      checkpoints: [
        { find: { label: 'Email' }, value: 'pat@example.test' },
        { request: { method: 'POST', path: '/orders', json: { email: 'pat@example.test' } } },
        { request: { method: 'POST', path: '/orders' }, count: 1 },
        { request: { method: 'DELETE' }, count: 0 },
        { find: { role: 'status' }, text: 'Order confirmed' },
      ],
      reference: [
        { fill: { label: 'Email' }, with: 'pat@example.test' },
        { fill: { label: 'Password' }, with: '${TASK_PASSWORD}' },
        { click: { role: 'button', name: 'Order' } },
      ],
    })
  },
)
