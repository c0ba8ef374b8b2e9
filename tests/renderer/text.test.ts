import { expect, test } from 'vitest'
import { capitalised } from '../../src-renderer/ui/format.ts'
import { searchFor } from '../../src-shared/text/search.ts'
import { textWindow } from '../../src-shared/text/text-window.ts'
import { valueSpan } from '../../src-shared/text/value-span.ts'

test.each([
  { why: 'not inside a longer number', marked: '«36» now, and 936 last year', value: '36' },
  { why: 'not the whole part of a decimal', marked: '«36» now, and 36.5 last year', value: '36' },
  { why: 'not the fraction of a decimal', marked: '«36» now, and 1.36 last year', value: '36' },
  { why: 'nearest the middle', marked: '5 seats, Pro is $«5» a month for 5', value: '5' },
  { why: 'inside a word when it is nowhere else', marked: 'v«2.1»', value: '2.1' },
  { why: 'pattern characters as they are', marked: 'is «C++ (.*)»', value: 'C++ (.*)' },
])('the value is marked $why', ({ marked, value }) => {
  const start = marked.indexOf('«')
  expect(valueSpan(marked.replace(/[«»]/g, ''), value)).toEqual({ start, end: start + value.length })
})

test.each(['', 'absent'])('nothing is marked for the value "%s"', (value) => {
  expect(valueSpan('some text', value)).toBeNull()
})

test.each([
  { why: 'a short text is whole', mark: [2, 4], budget: 20, parts: ['01', '23', '456789', 0] },
  { why: 'without a mark it starts at the top', mark: null, budget: 4, parts: ['', '', '0123…', 6] },
  { why: 'a mark in the middle is kept', mark: [5, 6], budget: 4, parts: ['…4', '5', '67…', 6] },
  { why: 'a mark at the end is kept', mark: [9, 10], budget: 4, parts: ['…678', '9', '', 6] },
  { why: 'a long mark is cut too', mark: [0, 10], budget: 4, parts: ['', '0123', '…', 6] },
])('text window: $why', ({ mark, budget, parts: [before, marked, after, hidden] }) => {
  const span = mark && { start: mark[0], end: mark[1] }
  expect(textWindow('0123456789', span, budget)).toEqual({ before, marked, after, hidden })
})

test.each([
  ['', true],
  ['  PRICE  pro ', true],
  ['pro cost', false],
  ['pro.price', false],
])('searching for "%s" in "pro-price" gives %s', (search, found) => {
  expect(searchFor(search)('pro-price')).toBe(found)
})

test.each([
  ['there is no such file', 'There is no such file'],
  ['agent.py has no function', 'agent.py has no function'],
  ['max_cost: too small', 'max_cost: too small'],
])('"%s" is shown as "%s"', (message, shown) => {
  expect(capitalised(message)).toBe(shown)
})
