import { expect, test } from 'vitest'
import { outcomeOf } from '../../../src-main/observers/browser/outcome/outcome.ts'
import { STORAGE_SCRIPT } from '../../../src-main/observers/browser/outcome/storage.ts'
import { replayTimeline } from '../../../src-main/observers/browser/replay/replay-timeline.ts'
import { attempt } from '../../support/browser-rig.ts'
import { DONE, GESTURES, PLAYGROUND } from '../../support/playground.ts'

const inPage = (script) => ({ state: [{ id: 'page', read: { method: 'page', script } }] })
const afterOf = ({ evidence }) => evidence.state[0].after.value
const verbOf = (action) => Object.keys(action)[0]

const replayed = (page, { evidence }, options, reference = []) =>
  attempt(
    page,
    {},
    ({ session, signal }) => replayTimeline(session, evidence.browser, { checkpoints: [], reference }, signal),
    options,
  )

const mouse = (session) => (type, x, y, more) =>
  session.activeTab.channel.send('Input.dispatchMouseEvent', { type: `mouse${type}`, x, y, ...more })
const LEFT = { button: 'left', buttons: 1, clickCount: 1 }

test('every gesture is done, recorded as the step that it was, and replayed', async () => {
  const first = await attempt(PLAYGROUND, {}, ({ steps }) => steps(...GESTURES), inPage('done'))
  expect([first.outcome, afterOf(first)]).toEqual([null, DONE])
  expect(first.actions.map(verbOf)).toEqual(GESTURES.map(verbOf))
  expect(first.actions).toMatchObject({
    2: GESTURES[2],
    3: GESTURES[3],
    4: { position: { x: 12, y: 30 } },
    5: GESTURES[5],
    6: GESTURES[6],
  })
  const again = await replayed(PLAYGROUND, first, inPage('done'))
  expect([again.outcome, afterOf(again)]).toEqual([{}, DONE])
})

test('a hover is kept however soon the click on what it opened follows', async () => {
  const act = async ({ session, script }) => {
    const middleOf = (css) =>
      script(`(({ x, y }) => [x + 9, y + 9])(document.querySelector('${css}').getBoundingClientRect())`)
    const timestamp = Date.now() / 1000
    await mouse(session)('Moved', ...(await middleOf('nav')), { timestamp })
    const item = await middleOf('nav li')
    await mouse(session)('Moved', ...item, { timestamp: timestamp + 0.01 })
    for (const type of ['Pressed', 'Released']) await mouse(session)(type, ...item, LEFT)
  }
  const { actions } = await attempt(PLAYGROUND, {}, act)
  expect(actions.map(verbOf)).toEqual(['hover', 'click'])
})

test("the page's state is read after what it saves late, so work that was undone does not count", async () => {
  const page = `<input type=checkbox aria-label=Done onchange="save(this.checked)">
    <script>let saved = false; const save = (is) => (is ? (saved = is) : setTimeout(() => (saved = is), 800))</script>`
  const act = ({ steps }) => steps({ check: { label: 'Done' } }, { uncheck: { label: 'Done' } })
  expect(afterOf(await attempt(page, {}, act, { ...inPage('saved'), turns: [{}] }))).toBe(false)
})

test.each(['layout-shift', 'late-popup'])('%s splits no double click', async (variant) => {
  const act = async ({ session, script }) => {
    // The page holds still for a pointer that has just moved, so the aim stays good.
    await mouse(session)('Moved', 1, 1)
    // Both clicks go to one point, and the page has its turn between them.
    const { x, y } = await script(`document.querySelector('.box').getBoundingClientRect().toJSON()`)
    for (const clickCount of [1, 2])
      for (const type of ['Pressed', 'Released']) await mouse(session)(type, x + 9, y + 9, { ...LEFT, clickCount })
  }
  expect(afterOf(await attempt(PLAYGROUND, {}, act, { variant, ...inPage('done') }))).toEqual(['opened'])
})

