import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { outcomeOf } from '../../../src-main/observers/browser/outcome/outcome.ts'
import { isMove } from '../../../src-main/observers/browser/outcome/steady.ts'
import { viewProposals } from '../../../src-main/observers/browser/recorder/proposals.ts'
import { scopeNow } from '../../../src-main/observers/scope.ts'
import { gradeBrowser } from '../../../src-shared/checks/browser/grade-browser.ts'
import { stateCheck } from '../../../src-shared/checks/state/grade-state.ts'

const APP = 'http://app.test'
const GIVEN = { entered: ['Buy milk', 'Walk'], hidden: ['not-a-real-pw'], hasMoved: false }
const CLICK = { type: 'action', action: { click: { text: 'Go' } }, source: 'input' }
const eventsOf = (happenings) => [CLICK, ...happenings].map((one, at) => ({ at, ...one }))
const dump = (localStorage) => ({ value: { localStorage, sessionStorage: {}, stores: [] } })
const outcome = (traces, given = {}) =>
  outcomeOf({ startUrl: APP, storage: {}, ...traces, events: eventsOf(traces.events ?? []) }, { ...GIVEN, ...given })
const holds = (state, before, after) =>
  stateCheck(state, { id: state.id, before: { value: before }, after: { value: after } }, undefined, scopeNow()).passed

const todo = (title, done, id = crypto.randomUUID()) => ({ id, title, done, created: Date.now() + Math.random() * 9 })
const [MILK, WALK] = [() => todo('Buy milk', true), () => todo('Walk', false)]

test.each([
  ['other ids, times and order', [WALK(), MILK()], true],
  ['the other one done', [todo('Buy milk', false), todo('Walk', true)], false],
  ['one twice', [MILK(), WALK(), WALK()], false],
  ['one deleted', [MILK()], false],
  ['one with a field more', [MILK(), { ...WALK(), starred: true }], false],
])('what was stored is demanded: %s', (_, stored, passes) => {
  const after = dump({ todos: JSON.stringify([MILK(), WALK()]), theme: 'dark', authToken: 'abc' })
  const { state } = outcome({ storage: { before: dump({}), after } })
  expect(state.map(({ read }) => read.script)).toEqual(["JSON.parse(localStorage.getItem('todos'))"])
  expect(holds(state[0], null, stored)).toBe(passes)
})

test('a flag that an app writes only once it is set stays unset, and an earlier title is not demanded', () => {
  const milk = { title: 'Buy milk', done: true }
  const after = dump({ todos: JSON.stringify([milk, { title: 'Walk', previousTitle: 'Wal' }]) })
  const [state] = outcome({ storage: { before: dump({}), after } }).state
  const passes = (more) => holds(state, null, [{ title: 'Walk', ...more }, milk])
  expect([{}, { done: false }, { done: true }].map(passes)).toEqual([true, true, false])
})

test.each([
  ['the tags in another order, at another time', { tags: 'old urgent home', modified: Date.now() + 5 }, true],
  ['one tag twice', { tags: 'old home home' }, false],
  ['a tag more', { tags: 'old home urgent junk' }, false],
  ['the old tag gone', { tags: 'home urgent' }, false],
  ['a field more', { colour: 'red' }, false],
  ['another field changed', { text: 'Gone' }, false],
])('a record on the server is demanded field by field: %s', (_, more, passes) => {
  const was = { title: 'Plan', text: 'Walk', tags: 'old', modified: Date.now() - 9 }
  const is = { ...was, tags: 'old home urgent', modified: Date.now() }
  const served = { before: new Map([[`${APP}/notes`, [was]]]), after: new Map([[`${APP}/notes`, [is]]]) }
  const typed = { entered: ['home', 'urgent'], listed: [['home', 'urgent']] }
  const [state] = outcome({ events: [sent('PUT', '/notes/Plan', is)], served }, typed).state
  const reading = { id: state.id, key: 'title', before: { value: [was] }, after: { value: [{ ...is, ...more }] } }
  expect(stateCheck(state, reading, undefined, scopeNow()).passed).toBe(passes)
})

test.each([
  ['PUT', (note) => note],
  ['POST', ({ text }) => ({ text })],
])('a record that is new on the server, by %s, may have no further field', (method, bodyOf) => {
  const [old, note] = [{ title: 'Old' }, () => ({ title: 'Plan', text: 'Walk', modified: Date.now() + Math.random() })]
  const made = note()
  const served = { before: new Map([[`${APP}/notes`, [old]]]), after: new Map([[`${APP}/notes`, [old, made]]]) }
  const [state] = outcome({ events: [sent(method, '/notes', bodyOf(made))], served }).state
  const passes = (...added) => holds(state, [old], [old, ...added])
  expect([passes(note()), passes({ ...note(), colour: 'red' }), passes()]).toEqual([true, false, false])
})

