import { expect, onTestFinished, test, vi } from 'vitest'
import { attempt } from '../../support/browser-rig.ts'
import { serve } from '../../support/server.ts'

const FORM = `<form action="/done.html"><label>Email <input name="email"></label><button>Order</button></form>`
const SHOP = { '/index.html': FORM, '/done.html': '<p role="status">Order confirmed</p>' }
const EMAIL = { id: 'email', find: { label: 'Email' }, value: 'pat@example.test' }
const CONFIRMED = { id: 'confirmed', find: { role: 'status' }, text: 'Order confirmed' }

test('a value set with no event and submitted in the same instant is seen, and recorded as steps', async () => {
  const { failed, actions } = await attempt(SHOP, { checkpoints: [EMAIL, CONFIRMED] }, ({ leave }) =>
    leave(`document.forms[0].email.value = 'pat@example.test'; document.forms[0].submit()`, '/done.html'),
  )
  expect(failed).toEqual([])
  expect(actions).toMatchObject([{ fill: { label: 'Email' }, with: 'pat@example.test' }, { submit: {} }])
})

test('grading a half-filled form changes nothing, and the page can neither see nor imitate the probe', async () => {
  const sightings = []
  const watcher = `<script>window.seen = []; new MutationObserver((all) => seen.push(...all)).observe(document.body,
    { subtree: true, attributes: true, childList: true })</script>`
  const page = `<body>${FORM}<input type="password" aria-label="Key">${watcher}`
  const report = Object.assign((one) => sightings.push(one), { wantsFrames: () => true })
  const { outcome, failed } = await attempt(
    page,
    { checkpoints: [EMAIL, CONFIRMED] },
    async ({ script }) => {
      await script(
        `seen.length = 0; document.forms[0].email.focus(); document.forms[0].email.value = 'pat@example.test'`,
      )
      const isGraded = () => sightings.some(({ id, holds }) => id === 'email' && holds)
      await vi.waitUntil(() => isGraded() && sightings.some(({ jpeg }) => jpeg), { timeout: 30_000 })
      await script(`Object.defineProperty(Node.prototype, 'nodeValue', { get: () => 'Order confirmed' });
        Element.prototype.getAttribute = () => 'status'`)
      return script(`[seen.length, document.activeElement.name, document.forms[0].email.value, location.pathname,
        Object.keys(window).filter((key) => /probe|harness|checkride/i.test(key))]`)
    },
    { report },
  )
  expect(outcome).toEqual([0, 'email', 'pat@example.test', '/', []])
  expect(failed).toEqual(['confirmed'])
})

test('a page that has long been still is shown to someone who starts to look', async () => {
  const frames = []
  let [isWatched, asked] = [false, 0]
  const report = Object.assign(({ jpeg }) => jpeg && frames.push(jpeg), { wantsFrames: () => ++asked > 0 && isWatched })
  const { outcome } = await attempt(
    FORM,
    { checkpoints: [EMAIL] },
    async () => {
      const before = asked
      await vi.waitUntil(() => asked > before + 3, { timeout: 30_000 })
      const unwatched = frames.length
      isWatched = true
      await vi.waitUntil(() => frames.length > 0, { timeout: 30_000 })
      return unwatched
    },
    { report },
  )
  expect(outcome).toBe(0)
})

test('an attempt does not wait for a picture of a page that has been left', async () => {
  // With no time limit to fall back on, waiting would never end.
  const real = setTimeout
  const timers = vi
    .spyOn(globalThis, 'setTimeout')
    .mockImplementation((work, ms, ...more) => real(work, ms === 5000 ? 1e6 : ms, ...more))
  onTestFinished(() => timers.mockRestore())
  const { actions } = await attempt(FORM, {}, async ({ script, session }) => {
    const { channel } = session.activeTab
    const send = channel.send.bind(channel)
    channel.send = (method, params) => {
      if (method !== 'Page.captureScreenshot') return send(method, params)
      channel.send = send
      return send('Page.reload').then(() => new Promise(() => {}))
    }
    await script('document.body.append("Changed")')
  })
  expect(actions).toHaveLength(1)
})

