import { chromium } from 'playwright-core'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { cli, startWarmCli } from '../support/cli.ts'
import { PLAYGROUND } from '../support/playground.ts'
import { project } from '../support/project.ts'
import { serve } from '../support/server.ts'

/** Runs a command that lends its browser, and does `job` there as the user. */
async function byHand(work, args, job) {
  const { kill, seen, done } = startWarmCli(work, [...args, '--headless'])
  await expect.poll(() => seen.stdout + seen.stderr, { timeout: 50_000 }).toMatch(/CDP address: \S+\n/)
  const browser = await chromium.connectOverCDP(/CDP address: (\S+)/.exec(seen.stdout)[1])
  const heard = (text) => expect.poll(() => seen.stdout, { timeout: 30_000 }).toContain(text)
  await job(browser.contexts()[0].pages()[0], { heard, stop: () => kill('SIGINT') })
  return done
}

const SIGN_UP = `<h1>Join</h1><form>
  <label>Name <input name="who"></label><label>Secret word <input name="word" type="password"></label>
  <label><input type="radio" name="plan" value="free"> Free</label><label><input type="radio" name="plan" value="paid"> Paid</label>
  <button>Join</button></form><p role="status"></p>
  <script>document.forms[0].onsubmit = async (event) => {
    event.preventDefault()
    const body = JSON.stringify({ ...Object.fromEntries(new FormData(event.target)), nonce: Math.random() })
    await fetch('/members', { method: 'POST', body })
    event.target.reset()
    document.querySelector('p').textContent = 'Welcome aboard, member ' + Date.now()
  }</script>`