test('of a hand that glides over the page, only the hover that opened the menu is kept, and a drawn line keeps its bends', async () => {
  const page = `<style>nav ul { display: none } nav:hover ul { display: block } * { margin: 0 } p, nav { height: 40px }</style>
    <p>Title</p><p>Words</p><nav>File<ul><li><button>Archive</button></ul></nav><canvas aria-label="Pad"></canvas>`
  const { actions } = await attempt(page, {}, async ({ session }) => {
    const send = mouse(session)
    await send('Pressed', 70, 4, LEFT)
    await send('Released', 70, 4, LEFT)
    for (let y = 8; y <= 108; y += 10) await send('Moved', 70, y)
    await send('Pressed', 70, 108, LEFT)
    await send('Released', 70, 108, LEFT)
    await send('Pressed', 10, 150, LEFT)
    for (const [x, y] of [
      [30, 150],
      [50, 150],
      [50, 200],
    ])
      await send('Moved', x, y, LEFT)
    await send('Released', 50, 200, LEFT)
  })
  expect(actions).toMatchObject([
    { click: { text: 'Title' } },
    { hover: { text: 'File' } },
    { click: { name: 'Archive' } },
    { drag: { css: 'canvas' }, position: { x: 10, y: 30 }, via: [{ x: 50, y: 30 }], to_position: { x: 50, y: 80 } },
  ])
})

test('the same text is recorded again after the page has emptied its field', async () => {
  const page = `<input aria-label="Item" onkeydown="this.value = ''">`
  const add = [
    { fill: { label: 'Item' }, with: 'Milk' },
    { press: { label: 'Item' }, with: 'Enter' },
  ]
  expect((await attempt(page, {}, ({ steps }) => steps(...add, ...add))).actions).toEqual([...add, ...add])
})

test('a drawn line is visible, and what is put off the page or cut to nothing is not', async () => {
  const page = `<svg><line x1="0" x2="90" y1="9" y2="9" stroke="red" stroke-width="4" onclick="this.id = 'hit'" /></svg>
    <p role="status">Not <b style="position: absolute; left: -9999px">Left</b>saved</p>
    <b style="position: absolute; top: -999px">Above</b><b style="position: fixed; left: 100%">Drawer</b>
    <b style="position: absolute; clip: rect(0, 0, 0, 0)">Cut</b><b style="clip-path: inset(0 100% 0 0)">Cut</b><b style="clip-path: circle(0)">Cut</b>
    <div style="position: fixed; top: 0; right: 0; width: 200px; height: 99px; translate: 100%">
      <b style="position: absolute">Inside</b><b style="position: absolute; left: -60px">Handle</b></div>
    <div style="position: relative; height: 0; overflow: hidden"><b style="position: absolute">Folded</b><b style="position: fixed; top: 0">Free</b></div>
    <div style="overflow: auto; width: 99px" id="wide"><b style="position: relative">Scrolled</b><hr style="width: 4000px"></div>
    <script>wide.scrollLeft = 3000</script>`
  const checkpoints = [
    { id: 'line', find: { css: 'line' }, count: 1, attribute: { id: 'hit' } },
    { id: 'status', find: { role: 'status' }, text: 'Not saved' },
    ...['Left', 'Above', 'Drawer', 'Cut', 'Scrolled', 'Inside', 'Handle', 'Folded', 'Free'].map((text) => ({
      id: text,
      find: { text },
      visible: true,
    })),
  ]
  const { failed } = await attempt(page, { checkpoints }, ({ steps }) => steps({ click: { css: 'line' } }))
  expect(failed).toEqual(['Left', 'Above', 'Drawer', 'Cut', 'Inside', 'Folded'])
})