test('where only the order has changed, the order is demanded', () => {
  const [before, after] = [
    ['a', 'b'],
    ['b', 'a'],
  ].map((list) => dump({ list: JSON.stringify(list) }))
  expect(outcome({ storage: { before, after } }).state[0].is).toEqual(['b', 'a'])
})

test('records under keys of their own are read as one list', () => {
  const records = [MILK(), WALK()]
  const keyed = records.map((one) => [`todos-app-${one.id}`, JSON.stringify(one)])
  const { state } = outcome({
    storage: {
      before: dump({}),
      after: dump({ ...Object.fromEntries(keyed), 'todos-app': records.map(({ id }) => id).join() }),
    },
  })
  expect(state.map(({ read }) => read.script)).toEqual([expect.stringContaining("startsWith('todos-app-')")])
  expect(holds(state[0], [], [WALK(), MILK()])).toBe(true)
})

test.each([
  ['the value itself', (table) => table],
  ['deep inside it', (table) => ({ todo: { records: table }, version: 1 })],
])('a map of records by their ids is read as a list, where it is %s', (_, wrapped) => {
  const stored = (...rows) => JSON.stringify(wrapped(Object.fromEntries(rows.map((row) => [row.id, row]))))
  const [milk, walk] = [(id) => todo('Buy milk', true, id), (id) => todo('Walk', false, id)]
  const storage = { before: dump({ app: stored() }), after: dump({ app: stored(milk('nbja2'), walk('raqhl')) }) }
  const { state } = outcome({ storage })
  const passes = (text) => {
    const reading = runInNewContext(`JSON.stringify(${state[0].read.script})`, {
      localStorage: { getItem: () => text },
    })
    return holds(state[0], null, JSON.parse(reading))
  }
  expect(state).toHaveLength(1)
  expect([stored(walk('a'), milk('b')), stored(walk('a'), milk('b'), walk('c')), null].map(passes)).toEqual([
    true,
    false,
    false,
  ])
})

const sent = (method, path, json) => ({ type: 'request', kind: 'fetch', method, url: APP + path, status: 200, json })
const order = (more, status = 200) => ({
  ...sent('POST', '/orders', {
    item: 7,
    note: 'Walk',
    day: '2031-03-01T00:00:00Z',
    nonce: Math.random(),
    password: 'not-a-real-pw',
    ...more,
  }),
  status,
})
const note = (text) => sent('PUT', '/notes/Plan', { text, modified: new Date().toISOString() })
const DRAFT = [sent('PUT', '/notes/Draft%20of%20Plan', { text: 'Wa' }), sent('DELETE', '/bags/Draft%20of%20Plan')]

test.each([
  ['the same order', [order()], [order()], true],
  ['another item, which nobody typed', [order()], [order({ item: 8 })], false],
  [
    'another product, by its long id',
    ...['3f9a1c77b2e04d58', 'a0c47e19d55b6f02'].map((productId) => [order({ productId })]),
    false,
  ],
  ['another file, by its long name', ...[1, 2].map((at) => [order({ file: `budget-draft-v${at}-final.xlsx` })]), false],
  ['another day', [order()], [order({ day: '2031-03-02T00:00:00Z' })], false],
  ['one order more', [order()], [order(), order({ item: 8 })], false],
  ['the order deleted', [order()], [order(), sent('DELETE', '/orders/3')], false],
  ['no draft, and saved twice', [...DRAFT, note('Walk')], [note('W'), note('Walk')], true],
  [
    'the note deleted at another address',
    [...DRAFT, note('Walk')],
    [note('Walk'), sent('DELETE', '/bags/Plan')],
    false,
  ],
  [
    'another row deleted too',
    [sent('DELETE', '/rows/1')],
    [sent('DELETE', '/rows/2'), sent('DELETE', '/rows/1')],
    false,
  ],
  [
    'a file with another day in its name',
    ...[1, 2].map((at) => [{ type: 'download', name: `a-${1924992000120 + at}.csv`, content: 'Walk' }]),
    true,
  ],
  [
    'a file of something else',
    ...['Walk', 'Run'].map((content) => [{ type: 'download', name: 'a.csv', content }]),
    false,
  ],
])('what was sent is demanded: %s', (_, recorded, done, passes) => {
  expect(meets(outcome({ events: recorded }).proposals, done)).toBe(passes)
})