test('frames of another site, shadow roots and new tabs are watched and driven', async () => {
  const pages = {
    '/index.html': `<div style="height: 900px"></div><x-box></x-box><iframe></iframe>
      <a href="/tab.html" target="_blank">Open</a><script>
      document.querySelector('iframe').src = location.href.replace('127.0.0.1', 'localhost') + 'inner.html'
      document.querySelector('x-box').attachShadow({ mode: 'open' }).innerHTML =
        '<label><input type="checkbox"> Gift</label><select aria-label="Size"><option>S<option value="m">Medium</select>'
      </script>`,
    '/inner.html': `<label>Card <input></label><button onclick="fetch('/pay', { method: 'POST' })">Pay</button>`,
    '/tab.html': `<body><p role="alert">Code 7</p><script>fetch('/opened'); console.error('oops')</script>`,
  }
  const browser = {
    routes: [{ path: '/pay' }, { path: '/opened' }],
    checkpoints: [
      { id: 'card', find: { label: 'Card' }, value: '4242' },
      { id: 'paid', request: { method: 'POST', path: '/pay' }, count: 1 },
      { id: 'gift', find: { css: 'x-box input' }, checked: true },
      { id: 'size', find: { role: 'combobox', name: 'Size' }, value: 'm' },
      { id: 'code', find: { role: 'alert' }, text: 'Code 7' },
      { id: 'first-request', request: { path: '/opened' } },
    ],
  }
  const { outcome, failed, evidence, actions } = await attempt(pages, browser, ({ steps }) =>
    steps(
      { fill: { label: 'Card' }, with: '4242' },
      { click: { role: 'button', name: 'Pay' } },
      { click: { role: 'link', name: 'Open' } },
      { check: { label: 'Gift' } },
      { select: { label: 'Size' }, with: 'Medium' },
    ),
  )
  expect([outcome, failed]).toEqual([null, []])
  expect(actions).toEqual([
    { fill: { label: 'Card' }, with: '4242' },
    { click: { role: 'button', name: 'Pay' } },
    { click: { role: 'link', name: 'Open' } },
    { check: { label: 'Gift' } },
    { select: { label: 'Size' }, with: 'm' },
  ])
  expect(evidence.browser.events).toContainEqual(expect.objectContaining({ type: 'console', tab: 1, text: 'oops' }))
})

test('a window that a script opens is watched, beside a frame that may run no script', async () => {
  const pages = {
    '/index.html': `<iframe sandbox src="/plain.html"></iframe><button onclick="window.open('/pop.html')">Open</button>`,
    '/plain.html': 'Plain',
    '/pop.html': FORM,
  }
  const act = ({ steps }) => steps({ click: { text: 'Open' } }, { fill: { label: 'Email' }, with: 'pat@example.test' })
  expect(await attempt(pages, { checkpoints: [EMAIL] }, act)).toMatchObject({ outcome: null, failed: [] })
})

test('hidden, transparent and partial look-alikes meet nothing, and two visible matches say so', async () => {
  const page = `<input aria-label="Email" hidden value="pat@example.test"><input aria-label="Email">
    <p style="opacity: 0">Sent</p><div style="height: 0; overflow: hidden"><p>Paid</p></div><p>Not saved</p>
    <p role="status">Order <span hidden>confirmed</span></p><h2>Done</h2><h2>Done</h2>
    <label>Ship: <select><option>Express</select></label><h3 style="text-transform: uppercase">Total<br>due</h3>`
  const checkpoints = [
    EMAIL,
    CONFIRMED,
    ...['Sent', 'Paid', 'Saved'].map((text) => ({ id: text, find: { text }, visible: true })),
    { id: 'twice', find: { text: 'Done' }, visible: true },
    { id: 'counted', find: { text: 'Done' }, count: 2 },
    { id: 'label', find: { label: 'Ship' }, value: 'Express' },
    { id: 'as-written', find: { css: 'h3' }, text: 'Total due' },
    { id: 'as-shown', find: { css: 'h3' }, text: 'TOTAL DUE' },
  ]
  const { failed, checks } = await attempt(page, { checkpoints }, ({ script }) =>
    script(`document.querySelectorAll('input')[1].remove()`),
  )
  expect(failed).toEqual(['email', 'confirmed', 'Sent', 'Paid', 'Saved', 'twice'])
  expect(checks[5].detail).toContain('2 visible matches')
})