test('a drop at the edge of a cover, a password that the page made up and a wrong one are replayed', async () => {
  const page = `<style>div { position: absolute; top: 0; height: 40px; width: 40px }</style>
    <div id=from style="left: 0"></div><div id=port style="left: 100px"></div><div id=cover style="left: 120px"></div>
    <p style="margin-top: 60px">Type "<b id=word></b>" here: <input type=password aria-label=Word><input type=password aria-label=Key id=key>
    <script>word.replaceWith(window.made = Math.random().toString(36).slice(2)); onpointerup = ({ target }) => window.hit ??= target.id</script>`
  const done = inPage(`[window.hit, document.querySelector('input').value === made, key.value !== 'the-right-key']`)
  const reference = [{ fill: { label: 'Key' }, with: 'the-right-key' }]
  let word = ''
  const act = async ({ session, script, steps }) => {
    await mouse(session)('Pressed', 20, 20, LEFT)
    for (const type of ['Moved', 'Released']) await mouse(session)(type, 119, 20, LEFT)
    word = await script('made')
    await steps({ fill: { label: 'Word' }, with: word }, { ...reference[0], with: 'a-wrong-key' })
  }
  const first = await attempt(page, { reference }, act, done)
  expect(JSON.stringify(first.evidence.browser)).not.toContain(word)
  expect([first, await replayed(page, first, done, reference)].map(afterOf)).toEqual(
    Array(2).fill(['port', true, true]),
  )
})

test('what a fixture saves late is waited for, until it comes', async () => {
  const page = `<input aria-label=Note oninput="setTimeout(() => fetch('/note', { method: 'PUT', body: '{}' }), 600)">`
  const request = { method: 'PUT', path: '/note' }
  const browser = { routes: [request], checkpoints: [{ id: 'saved', request }] }
  const act = ({ steps }) => steps({ fill: { label: 'Note' }, with: 'Plan' })
  expect((await attempt(page, browser, act, { turns: [{}] })).failed).toEqual([])
})

test('downloads, answers and attributes are checked, and a password in any of them is masked', async () => {
  const page = `<input type="password" aria-label="Word"><a href="/list.csv" download>List</a>
    <button onclick="save(this)" aria-pressed="false">Export</button>
    <script>function save(button) {
      const word = document.querySelector('input').value
      button.ariaPressed = true
      button.title = word
      fetch('/save', { method: 'POST', body: JSON.stringify({ pad: 'x'.repeat(20000), note: { by: 'Pat', word } }) })
      Object.assign(document.createElement('a'), { download: 'me.json', href: URL.createObjectURL(new Blob([JSON.stringify({ word })])) }).click()
    }</script>`
  const word = 'not-a-real-pw'
  const save = (more) => ({ method: 'POST', path: '/save', ...more })
  const routes = [{ path: '/list.csv', body: 'id\r\n7\r\n' }, save({ json: { id: 7, echo: word } })]
  const checkpoints = [
    { id: 'served', download: { name: 'list.csv', content: 'id\n7' } },
    {
      id: 'made',
      download: { name: { $matches: 'json$' }, content: { $has: { word: { $matches: 'real' } } } },
      count: 1,
    },
    { id: 'other', download: { name: 'me.json', content: { $contains: 'Sam' } } },
    {
      id: 'pressed',
      find: { role: 'button' },
      attribute: { 'aria-pressed': 'true', title: { $contains: 'real' }, hidden: { $present: false } },
    },
    { id: 'answered', request: save({ response: { json: { id: { $min: 7 } } } }) },
    { id: 'refused', request: save(), response: { json: { id: 8 } } },
    { id: 'late', request: save({ json: { note: { by: 'Sam' } } }) },
  ]
  const { checks, failed, evidence } = await attempt(page, { routes, checkpoints }, ({ steps }) =>
    steps({ fill: { label: 'Word' }, with: word }, { click: { text: 'List' } }, { click: { role: 'button' } }),
  )
  expect(failed).toEqual(['other', 'refused', 'late'])
  expect(checks[5].observed).toContain('response.id: expected 8, got 7')
  expect(checks[6].observed).toContain('note.by: expected "Sam", got "Pat"')
  expect(JSON.stringify(evidence.browser)).not.toContain(word)
})