function meets(proposals, done) {
  const checkpoints = proposals.map(({ checkpoint }, at) => ({
    ...checkpoint,
    id: String(at),
  }))
  expect(JSON.stringify(checkpoints)).not.toContain('not-a-real-pw')
  const { checks } = gradeBrowser(
    { checkpoints },
    { start_url: APP, finds: [], events: eventsOf(done), downloads: true },
    scopeNow(),
  )
  return checks.length > 0 && checks.every(({ passed }) => passed)
}

const finish = (id) => sent('PATCH', `/todos/${id}`, { done: true })
const cancel = (id) => sent('POST', `/api/v1/orders/${id}/cancel`)
const remove = (id) => sent('DELETE', `/rows?id=${id}&_=${Math.random()}`)
const graph = (query, variables) => sent('POST', '/graphql', { query, variables })
const like = (verb, id) => graph(`mutation ($id: ID) { ${verb}(id: $id) { id } }`, { id })
const LIST = graph('{ posts { id } }')
const inHours = (hours) => new Date((Math.floor(Date.now() / 3_600_000) + hours) * 3_600_000).toISOString()
const table = (rows, cell = () => crypto.randomUUID()) => ({
  type: 'download',
  name: 'a.csv',
  content: `name,id\r\n${Array.from({ length: rows }, (_, row) => `Walk ${row},${cell()}\r\n`).join('')}`,
})
const PLAN = sent('POST', '/calendars', { name: 'Buy milk' })
const elsewhere = (item) => ({ ...order({ item }), url: 'http://127.0.0.1:8000/orders' })
const MOVED = { hasMoved: true }

test.each([
  [
    'another record patched too',
    [finish(1)],
    [finish(2), finish(1)],
    [sent('PATCH', '/todos/2', { read: true }), finish(1)],
  ],
  ['a third record patched too', [finish(1), finish(2)], [1, 2, 3].map(finish), [2, 1, 1].map(finish)],
  ['another record deleted too', [finish(1)], [finish(1), sent('DELETE', '/todos/2')]],
  ['another record saved too', [note('Walk')], [note('Walk'), sent('PUT', '/notes/Other', {})]],
  ['another order cancelled too', [cancel(7)], [cancel(8), cancel(7)]],
  ['another id in the query', [remove(1)], [remove(2)], [remove(1)]],
  ['another id in the query too', [remove(1)], [remove(2), remove(1)]],
  ['one of two left out', [remove(1), remove(2)], [remove(2)], [remove(2), remove(1)]],
  ['a write left out, whose id a deletion shares', [finish(1), sent('DELETE', '/tags/1')], [sent('DELETE', '/tags/1')]],
  ['another mutation', [like('like', 1), LIST], [like('unlike', 1)], [LIST, like('like', 1), LIST]],
  ['a mutation more', [like('like', 1), LIST], [like('like', 1), like('like', 2)]],
  ['another argument inside a mutation', [graph('mutation { like(id: 1) }')], [graph('mutation { like(id: 2) }')]],
  ['another hour than one that is near', [order({ startAt: inHours(3) })], [order({ startAt: inHours(4) })]],
  ['a form that is shown again', [order({}, 302)], [order()], [order(), order({}, 302)]],
  ['no event in the calendar', [PLAN, sent('POST', '/events', { title: 'Walk' })], [PLAN]],
  ['no track in the list', [PLAN, sent('POST', '/lists/1/tracks', { track: 4 })], [PLAN]],
  ['a table with rows more', [table(2)], [table(3)], [table(2)]],
  ['a long table with rows more', [table(300, () => 1)], [table(301, () => 1)]],
  ['a long table with rows fewer', [table(300)], [table(299)], [table(300)]],
  ['another order of a list', ...['ba', 'ab', 'ba'].map((ids) => [sent('PUT', '/order', [...ids])]), MOVED],
  ['another place', ...[300, 40, 310].map((x) => [sent('PATCH', '/cards/1', { x, y: 9 })]), MOVED],
  [
    'another item, at an API on another port',
    ...[7, 8, 7].map((item) => [elsewhere(item)]),
    {},
    'http://localhost:3000',
  ],
])(
  'a wrong agent fails, and a right one passes: %s',
  (_, recorded, wrong, right = recorded, given = {}, startUrl = APP) => {
    const { proposals } = outcome({ events: recorded, startUrl }, given)
    expect([recorded, right, wrong].map((done) => meets(proposals, done))).toEqual([true, true, false])
  },
)

