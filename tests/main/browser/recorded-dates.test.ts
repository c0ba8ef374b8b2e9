import { expect, test } from 'vitest'
import { outcomeOf } from '../../../src-main/observers/browser/outcome/outcome.ts'
import { scopeNow } from '../../../src-main/observers/scope.ts'
import { gradeBrowser } from '../../../src-shared/checks/browser/grade-browser.ts'
import { stateCheck } from '../../../src-shared/checks/state/grade-state.ts'

const APP = 'http://app.test'
/** The job is recorded on 5 March, and attempted on 20 July. */
const [RECORDED, ATTEMPTED] = ['2031-03-05T10:20:30.456Z', '2031-07-20T15:01:02.789Z']
const NEXT_YEAR = '2032-07-20T15:01:02.789Z'
const ms = Date.parse
const scopeAt = (startedAt, timezone) => ({ ...scopeNow({ timezone }), startedAt })
const eventsOf = (event) =>
  [{ type: 'action', action: { click: { text: 'Go' } }, source: 'input' }, event].map((one, at) => ({ at, ...one }))
const sent = (json, path = '/todos') => ({
  type: 'request',
  kind: 'fetch',
  method: 'POST',
  url: APP + path,
  status: 200,
  json: { title: 'Walk', ...json },
})

function recorded(traces, { timezone, entered = [], ...given } = {}) {
  const knowledge = { entered: ['Walk', ...entered], hidden: [], hasMoved: false, ...given }
  const scope = scopeAt(RECORDED, timezone)
  return outcomeOf({ startUrl: APP, storage: {}, events: [], ...traces }, { ...knowledge, scope })
}

function verdicts(event, attempts, given = {}) {
  const { proposals } = recorded({ events: eventsOf(event) }, given)
  const checkpoints = proposals.map(({ checkpoint }, at) => ({ ...checkpoint, id: String(at) }))
  return attempts.map((done) => {
    const timeline = { start_url: APP, finds: [], events: eventsOf(done), downloads: true }
    return gradeBrowser({ checkpoints }, timeline, scopeAt(ATTEMPTED, given.timezone)).checks.every((one) => one.passed)
  })
}

const clicked = (...pressed) => ({ pressed })
const typed = (...entered) => ({ entered })

test.each([
  ['due_date', '2031-03-05', '2031-07-20', '2031-07-21', clicked('Today')],
  ['dueDate', '2031-03-05', '2031-07-20', '2031-03-05'],
  ['date', '2031-03-05', '2031-07-20', '2032-07-20', typed('5')],
  ['due', '2031-03-06', '2031-07-21', '2031-07-20', clicked('Tomorrow')],
  ['completed_at', '2031-03-05', '2031-07-20', '2031-07-19'],
  ['due_at', RECORDED, ATTEMPTED, NEXT_YEAR],
  ['scheduledAt', RECORDED, ATTEMPTED, NEXT_YEAR],
  ['deadline', ms(RECORDED), ms(ATTEMPTED), ms(NEXT_YEAR)],
  ['dueTimestamp', ...[RECORDED, ATTEMPTED, NEXT_YEAR].map((one) => String(Math.floor(ms(one) / 1000)))],
  ['due', '2031-03-12T10:20:11.111Z', '2031-07-27T15:01:03.000Z', ATTEMPTED, clicked('Later')],
  ['remindAt', '2031-03-05T13:20:11.111Z', '2031-07-20T18:01:03.000Z', NEXT_YEAR],
  ['due_date', '2031-03-05T00:00:00.000Z', '2031-07-20T00:00:00.000Z', '2031-07-21T00:00:00.000Z'],
  ['due_date', '2031-03-05T23:59:59.999Z', '2031-07-20T23:59:59.999Z', '2031-07-21T23:59:59.999Z'],
  ['start_time', '2031-03-05T14:37:00Z', '2031-07-20T14:37:00Z', '2031-07-20T14:38:00Z', typed('14:37')],
  ['start_time', '2031-03-05T10:00:00Z', '2031-07-20T10:00:00Z', '2031-07-20T15:00:00Z', clicked('10:00 AM')],
  ['date', '2031-03-05 10:20', '2031-07-20 15:01', '2032-07-20 15:01'],
  ['due', ms('2031-03-04T23:00Z'), ms('2031-07-19T22:00Z'), ms('2031-07-20T22:00Z'), { timezone: 'Europe/Oslo' }],
  ['date', '2031-03-06', '2031-07-21', '2031-07-20', { timezone: 'Pacific/Kiritimati' }],
  // A day that was named stays that day.
  ['due_date', '2031-03-05', '2031-03-05', '2031-07-20', typed('03/05/2031')],
  ['due_date', '2031-03-05', '2031-03-05', '2031-07-20', clicked('Today, March 5th')],
  ['timestamp', ms('2031-03-05'), ms('2031-03-05'), ms('2031-07-20'), typed('2031-03-05')],
  ['due', '2031-06-15T10:20:11.111Z', '2031-06-15T15:01:03.000Z', '2031-06-16T15:01:03.000Z', clicked('15')],
  ['due', '2031-04-01', '2031-04-01', '2031-08-16'],
  ['due_time', 'Wed Mar 05 2031 10:20:11 GMT', 'Wed Mar 05 2031 15:01:02 GMT', 'Tue Jul 20 2032 15:01:02 GMT'],
])('%s, recorded as %s, may be %s but not %s', (field, value, right, wrong, given = {}) => {
  const [job, ...attempts] = [value, right, wrong].map((one) => sent({ [field]: one }))
  expect(verdicts(job, attempts, given)).toEqual([true, false])
})

