import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { basename } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findElectron } from '../../setup/electron.js'
import { addPrograms } from '../scripts/support.ts'
import { expectAccessible } from '../support/axe.ts'
import { isolatedEnv } from '../support/cli.ts'
import { needsUnix } from '../support/platform.ts'
import { project, ROOT } from '../support/project.ts'
import { staticTask } from '../support/run.ts'
import { serve } from '../support/server.ts'
import { chooseFromMenu, choosePath, eventually, launchStudio } from '../support/studio.ts'

const PACK = { 'pack.json': [{ id: 'a', question: 'Why?', expect: { contains: ['because'] } }] }

test('one window moves between folders, remembers them, its size and its theme, and announces a long run', {
  timeout: 120_000,
}, async () => {
  const [first, second] = [project(), project(PACK)]
  const { app, page, button } = await launchStudio(first)
  await button('New pack').waitFor()
  await page.getByRole('radio', { name: 'Dark theme' }).check()
  await expectAccessible(page)
  await chooseFromMenu(app, 'shortcuts')
  await page.getByRole('dialog').getByText('Replay without the agent').waitFor()
  await expectAccessible(page)

  await choosePath(app, second.folder)
  await chooseFromMenu(app, 'open-folder')
  await page.getByText('This folder has 1 pack').waitFor()
  await page.keyboard.press('n')
  await button('Start run').waitFor()
  await expectAccessible(page)

  const { ELECTRON_RUN_AS_NODE, ...env } = isolatedEnv(first.folder)
  const another = spawn(findElectron(), [ROOT, first.folder, '--no-sandbox'], { env, stdio: 'ignore' })
  onTestFinished(() => void another.kill('SIGKILL'))
  expect(await once(another, 'exit')).toEqual([0, null])
  await button('New pack').waitFor()

  await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ x: 10, y: 10, width: 1000, height: 600 }),
  )
  await eventually(() => page.evaluate(() => outerWidth)).toBe(1000)
  await app.close()

  const again = await launchStudio(first)
  await again.button(basename(first.folder)).click()
  expect(await again.page.evaluate(() => [outerWidth, getComputedStyle(document.documentElement).colorScheme])).toEqual(
    [1000, 'dark'],
  )
  await again.page.getByRole('button', { name: basename(second.folder) }).click()
  await again.page.getByText('This folder has 1 pack').waitFor()

  // The end of a long run is announced when the window is in the background.
  const reply = Promise.withResolvers()
  const agent = await serve(() => reply.promise)
  await again.startRun({ 'URL, function or command': agent.url, Name: 'nightly' })
  await again.button('Trust and run').click()
  await again.summarySays('Running')

  await again.app.evaluate(({ BrowserWindow, Notification }) => {
    const now = Date.now
    Date.now = () => now() + 60_000
    BrowserWindow.getAllWindows()[0].isFocused = () => false
    // The test's display has no notification service.
    Notification.isSupported = () => true
    Notification.prototype.show = function () {
      globalThis.announced = [this.title, this.body]
    }
  })
  reply.resolve('Just because.')
  await eventually(() => again.app.evaluate(() => globalThis.announced)).toEqual([
    'nightly has finished',
    '1 passed, 0 failed.',
  ])
})

test("started from the desktop, the app finds a program that only the shell's start-up files put on PATH", async () => {
  needsUnix('a login shell')
  const work = project({ 'pack.json': [staticTask('a', 'yes')], '.bash_profile': 'PATH="$HOME/tools:$PATH"' })
  addPrograms(work, { 'tools/my-agent': 'echo yes' })
  const fromDesktop = { TERM: '', XDG_CURRENT_DESKTOP: 'XFCE', SHELL: '/bin/bash', HOME: work.folder }
  const { call } = await launchStudio(work, work.folder, fromDesktop)
  await call('workspace.trust', {})
  const { run_id } = (await call('runs.start', { packs: ['pack.json'], target: 'cmd:my-agent' })).value
  await eventually(async () => (await call('runs.get', { run_id })).value.run.passed).toBe(1)
})
