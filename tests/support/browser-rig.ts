import { vi } from 'vitest'
import { observeBrowser } from '../../src-main/observers/browser/observe.ts'
import { BrowserPool } from '../../src-main/observers/browser/pool.ts'
import { runSteps } from '../../src-main/observers/browser/steps/run-steps.ts'
import { scopeNow } from '../../src-main/observers/scope.ts'
import { gradeBrowser } from '../../src-shared/checks/browser/grade-browser.ts'
import { taskSchema } from '../../src-shared/pack/task.ts'

/** Its browser ends with this process. */
const pool = new BrowserPool({})

/**
 * One attempt in a browser that the tests share. `pages` is the start page's HTML, or files by their paths.
 * `act` gets `script(js)`, which runs in the page's own world as an agent's would, `leave(js, path)` for a script that
 * goes to another page, and `steps(...)`.
 */
export async function attempt(
  pages,
  browser,
  act,
  { variant = 'clean', report = () => {}, seed = 1, state, turns, timezone } = {},
) {
  const files = Object.entries(typeof pages === 'string' ? { '/index.html': pages } : pages)
  const encoded = files.map(([path, html]) => [path, Buffer.from(`<!doctype html>${html}`).toString('base64')])
  const task = taskSchema.parse({ id: 't', question: 'q', state, timezone, browser: { fixture: '.', ...browser } })
  const job = { task, variables: {}, variant, seed, fixture: { hash: '', files: Object.fromEntries(encoded) } }
  const { signal } = new AbortController()
  const rig = await observeBrowser({ job, pool, use: { isOutside: false, env: {} }, signal, report })
  const { session } = rig
  const script = async (expression) => {
    const options = { expression, awaitPromise: true, returnByValue: true, replMode: true }
    const { result, exceptionDetails } = await session.activeTab.channel.send('Runtime.evaluate', options)
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description)
    return result.value
  }
  const leave = async (expression, path) => {
    // The script's answer races with the navigation, and may be lost with the page.
    await script(expression).catch((error) => {
      if (!/navigated or closed|context was destroyed/.test(error.message)) throw error
    })
    await vi.waitUntil(() => session.activeTab.url.includes(path), { timeout: 30_000 })
  }
  const steps = (...list) => runSteps(session, list, { signal, files: [{ path: 'in/note.txt', text: 'a note' }] })
  const outcome = await act({ script, leave, steps, session, signal }).catch(async (error) => {
    await rig.finish()
    throw error
  })
  const evidence = JSON.parse(JSON.stringify(await rig.finish({ turns })))
  const { checks } = gradeBrowser(task.browser, evidence.browser, scopeNow())
  return {
    outcome,
    evidence,
    checks,
    failed: checks.filter(({ passed }) => !passed).map(({ id }) => id),
    actions: evidence.browser.events.flatMap((event) => event.action ?? []),
  }
}
