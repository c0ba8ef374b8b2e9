// Makes the pictures in docs/images from the demo, in the built app. It needs a display.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron } from 'playwright-core'
import { findElectron } from './setup/electron.js'
import { ROOT } from './setup/paths.js'

const executablePath = findElectron()
if (!executablePath) throw new Error('Electron is not set up. Run "npm run setup" first.')

const scratch = mkdtempSync(join(tmpdir(), 'checkride-screenshots-'))
const folder = join(scratch, 'my-agent')
mkdirSync(folder)
const { ELECTRON_RUN_AS_NODE, CHECKRIDE_STORE, ...env } = process.env
const app = await _electron.launch({
  executablePath,
  args: [ROOT, folder],
  env: { ...env, CHECKRIDE_HOME: join(scratch, 'home') },
  chromiumSandbox: process.getuid?.() !== 0,
})

try {
  const page = await app.firstWindow()
  await page.setViewportSize({ width: 1280, height: 720 })

  async function capture(name: string, colorScheme: 'light' | 'dark'): Promise<void> {
    await page.emulateMedia({ colorScheme })
    await page.mouse.move(0, 0)
    await page.screenshot({ path: join(ROOT, 'docs/images', `${name}.png`) })
  }

  await page.getByRole('button', { name: 'Run the demo' }).click()
  await page.getByText('Gate missed').waitFor()
  await capture('run', 'light')

  await page.getByRole('button', { name: 'Open first failure' }).click()
  await page.getByRole('region', { name: 'Verdict' }).waitFor()
  await capture('attempt', 'light')
  await capture('attempt-dark', 'dark')

  await page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: 'Runs' }).click()
  await page.getByRole('option').filter({ hasText: 'demo-browser-candidate' }).click({ timeout: 180_000 })
  await page.getByRole('button', { name: 'Open first failure' }).click({ timeout: 180_000 })
  await page.getByRole('img', { name: 'The page' }).waitFor()
  await page.setViewportSize({ width: 1280, height: 800 })
  await capture('attempt-browser', 'light')
} finally {
  await app.close()
  rmSync(scratch, { recursive: true, force: true })
}