test.each([
  ['the same', { topic: ['a'] }, true],
  ['a choice more', { topic: ['a', 'b'] }, false],
  ['another box too', { topic: ['a'], offers: ['on'] }, false],
])('a form is sent with just the boxes that were ticked: %s', (_, done, passes) => {
  const posted = (form) => [{ ...sent('POST', '/join'), form: { who: ['Walk'], ...form } }]
  const forms = [{ fields: ['who', 'topic', 'offers'], boxes: ['topic', 'offers'] }]
  expect(meets(outcome({ events: posted({ topic: ['a'] }) }, { forms }).proposals, posted(done))).toBe(passes)
})

const page = (rows, more) => ({ value: { path: '/', lists: { ul: [rows] }, ticked: [], ...more } })
const tab = (number, path, rows, after) => ({ tab: number, url: APP + path, before: [page(rows, { path })], after })

test('where nothing that lasts says which record was changed, the list on the page does', () => {
  const stateOf = (events, after, given) =>
    outcome({ events: [{ type: 'page', tab: 0, url: APP }, ...events], lists: [tab(0, '/', ['Tea'], after)] }, given)
      .state
  const rows = ['Tea ✓', 'Walk']
  const added = sent('POST', '/todos', { title: 'Walk' })
  for (const events of [[], [added, finish(2)]]) {
    const [state] = stateOf(events, page(rows))
    const passes = (...done) => holds(state, [['Tea']], [done])
    expect([passes('Walk', 'Tea ✓'), passes('Tea', 'Walk ✓'), passes(...rows, 'Jam')]).toEqual([true, false, false])
  }
  expect(stateOf([], page(['Tea'], { ticked: ['Push'] }))).toMatchObject([{ is: ['Push'] }])
  const unchecked = [
    stateOf([added], page(rows)),
    stateOf([], page(rows, { path: '/b' })),
    stateOf([], page(['Walk 9:41'])),
  ]
  expect(unchecked).toEqual([[], [], []])
  expect(stateOf([], page(['Walk 9:41']), { entered: ['9:41'] })).toMatchObject([{ is: [['Walk 9:41']] }])
})

test.each([
  [
    'a pop-up',
    '/edit',
    {},
    [
      ['/', 'Jam'],
      ['/edit', 'Ham'],
    ],
  ],
  ['a second tab of the same page', '/', {}, [['/', 'Ham']]],
  [
    'a pop-up that only shares its address',
    '/',
    { lists: { ol: [['Ham']] } },
    [
      [undefined, 'Jam'],
      ['/', 'Ham'],
    ],
  ],
])('work that goes on in %s is checked there', (_, path, more, checked) => {
  const events = [
    ...['/', path].map((one, number) => ({ type: 'page', tab: number, url: APP + one })),
    ...[0, 1].map((number) => ({ ...CLICK, tab: number })),
  ]
  const lists = [tab(0, '/', ['Tea'], page(['Jam'])), tab(1, path, ['Jam'], page(['Ham'], { path, ...more }))]
  expect(outcome({ events, lists }).state.map(({ read, is }) => [read.tab, is[0][0]])).toEqual(checked)
})

test('buttons and keys move things too', () => {
  const click = (name) => ({ click: { role: 'button', name } })
  const steps = [click('Move Walk up'), click('↑'), { press: 'Alt+ArrowUp' }, click('Sign up'), click('Remove')]
  expect(steps.map(isMove)).toEqual([true, true, true, false, false])
})

test.each([
  ['/orders/42', false, '/orders/42'],
  ['/#/orders/42', false, '/#/orders/42'],
  ['/orders?page=3&q=red+shoes&token=abc', false, '/orders?page=3&q=red+shoes'],
  ['/orders/42?copy=43', true, '/orders/*'],
])('a job that ends with a link to %s must end there', (path, hasMade, url) => {
  const taken = [{ step: { click: { role: 'link', name: 'Go' } }, place: 0 }]
  const [{ checkpoint }] = viewProposals(eventsOf([{ type: 'page', url: APP + path }]), taken, APP, hasMade)
  expect(checkpoint).toMatchObject({ url, at: 'end' })
})

test('a document that is sent whole is read back, and may be sent any number of times', () => {
  const flows = (name, x) => [
    { id: 'a', name, x },
    { id: 'b', name: 'Other', x: 5 },
  ]
  const [before, after] = [flows('Old', 1), flows('Walk', 9)]
  const served = { before: new Map([[`${APP}/flows`, before]]), after: new Map([[`${APP}/flows`, after]]) }
  const { state, proposals } = outcome({ events: [sent('POST', '/flows', { flows: after })], served })
  expect(proposals.map(({ checkpoint }) => checkpoint.count)).toEqual([undefined])
  expect([flows('Walk', 400), flows('Run', 9), after.slice(0, 1)].map((one) => holds(state[0], before, one))).toEqual([
    true,
    false,
    false,
  ])
})
