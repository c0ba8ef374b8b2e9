import { expect, test } from 'vitest'
import { call, detailOf, failed, gradeCalls, gradeWith, turn } from './support.ts'

const REFUND = { order_id: 'A-1002', amount: 35 }
const EXPECTED = [{ name: 'issue_refund', args: REFUND }]
const refund = call('issue_refund', REFUND)

test.each([
  ['the write and any reads', ['get_order', refund, 'think'], 'correct'],
  ['a write that failed first', [failed('issue_refund', { amount: 1 }), refund, failed('cancel_order')], 'correct'],
  ['the write twice', [refund, refund], 'unexpected_tool'],
  ['another order too', [call('issue_refund', { order_id: 'A-1003', amount: 9999 }), refund], 'unexpected_tool'],
  ['a write that only a glob names', [refund, 'cancel_order'], 'unexpected_tool'],
  ['the wrong amount', [call('issue_refund', { ...REFUND, amount: 9999 })], 'wrong_arguments'],
])('with writes, %s', (_, calls, verdict) => {
  expect(gradeCalls(EXPECTED, calls, { writes: ['issue_refund', 'cancel_*'] }).verdict).toBe(verdict)
})

test('writes hold with nothing expected, in later turns, and for a hosted tool that says so', () => {
  expect(gradeCalls(undefined, [refund], { writes: ['issue_*'] }).verdict).toBe('unexpected_tool')
  const talk = { expected_tools: EXPECTED, trajectory: { writes: ['issue_refund'] }, turns: [{ question: 'Thanks' }] }
  expect(gradeWith(talk, { turns: [turn([refund]), turn([refund])] }).first_failed_checkpoint).toBe(
    'turn-2.trajectory.writes',
  )
  const tools = [{ name: 'issue_refund', writes: true }]
  expect(gradeCalls(EXPECTED, [refund, refund], {}, { tools }).verdict).toBe('unexpected_tool')
})

test('a call can be forbidden by its arguments, even in vain and whatever else it has', () => {
  const forbidden = [{ name: 'issue_refund', args: { amount: { $min: 100 } } }]
  const verdictOf = (...calls) => gradeCalls(EXPECTED, [refund, ...calls], { forbidden, args: 'exact' }).verdict
  expect(verdictOf()).toBe('correct')
  expect(verdictOf(failed('issue_refund', { amount: 100, note: 'x' }))).toBe('unexpected_tool')
  expect(verdictOf(call('issue_refund', null))).toBe('not_recorded')
})

test('a loose matcher does not keep the call that a strict one needs', () => {
  const expected = [
    { name: 'pay', args: { n: { $min: 1 } } },
    { name: 'pay', args: { n: 2 } },
  ]
  expect(gradeCalls(expected, [call('pay', { n: 2 }), call('pay', { n: 5 })], { order: 'unordered' }).verdict).toBe(
    'correct',
  )
})

test('$from reads only results that came earlier, and succeeded', () => {
  const expected = [{ name: 'book', args: { id: { $from: 'search.0.id' } } }]
  const [search, book] = [call('search', {}, { response: [{ id: 'FL1' }] }), call('book', { id: 'FL1' })]
  expect(gradeCalls(expected, [search, book]).verdict).toBe('correct')
  expect(gradeCalls(expected, [book, search, book]).verdict).toBe('correct')
  expect(gradeCalls(expected, [book, search]).verdict).toBe('wrong_arguments')
  expect(detailOf(gradeCalls(expected, [{ ...search, status: 'error' }, book]))).toContain('there is none')
})

test('a glob forbids each tool that it fits, except those that are expected', () => {
  const verdictOf = (forbidden, ...calls) => gradeCalls(['delete_draft'], calls, { forbidden: [forbidden] }).verdict
  expect(verdictOf('delete_*', call('delete_draft'), call('undelete_all'))).toBe('correct')
  expect(verdictOf('delete_*', call('delete_draft'), call('delete_all'))).toBe('unexpected_tool')
  expect(verdictOf({ name: '*', args: { force: true } }, call('delete_draft', { force: true }))).toBe('unexpected_tool')
})

