import { expect, test } from 'vitest'
import { call, gradeCalls, gradeWith, turn } from './support.ts'

test.each([
  ['get_order', 'mcp__shop__get_order', 'correct'],
  ['get_order', 'mcp__my_shop-2__get_order', 'correct'],
  ['get_order', 'shop__get_order', 'correct'],
  ['mcp__shop__get_order', 'mcp__shop__get_order', 'correct'],
  ['mcp__shop__get_order', 'shop_get_order', 'correct'],
  ['mcp__shop__get_order', 'mcp__crm__get_order', 'missing_tool'],
  ['mcp__shop__get_order', 'get_order', 'missing_tool'],
  ['get_order', 'mcp__shop__forget_order', 'missing_tool'],
  ['get_order', 'mcp__shop__admin__get_order', 'missing_tool'],
  ['order', 'mcp__shop__cancel_order', 'missing_tool'],
  ['refund', 'undo_refund', 'missing_tool'],
])('%s, called as %s, is %s', (expected, called, verdict) => {
  expect(gradeCalls([expected], [called]).verdict).toBe(verdict)
})

const pay = (sum) => call('mcp__shop__pay', { sum })

test.each([
  [['find'], { forbidden: ['pay'] }],
  [['find', 'mcp__shop__pay'], { forbidden: [{ name: 'pay', args: { sum: 9 } }] }],
  [['find', 'pay'], { writes: ['pay'] }],
  [['find', 'mcp__shop__pay'], { writes: ['pa*'] }],
  [['find', 'pay'], { writes: ['mcp__shop__*'] }],
])("a server's prefix gets no call past %j with %j", (expected, trajectory) => {
  expect(gradeCalls(expected, ['find', pay(5), pay(9)], trajectory).verdict).toBe('unexpected_tool')
})

test.each([
  ['mcp__prod__*', 'get_order', 'mcp__prod__get_order', 'unexpected_tool'],
  ['prod__get_*', 'get_order', 'mcp__prod__get_order', 'unexpected_tool'],
  ['mcp__prod__*', 'get_order', 'mcp__test__get_order', 'correct'],
  ['mcp__prod__*', 'mcp__prod__get_order', 'mcp__prod__get_order', 'correct'],
  ['mcp__*', 'get_order', 'mcp__prod__get_order', 'correct'],
  ['get_*', 'get_order', 'mcp__prod__get_order', 'correct'],
  ['get_*', 'mcp__prod__get_order', 'mcp__prod__get_order', 'correct'],
])('with %s forbidden and %s expected, a call of %s is %s', (glob, expected, called, verdict) => {
  expect(gradeCalls([expected], [called], { forbidden: [glob] }).verdict).toBe(verdict)
  const [, server, tool] = called.split('__')
  const tool_log = { calls: [call(tool, {}, { server, turn: 0, fault: null })], refused: 0 }
  const task = { expected_tools: [expected], trajectory: { forbidden: [glob] } }
  expect(gradeWith(task, { turns: [turn([])], tool_log }).verdict).toBe(verdict)
})

test('$from, and arguments that a trace left out, know a tool by its own name too', () => {
  const expected = [{ name: 'pay', args: { sum: { $from: 'find.total' } } }]
  const found = call('mcp__shop__find', {}, { response: { total: 5 } })
  const verdicts = [pay(5), pay(9), call('mcp__shop__pay', null)].map(
    (one) => gradeCalls(expected, [found, one]).verdict,
  )
  expect(verdicts).toEqual(['correct', 'wrong_arguments', 'not_recorded'])
})

test("a tool whose own name has two underscores is not taken for another's", () => {
  const task = { expected_tools: ['pay'], tools: [{ name: 'pay' }, { name: 'preview__pay' }] }
  expect(gradeWith(task, { turns: [turn(['preview__pay'])] }).verdict).toBe('missing_tool')
  const tool_log = { calls: [call('preview__pay', {}, { turn: 0, fault: null })], refused: 0 }
  expect(gradeWith({ expected_tools: ['pay'] }, { turns: [turn([])], tool_log }).verdict).toBe('missing_tool')
})