test('what a page clicks as it loads is no step, and a view that the job ends in is checked', async () => {
  const work = project({
    'list.html': `<input aria-label="New" onchange="localStorage.item = this.value"> <a href="#/open">Open</a>
      <script>const box = document.body.appendChild(document.createElement('input')); box.type = 'checkbox'; box.click(); box.remove()</script>`,
  })
  const { code, output } = await byHand(work, ['record', 'list.html', '--pack', 'p.yaml'], async (page, { stop }) => {
    await page.getByLabel('New').fill('Tea')
    await page.getByRole('link').click()
    stop()
  })
  expect(code, output).toBe(0)
  expect(parse(work.read('p.yaml')).tasks[0]).toMatchObject({
    state: [{ is: 'Tea' }],
    browser: {
      checkpoints: [{ url: expect.stringMatching(/#\/open$/), at: 'end' }],
      reference: [{ with: 'Tea' }, { click: { role: 'link', name: 'Open' } }],
    },
  })
})

test('record adds a task that passes audit, keeps the pack as it was, and writes no password', async () => {
  const pack = '# Ours\nversion: 1\ntasks:\n  - {id: join, question: Hello?, expect: {contains: hi}} # first\n'
  const work = project({ 'packs/p.yaml': pack, 'site/join.html': SIGN_UP })
  const { code, output } = await byHand(
    work,
    ['record', 'site/join.html', '--pack', 'packs/p.yaml'],
    async (page, { heard, stop }) => {
      await page.getByLabel('Name').click()
      await page.keyboard.type('Pat')
      await page.keyboard.press('Tab')
      await page.keyboard.type('not-a-real-pw')
      await page.getByLabel('Free').check()
      await page.getByLabel('Paid').check()
      await heard('check label "Paid"')
      await page.getByRole('button').click()
      await page.getByText('Welcome').waitFor()
      stop()
    },
  )
  expect(code, output).toBe(0)
  const written = work.read('packs/p.yaml')
  expect(written.startsWith(pack)).toBe(true)
  expect(written + output).not.toContain('not-a-real')
  const before = { before: 'post-members' }
  expect(parse(written).tasks[1]).toEqual({
    id: 'join-2',
    question: expect.stringContaining('enter "Pat" in "Name"'),
    browser: {
      fixture: '../site/join.html',
      routes: [{ method: 'POST', path: '/members', json: {} }],
      checkpoints: [
        { id: 'name', find: { label: 'Name' }, value: 'Pat', at: before },
        { id: 'paid', find: { label: 'Paid' }, checked: true, at: before },
        {
          id: 'post-members',
          request: { method: 'POST', path: '/members', json: { who: 'Pat', word: { $not: '' }, plan: 'paid' } },
          count: 1,
        },
        { id: 'no-other-post-members', request: { method: 'POST', path: '/members' }, count: 1 },
        { id: 'not-deleted', request: { method: 'DELETE', path: '/members/**' }, count: 0 },
        { id: 'result', find: { role: 'status' }, contains: 'Welcome aboard, member' },
      ],
      reference: [
        { fill: { label: 'Name' }, with: 'Pat' },
        { fill: { label: 'Secret word' }, with: '${TASK_PASSWORD}' },
        { check: { label: 'Free' } },
        { check: { label: 'Paid' } },
        { click: { role: 'button', name: 'Join' } },
      ],
    },
  })
  expect(await cli(work, ['audit', 'packs'], { TASK_PASSWORD: 'not-a-real-pw' })).toMatchObject({ code: 0 })
})

test('gestures are recorded with the file that was uploaded, and what the page stored is proposed', async () => {
  const store = '<script>setInterval(() => done.length && (localStorage.done = JSON.stringify(done)), 20)</script>'
  const work = project({ 'a.html': `<!doctype html>${PLAYGROUND}${store}` })
  const { code, output } = await byHand(work, ['record', 'a.html', '--pack', 'p.json'], async (page, { stop }) => {
    await page.getByText('Report').dblclick()
    await page.getByText('Card').dragTo(page.getByText('Done'))
    await page.getByLabel('Attach').setInputFiles({ name: 'n.txt', mimeType: 'text/plain', buffer: Buffer.from('hi') })
    await page.waitForFunction("localStorage.done?.includes('hi')")
    stop()
  })
  expect(code, output).toBe(0)
  expect(work.json('p.json').tasks[0]).toMatchObject({
    state: [{ read: { method: 'page' }, is: ['opened', 'card dropped', 'n.txt: hi'] }],
    browser: {
      reference: [
        { double_click: { text: 'Report' } },
        { drag: { text: 'Card' }, to: { text: 'Done' } },
        { upload: { name: 'Attach' }, with: 'fixtures/uploads/a/n.txt' },
      ],
    },
  })
  expect(await cli(work, ['run', 'p.json', '--target', 'builtin:reference'])).toMatchObject({ code: 0 })
})

test('login saves what was done by hand, and record starts from it and ends when the browser closes', async () => {
  const app = await serve(({ method, path, headers }, response) => {
    const html = (text) => response.writeHead(200, { 'content-type': 'text/html' }).end(text)
    if (method === 'POST')
      return response.writeHead(303, { location: '/', 'set-cookie': 'visit=token-of-a-test' }).end()
    if (!headers.cookie) return html('<form method="post"><button>Sign in</button></form>')
    if (path !== '/') return html('<h1>The plan</h1>')
    const row = (name) => `<section aria-label="${name}"><a href="/${name}">Open</a></section>`
    return html(`<h1>Home</h1>${row('notes')}${row('plan')}`)
  })
  const work = project({
    'checkride.yaml': { logins: { app: { url: app.url, check: { role: 'heading', name: 'Home' } } } },
  })
  const login = await byHand(work, ['login', 'app'], (page) =>
    page
      .getByRole('button')
      .click()
      .catch(() => {}),
  )
  expect(login).toMatchObject({ code: 0, output: expect.stringContaining('Saved the login') })

  const args = ['record', app.url, '--pack', 'p.json', '--login', 'app', '--id', 'plan', '--question', 'Open the plan.']
  const recorded = await byHand(work, args, async (page) => {
    await page.getByRole('link').last().click()
    await page.getByText('The plan').waitFor()
    await page.close()
  })
  expect(recorded.code, recorded.output).toBe(0)
  const { login: name, reference, checkpoints } = work.json('p.json').tasks[0].browser
  expect(name).toBe('app')
  expect(reference).toEqual([{ click: { role: 'link', name: 'Open', within: { role: 'region', name: 'plan' } } }])
  expect(checkpoints[0]).toEqual({ id: 'arrived', url: '/plan', at: 'end' })
})

test.each([
  [['record', 'a.html', '--pack', 'p.csv'], 'YAML or JSON'],
  [['record', 'a.html', '--pack', 'broken.yaml'], 'broken.yaml:1'],
  [['record', 'gone.html', '--pack', 'p.yaml'], 'gone.html: no such file'],
  [['login', 'nobody'], 'no login "nobody"'],
])('%j is refused before a browser opens', async (args, says) => {
  const work = project({ 'a.html': '', 'broken.yaml': '- {id: a, qestion: b}' })
  const result = await cli(work, [...args, '--headless'], { CHECKRIDE_BROWSER: 'gone' })
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(says) })
})