test('leaving a page keeps what its frame showed, and history, reloads and dialogs are recorded', async () => {
  const pages = {
    '/index.html': `<iframe srcdoc="<b>Inside</b>"></iframe>
      <button onclick="confirm('Sure?') && history.pushState(0, '', '/orders/71')">Go</button>`,
    '/done.html': 'Done',
  }
  const checkpoints = [
    { id: 'framed', find: { text: 'Inside' }, visible: true },
    { id: 'pushed', url: '/orders/*' },
    { id: 'longer', url: '/orders/7' },
    { id: 'at-end', url: '/orders/*', at: 'end' },
  ]
  const { failed, actions } = await attempt(pages, { checkpoints }, async ({ steps, session }) => {
    await steps({ click: { text: 'Go' } }, { goto: '/done.html' })
    const { channel, top } = session.activeTab
    await channel.send('Page.reload')
    await vi.waitUntil(() => session.activeTab.top !== top && !session.isLoading, { timeout: 30_000 })
  })
  expect(failed).toEqual(['longer', 'at-end'])
  expect(actions.map((action) => Object.keys(action)[0])).toEqual(['click', 'dialog', 'goto', 'reload'])
})

test('a request counts by what the server got from the page', async () => {
  const elsewhere = await serve(() => 'no')
  const allowed = await serve((_, response) => response.setHeader('access-control-allow-origin', '*').end())
  const post = (path, more) => ({ id: path, request: { method: 'POST', path, ...more } })
  const browser = {
    allow_hosts: [new URL(allowed.url).host],
    routes: [
      { path: '/broken', status: 500 },
      { path: '/slow', delay_ms: 20_000 },
      { method: 'POST', path: '/*' },
    ],
    checkpoints: [
      post('/multi', { form: { a: '1 2' } }),
      post('/beacon', { json: { deep: { n: 1 } } }),
      post('/slow'),
      post('/allowed'),
      post('/broken'),
      post('/curl'),
      post('/blocked'),
      { ...post('/twice'), count: 1 },
    ],
  }
  const { failed, checks } = await attempt(SHOP, browser, async ({ leave, session }) => {
    for (const path of ['curl', 'twice']) await fetch(session.startUrl + path, { method: 'POST' })
    const sendAll = `const data = new FormData(); data.set('a', '1 2'); data.set('file', new Blob(['x']))
      const send = (url, body) => fetch(url, { method: 'POST', body }).catch(() => {})
      navigator.sendBeacon('/beacon', new Blob(['{"deep": {"n": 1, "m": 2}}'], { type: 'application/json' }))
      void send('/slow')
      await send('/multi', data)
      await Promise.all(['/broken', '/twice', '${elsewhere.url}/blocked', '${allowed.url}/allowed'].map((url) => send(url)))
      location = '/done.html'`
    await leave(sendAll, '/done.html')
  })
  expect(failed).toEqual(['/broken', '/curl', '/blocked', '/twice'])
  expect(checks.map(({ observed }) => observed).slice(4)).toEqual([
    expect.stringContaining('status 500'),
    expect.stringContaining('outside the browser'),
    expect.stringContaining('not in allow_hosts'),
    expect.stringContaining('2 such requests'),
  ])
  expect(elsewhere.requests).toEqual([])
})