test.each([
  ['createdAt', RECORDED],
  ['lastModified', '2031-03-05'],
  ['completed_at', RECORDED],
  ['lastLoginTime', ms(RECORDED)],
  ['timestamp', ms(RECORDED)],
  ['id', ms(RECORDED)],
  ['expiresAt', '2031-03-05T11:20:30.456Z'],
  ['published_at', '2029-01-01T01:02:03.000Z'],
  ['time', '3/5/2031, 10:20:11 AM GMT'],
])('%s, which the app stamped as %s, is free, though today was named too', (field, value) => {
  expect(verdicts(sent({ [field]: value }), [sent({ [field]: NEXT_YEAR })], typed('05.03.2031'))).toEqual([true])
})

test('a date in an address is demanded', () => {
  const [job, wrong] = ['2031-03-05', '2032-07-20'].map((day) => sent({}, `/todos?date=${day}`))
  expect(verdicts(job, [job, wrong])).toEqual([true, false])
})

test.each([
  [typed('2031-03-05'), [true, false, false]],
  [clicked('Today'), [false, true, false]],
  [{}, [true, true, true]],
])("today's date in a saved file is free only if nobody chose it: %j", (given, passes) => {
  const saved = (day) => ({ type: 'download', name: 'a.csv', content: `Walk,${day}` })
  expect(verdicts(saved('2031-03-05'), ['2031-03-05', '2031-07-20', '2032-07-20'].map(saved), given)).toEqual(passes)
})

test('a date that a record had before the job may be the same, or as far from today, and no other', () => {
  const todos = (old, made) => [{ title: 'Old', due_date: old }, ...(made ? [{ title: 'Walk', due_date: made }] : [])]
  const dump = (list) => ({ value: { localStorage: { todos: JSON.stringify(list) }, sessionStorage: {}, stores: [] } })
  const [then, now] = ['2031-03-05', '2031-07-20']
  const [state] = recorded({ storage: { before: dump(todos(then)), after: dump(todos(then, then)) } }).state
  const passes = (value) =>
    stateCheck(state, { id: state.id, before: { value: [] }, after: { value } }, undefined, scopeAt(ATTEMPTED)).passed
  const attempts = [todos(then, now), todos(now, now), todos('2032-07-20', now), todos(then, then)]
  expect(attempts.map(passes)).toEqual([true, true, false, false])
})
