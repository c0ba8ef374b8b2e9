import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { findElectron } from '../../setup/electron.js'
import { isolatedEnv } from './cli.ts'
import { ROOT } from './project.ts'

const PATIENCE_MS = 30_000

export function chooseFromMenu(app, id) {
  return app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id)
}

/** In place of the system's own dialogs: from now on, the button at `response` is pressed in each question. */
export function answerQuestions(app, response) {
  return app.evaluate(({ dialog }, response) => {
    globalThis.questions = []
    dialog.showMessageBox = async (_window, { message }) => {
      globalThis.questions.push(message)
      return { response }
    }
  }, response)
}

/** From now on, this is the path that the user chooses in each file dialog. */
export function choosePath(app, path) {
  return app.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })
    dialog.showSaveDialog = async () => ({ canceled: false, filePath: path })
  }, path)
}

async function launch(folder, path, moreEnv) {
  const { ELECTRON_RUN_AS_NODE, ...env } = isolatedEnv(folder, moreEnv)
  const app = await _electron.launch({
    executablePath: findElectron(),
    args: [ROOT, path, '--disable-gpu'],
    env,
    // Chromium's own sandbox refuses to start as root.
    chromiumSandbox: process.getuid?.() !== 0,
  })
  const page = await app.firstWindow()
  page.setDefaultTimeout(PATIENCE_MS)
  return { app, page }
}

async function quit(app) {
  // A run may still be under way. This fails if the test has closed the app itself.
  await answerQuestions(app, 1).catch(() => {})
  await app.close()
}

/** An error in the page fails the test. */
function expectNoErrors(page) {
  const errors = []
  const note = (error) => errors.push(error.message)
  page.on('pageerror', note)
  onTestFinished(() => {
    page.off('pageerror', note)
    expect(errors).toEqual([])
  })
}

async function showRuns(page) {
  await page.waitForURL(/#screen=/)
  await page.evaluate(() => location.replace('#screen=runs'))
}

/** Starts the built desktop app for one test: one of how it starts or ends, or of what it finds in its environment. */
export async function launchStudio({ folder }, path = folder, moreEnv = {}) {
  const { app, page } = await launch(folder, path, moreEnv)
  expectNoErrors(page)
  onTestFinished(() => quit(app))
  if (path === folder) await showRuns(page)
  return controlsOf({ app, page })
}

/** The app that the last test left with nothing under way. It ends with this process. */
let idle = null

async function launchShared() {
  const folder = mkdtempSync(join(tmpdir(), 'checkride-studio-'))
  const { app, page } = await launch(folder, folder)
  app.process().once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  await page.waitForURL(/#screen=/)
  return { app, page, size: await page.evaluate(() => ({ width: innerWidth, height: innerHeight })) }
}

/**
 * Opens a project's folder, at its list of runs, in a window that earlier tests have used.
 * The engine and the page are new, as they are for every folder that the app opens. `moreEnv` is for the engine.
 */
export async function openStudio({ folder }, moreEnv = {}) {
  const shared = idle ?? (await launchShared())
  idle = null
  const { app, page, size } = shared
  const controls = controlsOf(shared)
  expectNoErrors(page)
  onTestFinished(async ({ task }) => {
    if (task.result.state === 'fail' || page.isClosed()) return quit(app)
    // Other screens go on reading and writing the folder.
    await page.evaluate(() => location.replace('#screen=runs'))
    const { value: runs } = await controls.call('runs.list', {})
    if (runs.some(({ status }) => status === 'running')) return quit(app)
    idle = shared
  })

  await page.evaluate(() => {
    localStorage.clear()
    sessionStorage.clear()
  })
  await page.emulateMedia({ colorScheme: 'light' })
  if (page.viewportSize()) await page.setViewportSize(size)
  const env = { CHECKRIDE_HOME: isolatedEnv(folder).CHECKRIDE_HOME, ...moreEnv }
  await app.evaluate((_, env) => {
    for (const [name, value] of globalThis.replaced ?? []) {
      if (value === undefined) delete process.env[name]
      else process.env[name] = value
    }
    globalThis.replaced = Object.keys(env).map((name) => [name, process.env[name]])
    Object.assign(process.env, env)
  }, env)
  await choosePath(app, folder)
  await Promise.all([page.waitForEvent('load'), chooseFromMenu(app, 'open-folder')])
  await showRuns(page)
  return controls
}

function controlsOf({ app, page }) {
  const button = (name) => page.getByRole('button', { name, exact: true })
  const region = (name) => page.getByRole('region', { name, exact: true })
  return {
    app,
    page,
    button,
    region,
    /** Calls the engine as the page does, and answers with the outcome. */
    call: async (...call) => JSON.parse(await page.evaluate((call) => window.checkride.call(...call), call)),
    rows: (list) => page.getByRole('listbox', { name: list, exact: true }).getByRole('option'),
    /** Waits for the run's summary to show a text. */
    summarySays: (text) => region('Summary').getByText(text, { exact: true }).waitFor(),
    backToRuns: () => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: 'Runs' }).click(),
    /** From the run list: fills in the form's fields, by their labels, and presses Start. */
    async startRun(fields) {
      await button('New run').click()
      for (const [name, value] of Object.entries(fields)) await page.getByRole('textbox', { name }).fill(value)
      await button('Start run').click()
    },
  }
}

/** Packs open in the form alone, as for a user who chose that view. The text editor is costly to load and to draw. */
export function preferForm(page) {
  return page.evaluate(() => localStorage.setItem('pack.view', JSON.stringify('form')))
}

/** An assertion on something in the window, tried until it holds. */
export function eventually(read) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 100 })
}
