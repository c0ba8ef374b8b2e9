import { join } from 'node:path'
import { request } from 'undici'
import { expect, test } from 'vitest'
import { cli, startCli } from '../support/cli.ts'
import { project, ROOT } from '../support/project.ts'
import { serve } from '../support/server.ts'

const SHIPPED = join(ROOT, 'task-packs')
/** These drive several browsers in turn, on a machine that may be busy. */
const SLOW = 240_000

test('the starter passes audit, and its agent passes every variant', { timeout: SLOW }, async () => {
  const work = project()
  await cli(work, ['init', 'shop', '--kind', 'browser'])
  const commands = [['lint', '--strict'], ['audit'], ['run', '--target', 'starter', '--concurrency', '1']]
  for (const { code, output } of await Promise.all(commands.map((args) => cli(work, [...args, 'task-packs']))))
    expect(code, output).toBe(0)
})

test('on every shipped task, the pop-up takes the blind driver from 100% to 0%', { timeout: SLOW }, async () => {
  const work = project()
  expect(await cli(work, ['lint', SHIPPED, '--strict'])).toMatchObject({ code: 0 })
  const result = await cli(work, [
    'calibrate',
    '--variant',
    'popup-overlay',
    '--summary',
    's.json',
    '--output',
    'o.jsonl',
  ])
  expect(result.code, result.output).toBe(0)
  const { regressions } = work.json('s.json')
  expect(regressions).toHaveLength(9)
  for (const cell of regressions) expect(cell).toMatchObject({ baseline_rate: 1, candidate_rate: 0, agreement: 1 })
  expect(regressions.slice(0, 3).map((cell) => cell.failed_checkpoint)).toEqual(['email', 'searched', 'alerts-on'])
  expect(work.lines('o.jsonl')).toHaveLength(18)
})

// A phone shows the button twice, which a driver gives up on far sooner than on one that may yet appear.
const PAGE = `<style>@media (width >= 500px) { #twin { display: none } }</style><button id="twin">Send</button>
  <button onclick="out.textContent = 'Sent'">Send</button><p id="out" role="status">Idle</p>
  <ul><li><button>Drop</button></li><li><button>Drop</button></li></ul>`
const SENT = { id: 'sent', find: { role: 'status' }, text: 'Sent' }
const SEND = { click: { role: 'button', name: 'Send' } }
const task = (id, browser, keys) => ({
  id,
  question: id,
  browser: { fixture: 'a.html', checkpoints: [SENT], reference: [SEND], ...browser },
  ...keys,
})
const IDLE = task('idle', { checkpoints: [{ ...SENT, text: undefined, visible: true }] })

test('audit names each kind of unsound task, with a repair', { timeout: SLOW }, async () => {
  const work = project({
    'a.html': PAGE,
    'p.json': [
      task('sound'),
      IDLE,
      task('no-reference', { reference: undefined }),
      task('wrong', { checkpoints: [{ ...SENT, text: 'Sold' }] }),
      task('two-matches', { checkpoints: [SENT, { id: 'item', find: { role: 'listitem' }, text: 'Drop' }] }),
      task('two-buttons', { reference: [{ click: { role: 'button', name: 'Drop' } }] }),
      task('phone', {}, { variants: ['small-viewport'] }),
    ],
  })
  expect((await cli(work, ['audit', 'p.json', '--output', 'a.jsonl', '--markdown', 'a.md'])).code).toBe(1)
  const found = work.lines('a.jsonl').map(({ problem, repair }) => problem && `${problem} → ${repair}`)
  expect(found).toEqual([
    null,
    expect.stringMatching(/^Doing nothing passes.+→ add a checkpoint/),
    expect.stringMatching(/no reference.+→ add the steps/),
    expect.stringMatching(/fails checkpoint "sent".+Sold.+Sent.+→ make "sent" expect/),
    expect.stringMatching(/"item" is ambiguous: it has 2 visible.+→.+within/),
    expect.stringMatching(/stops at step 1.+2 visible.+→.+within/),
    expect.stringMatching(/^Under small-viewport.+step 1.+→.+phone/),
  ])
  expect(work.read('a.md')).toContain('1 of 7 tasks sound')
})

test('calibrate fails when a task does not notice the pop-up', async () => {
  const work = project({ 'a.html': PAGE, 'p.json': [IDLE] })
  expect(await cli(work, ['calibrate', 'p.json'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('passed behind the pop-up'),
  })
})

test('fixtures serves a task with its routes until it is stopped', async () => {
  const { kill, seen, done } = startCli(project(), ['fixtures', SHIPPED, '--only', 'checkout.basic.v1'])
  await expect.poll(() => seen.stdout, { timeout: 30_000 }).toContain('Ctrl+C')
  const [url] = /http\S+/.exec(seen.stdout)
  expect(await (await request(url)).body.text()).toContain('Place order')
  expect(await (await request(`${url}orders`, { method: 'POST' })).body.json()).toEqual({ id: 7 })
  kill('SIGINT')
  expect(await done).toMatchObject({ code: 0, stdout: expect.stringContaining('POST /orders 201') })
})

test('the browser oracle reads what is shown after its steps, and keeps its headers to its own site', {
  timeout: SLOW,
}, async () => {
  const other = await serve(() => '')
  const site = await serve(({ path, headers }, response) => {
    if (path === '/gone' || headers['x-key'] !== 'key-of-a-test') return response.writeHead(404).end('<p id="price">$1')
    return response.writeHead(200, { 'content-type': 'text/html' }).end(`<img src="${other.url}/dot.png">
      <label>Seats <input id="seats"></label><p id="price">Loading&hellip;</p>
      <script>seats.oninput = () => setTimeout(() => {
        price.innerHTML = '<s hidden>$99</s><span></span>'
        price.lastChild.attachShadow({ mode: 'open' }).append('$' + seats.value * 7)
      }, 600)</script>`)
  })
  const truth = { method: 'browser', selector: '#price', headers: { 'X-Key': '${KEY}' } }
  const steps = [{ fill: { label: 'Seats' }, with: '${SEATS}' }]
  const asked = { question: 'How much?', answer_type: 'currency', stability: 'volatile' }
  const work = project({
    'p.json': [
      { id: 'price', ...asked, ground_truth: { ...truth, url: site.url, steps } },
      { id: 'gone', ...asked, ground_truth: { ...truth, url: `${site.url}/gone` } },
      { id: 'stuck', question: 'What does it say?', ground_truth: { ...truth, url: site.url } },
    ],
  })
  await cli(work, ['audit', 'p.json', '--output', 'a.jsonl'], { KEY: 'key-of-a-test', SEATS: '3' })
  expect(work.lines('a.jsonl')).toMatchObject([
    { status: 'verified', value: '$21' },
    { status: 'source_unreachable', value: null },
    { status: 'source_unreachable', value: null },
  ])
  expect(new Set(other.requests.map(({ headers }) => headers['x-key']))).toEqual(new Set([undefined]))
})