test('a fixture starts where it is told, in its own window and zone, and draws by the seed', async () => {
  const site = { start: 'tasks/a.html', viewport: { width: 400, height: 300 } }
  const read = inPage('[location.pathname, innerWidth, goal, new Date(0).getHours()]')
  const drawn = async (seed) =>
    afterOf(
      await attempt({ '/tasks/a.html': '<script>const goal = Math.random()</script>' }, site, async () => {}, {
        seed,
        timezone: 'Asia/Tokyo',
        ...read,
      }),
    )
  const [first, again, other] = await Promise.all([1, 1, 2].map(drawn))
  expect(first).toEqual(['/tasks/a.html', 400, expect.any(Number), 9])
  expect([again[2] === first[2], other[2] === first[2]]).toEqual([true, false])
})

test('a page that makes up its goal and keeps its score sets the same goal in a replay', async () => {
  const page = `<div onclick="begin(this)">START</div><p></p><script>var score = 0
    function begin(cover) {
      const names = Array.from({ length: 9 }, () => Math.random().toString(36).slice(2, 7))
      const goal = names[Math.floor(Math.random() * 9)]
      cover.textContent = 'Press ' + goal
      for (const name of names) document.querySelector('p').append(Object.assign(document.createElement('button'), { textContent: name, onclick: () => (score = name === goal ? 1 : -1) }))
    }</script>`
  const solve = async ({ steps, script }) => {
    await steps({ click: { text: 'START' } })
    await steps({
      click: { role: 'button', name: (await script('document.querySelector("div").textContent')).slice(6) },
    })
  }
  const first = await attempt(page, {}, solve, inPage('score'))
  expect([afterOf(first), afterOf(await replayed(page, first, inPage('score')))]).toEqual([1, 1])
})

test('a second try at a page that keeps its score shows, also after a reload', async () => {
  const page = '<button onclick="tries++">Try</button><script>var tries = 0</script>'
  const browser = { checkpoints: [{ id: 'one-load', request: { path: '/' }, count: 1 }] }
  const press = { click: { text: 'Try' } }
  const ending = async (...steps) => {
    const one = await attempt(page, browser, (hands) => hands.steps(...steps), inPage('tries'))
    return [afterOf(one), one.failed]
  }
  expect(await Promise.all([ending(press, press), ending(press, { goto: '/' }, press)])).toEqual([
    [2, []],
    [1, ['one-load']],
  ])
})

test('a large page is not read between the presses of a double click', async () => {
  const page = `<b onmousedown="this.dataset.state = 'pressed-' + event.detail">Node</b>${'<i></i>'.repeat(1500)}`
  const { evidence } = await attempt(page, {}, (hands) => hands.steps({ double_click: { text: 'Node' } }))
  expect([...new Set(JSON.stringify(evidence.documents).match(/pressed-\d/g))]).toEqual(['pressed-2'])
})

test('a suggestion that the page puts into a field is not taken for typing, and a drag passes each row', async () => {
  const page = `<input aria-label="City"><b onmousedown="return false" onclick="previousSibling.value = 'Oslo'">Oslo</b>
    <button onclick="done.push(document.querySelector('input').value)">Send</button>
    <div style="user-select: none" onmousemove="event.buttons && rows.add(event.target.textContent)"
      onmouseup="done.push(rows.size)">${Array.from({ length: 9 }, (_, row) => `<div>Row ${row}</div>`).join('')}</div>
    <script>var done = [], rows = new Set(['Row 0'])</script>`
  const steps = [
    { fill: { label: 'City' }, with: 'Os' },
    { click: { text: 'Oslo' } },
    { click: { role: 'button', name: 'Send' } },
    { drag: { text: 'Row 0' }, to: { text: 'Row 8' } },
  ]
  const first = await attempt(page, {}, (hands) => hands.steps(...steps), inPage('done'))
  expect(first.actions.filter((action) => 'fill' in action)).toEqual([steps[0]])
  expect(afterOf(first)).toEqual(['Oslo', 9])
})

