import { expect, test } from 'vitest'
import { project } from '../support/project.ts'
import { serve } from '../support/server.ts'
import { openStudio } from '../support/studio.ts'

test('the page has no Node, no network and no way out, and bad calls are refused', async () => {
  const outside = await serve(() => 'reached')
  const files = project({ 'pack.json': [{ id: 'a', question: 'Why?', expect: { contains: ['because'] } }] })
  const { app, page, button, call } = await openStudio(files)
  await button('New run').waitFor()

  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
  })
  expect(await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window))).toEqual([])
  expect(await page.evaluate(() => Object.keys(window.checkride))).toEqual(['call', 'onEvents', 'desktop'])

  const refused = [
    ['no.such.method', {}],
    ['constructor', {}],
    [7, {}],
    ['runs.get', null],
    ['runs.list', { extra: true }],
    ['attempts.list', { run_id: 'a', offset: -1, limit: 1 }],
    ['keys.trust', { key: files.path('pack.json'), name: '' }],
    ['bundles.import', { file_id: files.path('pack.json') }],
    ['runs.regrade', { run_id: 'a', file: '../pack.json' }],
    ['runs.start', { packs: ['pack.json'], target: outside.url }],
  ]
  for (const [method, input] of refused) {
    const outcome = await call(method, input)
    expect(outcome, String(method)).toMatchObject({
      ok: false,
      problems: [{ message: expect.any(String), fix: expect.any(String) }],
    })
  }
  expect((await call('bundles.verify', { file_id: files.path('pack.json') })).value).toEqual({ outcome: 'gone' })
  expect(await call('runs.list', {})).toEqual({ ok: true, value: [] })

  await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), outside.url)).rejects.toThrow('Failed to fetch')
  await expect(page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<b></b>'))).rejects.toThrow(
    'TrustedHTML',
  )
  expect(await page.evaluate((url) => window.open(url), outside.url)).toBeNull()
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')

  const prevented = await app.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
    return new Promise((resolve) => webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)))
  }, outside.url)
  expect(prevented).toBe(true)
  expect(outside.requests).toEqual([])
})