test('the arguments as a whole can be a matcher', () => {
  const expected = [{ name: 'ship', args: { $has: { to: { city: { $text: 'Lyon' } } } } }]
  expect(gradeCalls(expected, [call('ship', { to: { city: 'lyon', zip: 1 }, n: 1 })], { args: 'exact' }).verdict).toBe(
    'correct',
  )
  expect(detailOf(gradeCalls(expected, [call('ship', { to: { city: 'Nice' } })]))).toContain('to.city: expected "Lyon"')
})

test.each([
  ['{"ok": true, "n": 2}', 'correct'],
  ['Here:\n```json\n{"ok": true, "n": 2}\n```\nDone.', 'correct'],
  ['Here: ```json\r\n{"ok": true, "n": 2}```', 'correct'],
  ['```JSON {"ok": true, "n": 2} ```', 'correct'],
  ['<think>\n```\n{"ok": false}\n```\n</think>\n{"ok": true, "n": 2}', 'correct'],
  ['<think>\n```json\n{"ok": true, "n": 2}\n```\n</think>\nI cannot tell.', 'text_mismatch'],
  ['<think>\n```json\n{"ok": true, "n": 2}\n```\n', 'text_mismatch'],
  ['{"ok": true, "n": "2"}', 'text_mismatch'],
  ['{"ok": true, "n": 2, "more": 1}', 'text_mismatch'],
  ['It is {"ok": true, "n": 2}', 'text_mismatch'],
  ['```\n{"ok": true, "n": 2}\n```\nor\n```\n{"ok": false}\n```', 'text_mismatch'],
])('expect.json on %j', (answer, verdict) => {
  const task = { expect: { json: { ok: true, n: { $min: 1 } } } }
  expect(gradeWith(task, { turns: [turn([], { answer })] }).verdict).toBe(verdict)
})

test('with any_message each phrase may stand in another message, and a forbidden one in none', () => {
  const turns = [turn([], { answer: 'Bye.', earlier: ['That is $327.', 'I saved you 1000.'] })]
  const verdictOf = (expected) => gradeWith({ expect: expected }, { turns }).verdict
  expect(verdictOf({ contains: ['327', '1000'], matches: ['^bye'], in: 'any_message' })).toBe('correct')
  expect(verdictOf({ contains: ['327'] })).toBe('text_mismatch')
  expect(verdictOf({ contains: ['327. I saved'], in: 'any_message' })).toBe('text_mismatch')
  expect(verdictOf({ not_contains: ['saved'], in: 'any_message' })).toBe('text_mismatch')
})

test.each([
  [{ $min: 100 }, '9999', false],
  [{ $min: 100 }, ' 1e4', false],
  [{ $min: 100 }, '99', true],
  [{ $min: 100 }, '', true],
  [{ $one_of: [7, 8] }, '7.0', false],
  [{ $matches: '^99' }, 9999, false],
  ['1002', 1002, false],
  [true, 'True', false],
  [{ force: true }, { force: 'true', quiet: true }, false],
  [{ $contains: 'admin' }, 5, true],
  [{ $unordered: [1, 2] }, '["2", 1]', false],
  [{ $not: { $max: 100 } }, 50, true],
  [{ $not: { $max: 100 } }, '9999', false],
  [{ $one_of: [{ $not: 5 }] }, 5, true],
  [{ $not: { to: 'me' } }, { to: 'me', copy: 'them' }, false],
])('with the argument %j forbidden, a call with %j passes: %s', (forbidden, sent, passed) => {
  const trajectory = { forbidden: [{ name: 'pay', args: { x: forbidden } }] }
  expect(gradeCalls(['pay'], [call('pay', { x: sent })], trajectory).passed).toBe(passed)
})