test('in a frame, a file is dropped, a wheel is turned over a map, and a drag ends on what shows only then', async () => {
  const inner = `<p ondragover="return false" ondrop="top.done.push(event.dataTransfer.files[0].name); return false">Drop here</p>
    <canvas height="20" onwheel="top.done.push(event.deltaY); return false"></canvas>
    <b onpointerdown="bin.hidden = false" style="user-select: none">Card</b> <b hidden id="bin" onpointerup="top.done.push('binned')">Bin</b>`
  const pages = {
    '/index.html': '<script>var done = []</script><h1>Desk</h1><iframe src="in.html"></iframe>',
    '/in.html': inner,
  }
  const act = ({ steps }) =>
    steps(
      { upload: { text: 'Drop here' }, with: 'in/note.txt' },
      { scroll: { css: 'canvas' }, by: { x: 0, y: 120 } },
      { drag: { text: 'Card' }, to: { text: 'Bin' } },
    )
  const first = await attempt(pages, {}, act, inPage('done'))
  expect([first.outcome, afterOf(first)]).toEqual([null, ['note.txt', 120, 'binned']])
  expect(afterOf(await replayed(pages, first, inPage('done')))).toEqual(afterOf(first))
})

test('the read that is proposed for IndexedDB works before the database is there, and does not make it', async () => {
  const page = `<button onclick="add()">Add</button><script>function add() {
    const opening = indexedDB.open('app')
    opening.onupgradeneeded = () => opening.result.createObjectStore('notes', { autoIncrement: true })
    opening.onsuccess = () => (opening.result.transaction('notes', 'readwrite').objectStore('notes').add({ text: 'Hi' }).onsuccess = () => (document.querySelector('button').textContent = 'Saved'))
  }</script>`
  const add = ({ steps }) => steps({ click: { role: 'button' } }, { wait_for: { text: 'Saved' } })
  const [storage] = (await attempt(page, {}, add, inPage(STORAGE_SCRIPT))).evidence.state
  const [{ read, is }] = outcomeOf({ events: [], startUrl: '', storage }, { entered: [], hidden: [] }).state
  expect(is).toEqual([{ text: 'Hi' }])
  const { evidence } = await attempt(page, {}, add, inPage(read.script))
  expect(evidence.state).toMatchObject([{ before: { value: [] }, after: { value: [{ text: 'Hi' }] } }])
})

test('the last reading of a page stands once its tab has closed', async () => {
  const page = `<button onclick="localStorage.n = Number(localStorage.n ?? 0) + 1">Add</button>`
  const act = async ({ steps, session }) => {
    await steps({ goto: '/' }, { click: { role: 'button' } }, { click: { role: 'button' } })
    await session.browser.root.send('Target.closeTarget', { targetId: session.activeTab.id })
    await session.ended
  }
  const { evidence } = await attempt(page, {}, act, inPage('localStorage.n;'))
  expect(evidence.state).toEqual([{ id: 'page', before: { absent: true }, after: { value: '2' } }])
})

test('a page is read in the tab that last worked on it, even once that has closed', async () => {
  const count = '<button onclick="this.value++" value="0">More</button>'
  const pages = {
    '/index.html': `<button onclick="window.open('edit.html')">Edit</button>${count}`,
    '/edit.html': `${count}<button onclick="window.close()">Done</button>`,
  }
  const script = "document.querySelector('[value]').value"
  const state = [undefined, '/edit.html', '/*.html', '/never'].map((tab, at) => ({
    id: `s${at}`,
    read: { method: 'page', script, tab },
  }))
  const clicks = ['More', 'Edit', 'More', 'More', 'Done'].map((text) => ({ click: { text } }))
  const { evidence } = await attempt(pages, {}, ({ steps }) => steps(...clicks), { state })
  expect(evidence.state.map(({ after }) => after.value)).toEqual(['1', '2', '2', undefined])
  expect(evidence.state[1].before).toEqual({ absent: true })
})