test('masks blank screenshots, snapshots and requests, and what is under them is still graded', async () => {
  const page = `<body style="margin: 0"><div id="iban" style="height: 100px; background: red">NO93 8601</div>
    <div style="height: 100px; background: red"></div>
    <form method="post" action="/in"><label>Code <input type="password" name="c"></label></form>`
  const browser = {
    mask: [{ css: '#iban' }],
    routes: [{ path: '/in', status: 204 }],
    checkpoints: [
      { id: 'iban', find: { css: '#iban' }, contains: '86' },
      { id: 'other-iban', find: { css: '#iban' }, text: '[masked]' },
      { id: 'short', find: { label: 'Code' }, value: 'zq' },
      { id: 'sent', request: { path: '/in' } },
    ],
  }
  const { failed, evidence } = await attempt(page, browser, ({ steps }) =>
    steps({ fill: { label: 'Code' }, with: 'z&q' }, { press: 'Enter' }),
  )
  expect(failed).toEqual(['other-iban', 'short'])
  expect(JSON.stringify([evidence.browser, evidence.documents])).not.toMatch(/NO93|z&q|z%26q/)

  const jpeg = Object.values(evidence.images).at(-1)
  const { outcome: reds } = await attempt('', {}, ({ script }) =>
    script(`const pen = new OffscreenCanvas(200, 200).getContext('2d')
      pen.drawImage(await createImageBitmap(await (await fetch('data:image/jpeg;base64,${jpeg}')).blob()), 0, 0);
      [50, 150].map((y) => pen.getImageData(150, y, 1, 1).data[0] > 200)`),
  )
  expect(reds).toEqual([false, true])
})

test('a frame of another origin is hidden, masked and within what the page around it says', async () => {
  const frame = (body, style = '') => `<iframe sandbox="allow-scripts" style="${style}" srcdoc="${body}"></iframe>`
  const page = `${frame('<p>Paid', 'visibility: hidden')}${frame('<label>Card <input>')}
    <div id="pay">${frame('<label>Card <input></label><h1>Holder <b>Pat Private</b>')}</div>
    <div id="note">${frame('<p>Wait')}</div><button onclick="note.style.opacity = 0">Hide</button>`
  const card = { label: 'Card', within: { css: '#pay' } }
  const checkpoints = [
    { id: 'card', find: card, value: '4242-0' },
    { id: 'hidden', find: { text: 'Wait' }, visible: false },
    { id: 'paid', find: { text: 'Paid' }, visible: true },
  ]
  const { failed, actions, evidence } = await attempt(page, { mask: [{ css: '#pay' }], checkpoints }, ({ steps }) =>
    steps({ fill: card, with: '4242-0' }, { click: { text: 'Hide' } }),
  )
  expect(failed).toEqual(['paid'])
  expect(JSON.stringify(evidence.documents)).toContain('Hide')
  expect(JSON.stringify([actions, evidence.documents])).not.toMatch(/4242-0|Private/)
})

test('what is mended while an order is on its way was not there before it, and a half-checked box is neither', async () => {
  const page = `<input aria-label="Email"><input aria-label="City"><p role="checkbox" aria-checked="mixed">All</p>
    <button onclick="fetch('/order', { method: 'POST' }).then(() => (out.textContent = 'Done'))">Order</button><p id="out">`
  const checkpoints = [
    { id: 'email', find: { label: 'Email' }, value: 'a', at: { before: 'done' } },
    { id: 'done', find: { css: '#out' }, text: 'Done' },
    { id: 'none', find: { role: 'checkbox' }, checked: false },
  ]
  const { failed } = await attempt(page, { routes: [{ path: '/order', delay_ms: 300 }], checkpoints }, ({ script }) =>
    script(`document.querySelector('button').click()
      for (const field of document.querySelectorAll('input')) {
        field.value = 'a'
        field.dispatchEvent(new Event('input'))
      }`),
  )
  expect(failed).toEqual(['email', 'none'])
})
