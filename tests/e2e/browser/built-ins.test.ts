import { expect, test, vi } from 'vitest'
import { saveLogin } from '../../../src-main/observers/browser/saved-logins.ts'
import { cli, startCli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { evidenceOf, runTasks, staticTask } from '../../support/run.ts'
import { deadUrl, serve } from '../../support/server.ts'
import { agentOf, browserTraces, failures, SHOP, shopTask } from './support.ts'

const SLOW = { timeout: 240_000 }
const WAIT = { timeout: 120_000 }
const files = { 'shop.html': SHOP }

const html = (response, text) => response.setHeader('content-type', 'text/html').end(`<!doctype html>${text}`)
const appTask = (id, browser) => ({ id, question: 'q', browser: { reference: [], ...browser } })

test('the blind driver misses the first checkpoint under a pop-up, and matchers judge what it did', SLOW, async () => {
  const request = (json) => ({ request: { method: 'POST', path: '/orders', json } })
  const pairs = [
    [
      { find: { label: 'Email' }, value: { $matches: '@example\\.test$' } },
      { find: { label: 'Email' }, value: { $contains: 'sam' } },
    ],
    [
      { find: { role: 'status' }, text: { $text: 'order  CONFIRMED' } },
      { find: { role: 'status' }, text: { $one_of: ['Order'] } },
    ],
    [{ url: { $not: { $contains: 'error' } } }, { url: { $contains: 'thanks' } }],
    [request({ express: { $present: true } }), request({ email: { $present: false } })],
  ]
  const checkpoints = pairs.flat().map((checkpoint, index) => ({ id: `c${index}`, ...checkpoint, at: 'end' }))
  const tasks = [
    shopTask('shop', { variants: ['clean', 'popup-overlay'] }),
    shopTask('matchers', { browser: { checkpoints } }),
  ]
  const { attempts, byTask, output } = await runTasks(tasks, 'builtin:popup-blind', { files })
  const shop = attempts.filter(({ task_id }) => task_id === 'shop')
  expect(
    shop.map((one) => [one.verdict, one.first_failed_checkpoint, one.tool_calls]),
    output,
  ).toEqual([
    ['correct', null, null],
    ['checkpoint_missed', 'email', null],
  ])
  expect(byTask.matchers.checkpoints.map(({ passed }) => passed)).toEqual(pairs.flatMap(() => [true, false]))
})

test('attempts that share a reset take turns from nothing, and a failed reset costs one', SLOW, async () => {
  let items = 0
  let resets = 0
  const app = await serve(({ path, headers }, response) => {
    if (path === '/reset') {
      items = 0
      return response.writeHead(++resets === 2 ? 500 : 204).end()
    }
    if (path === '/add') items++
    response.setHeader('set-cookie', 'seen=1')
    return html(
      response,
      `<h1>${items} ${path === '/' ? (headers.cookie ?? 'new') : ''}</h1><a href="/add">Add</a>
      <script>if (location.pathname === '/') document.querySelector('h1').append(localStorage.length, localStorage.x = '')</script>`,
    )
  })
  const heading = { role: 'heading' }
  const task = appTask('add', {
    url: app.url,
    reset: { url: `${app.url}/reset` },
    checkpoints: [
      { id: 'fresh', find: heading, text: '0 new0', at: 'any' },
      { id: 'one', find: heading, text: '1' },
    ],
    reference: [{ click: { text: 'Add' } }],
  })
  const down = appTask('down', { url: await deadUrl(), checkpoints: [{ id: 'none', url: '/x', count: 0 }] })
  const byCommand = { ...down, id: 'command', browser: { ...down.browser, url: app.url, reset: { command: 'exit 3' } } }
  const { attempts } = await runTasks([task, down, byCommand], 'builtin:reference', { args: ['--repeat', '3'] })
  const outcomes = (id) =>
    attempts
      .filter((one) => one.task_id === id)
      .map((one) => one.error ?? one.verdict)
      .sort()
  expect(outcomes('add')).toEqual([expect.stringMatching(/reset failed: .* answered 500/), 'correct', 'correct'])
  expect(outcomes('down')[0]).toMatch(/start page .* did not load/)
  expect(outcomes('command')[0]).toMatch(/exited with code 3/)
  expect(attempts.filter(({ verdict }) => verdict === 'harness_error')).toHaveLength(7)
})

test('a login, by steps or saved, signs in and stays secret, and a failed one blames no agent', SLOW, async () => {
  const app = await serve(({ path, body, headers }, response) => {
    if (path === '/saved') {
      const isKnown = headers.cookie === 'sid=saved-token-1'
      return html(response, isKnown ? `<h1>Hello</h1><p>${headers.cookie}</p>` : '<h1>Sign in</h1>')
    }
    if (path === '/in' && body === 'p=open-sesame') {
      return html(
        response.setHeader('set-cookie', 'sid=cookie-token-1; HttpOnly'),
        `<h1>Hello</h1><script>localStorage.t = 'stored-token-2'</script>`,
      )
    }
    if (path === '/in')
      return html(response, '<form method="post"><input type="password" name="p" aria-label="Key"></form>')
    return html(
      response,
      `<h1>${headers.cookie} </h1><script>document.querySelector('h1').append(localStorage.t)</script>`,
    )
  })
  const check = { text: 'Hello' }
  const bySteps = (key) => ({ url: '/in', steps: [{ fill: { label: 'Key' }, with: key }, { press: 'Enter' }], check })
  const byHand = { url: `${app.url}/saved`, check }
  const signedIn = (url, role, contains) => (name) =>
    appTask(name, { url, login: name, checkpoints: [{ id: 'in', find: { role }, contains }] })
  const work = project({
    'pack.json': [
      ...['good', 'bad'].map(signedIn(app.url, 'heading', '-1 stored')),
      ...['saved', 'old'].map(signedIn(byHand.url, 'paragraph', 'sid=')),
    ],
    'checkride.yaml': { logins: { good: bySteps('${DOOR}'), bad: bySteps('guess'), saved: byHand, old: byHand } },
  })
  vi.stubEnv('CHECKRIDE_HOME', work.path('.home'))
  for (const [name, value] of Object.entries({ saved: 'saved-token-1', old: 'saved-token-0' }))
    await saveLogin(work.folder, name, { cookies: [{ name: 'sid', value, url: app.url }], storage: [] })
  await cli(work, ['run', 'pack.json', '--target', 'builtin:reference', '--output', 'out.jsonl'], {
    DOOR: 'open-sesame',
  })
  const attempts = work.lines('out.jsonl')
  expect(failures(attempts)).toEqual({ good: 'correct', bad: 'harness_error', saved: 'correct', old: 'harness_error' })
  expect(attempts[1].error).toContain('The login "bad" failed. Its check does not hold.')
  expect(attempts[3].error).toContain('run "checkride login old" again')
  const evidence = await Promise.all(['good', 'saved'].map((id) => evidenceOf(work, id)))
  expect(JSON.stringify(evidence)).not.toMatch(/open-sesame|(cookie|stored|saved)-token/)
})

test('a killed harness leaves no browser or profile', { ...SLOW, skip: process.platform !== 'linux' }, async () => {
  const traces = browserTraces()
  const agent = await agentOf({ shop: () => new Promise(() => {}) })
  const work = project({ 'pack.json': [shopTask('shop')], ...files })
  const { kill } = startCli(work, ['run', 'pack.json', '--target', agent.url], traces.env)
  await vi.waitUntil(() => agent.requests.length === 1, WAIT)
  expect(traces.profiles()).not.toEqual([])
  kill('SIGKILL')
  await vi.waitFor(() => expect([traces.processes(), traces.profiles()]).toEqual([[], []]), WAIT)
})

test.for(['/next', '/'])(
  'a crash of the shared browser at %s costs no attempt',
  { ...SLOW, skip: process.platform !== 'linux' },
  async (fatal) => {
    const traces = browserTraces()
    const isMain = (command) => !command.includes('--type=')
    let crashes = 0
    const app = await serve(({ path }, response) => {
      if (path === fatal && crashes++ === 0)
        for (const pid of traces.processes(isMain)) process.kill(Number(pid), 'SIGKILL')
      return html(response, '<a href="/next">Next</a>')
    })
    const task = appTask('a', {
      url: app.url,
      checkpoints: [{ id: 'next', url: '/next' }],
      reference: [{ click: { text: 'Next' } }],
    })
    const { attempts } = await runTasks([task], 'builtin:reference', { env: traces.env, args: ['--repeat', '3'] })
    expect(attempts.map(({ verdict, error }) => error ?? verdict)).toEqual(['correct', 'correct', 'correct'])
    expect(crashes).toBeGreaterThan(3)
  },
)

test(
  'Ctrl+C leaves nothing behind, resume serves the old fixture, and doing nothing passes nothing',
  SLOW,
  async () => {
    const traces = browserTraces()
    const served = []
    const agent = await agentOf({
      async shop({ start_url }) {
        served.push(await (await fetch(start_url)).text())
        if (served.length === 1) await new Promise(() => {})
      },
    })
    const work = project({ 'pack.json': [shopTask('shop')], ...files })
    const { kill, done } = startCli(work, ['run', 'pack.json', '--target', agent.url], traces.env)
    await vi.waitUntil(() => served.length === 1, WAIT)
    expect(traces.profiles()).not.toEqual([])
    kill('SIGINT')
    expect((await done).code).toBe(130)
    expect(traces.profiles()).toEqual([])
    await vi.waitFor(() => expect(traces.processes()).toEqual([]), WAIT)

    work.write('shop.html', `${SHOP}<p>Edited`)
    await cli(work, ['resume', 'latest', '--output', 'old.jsonl'])
    expect(served).toEqual([SHOP, SHOP])

    const calls = { id: 'calls', question: 'q', expected_tools: ['search'] }
    work.write('pack.json', [shopTask('shop'), staticTask('answer', 'x'), calls])
    await cli(work, ['run', 'pack.json', '--target', 'builtin:null', '--output', 'new.jsonl'])
    const idle = work.lines('new.jsonl')
    expect(idle[0].task_hash).not.toBe(work.lines('old.jsonl')[0].task_hash)
    expect(idle.map(({ verdict, tool_calls }) => [verdict, tool_calls])).toEqual([
      ['checkpoint_missed', null],
      ['no_answer', null],
      ['missing_tool', []],
    ])
  },
)

test('a missing browser, fixture or login is a set-up error that says how to mend it', async () => {
  const work = project({
    'pack.json': [shopTask('shop')],
    'login.json': [shopTask('in', { browser: { login: 'me' } })],
    ...files,
  })
  const lacking = { CHECKRIDE_BROWSER: work.path('no-such-browser') }
  const run = (pack, env) => cli(work, ['run', pack, '--target', 'builtin:null'], env)
  const refusal = (words) => ({ code: 2, output: expect.stringMatching(words) })
  expect(await run('pack.json', lacking)).toMatchObject(refusal(/which is no program\n.*Fix: set it/))
  expect(await cli(work, ['doctor', 'pack.json'], lacking)).toMatchObject(refusal(/which is no program/))
  expect((await cli(work, ['doctor'], lacking)).code).toBe(0)
  expect(await run('login.json')).toMatchObject(refusal(/login.json:\d+:\d+: .*the login "me"/))
  work.write('pack.json', [shopTask('shop', { browser: { fixture: 'gone' } })])
  expect(await run('pack.json')).toMatchObject(refusal(/pack.json:\d+:\d+: the fixture "gone"/))
})
