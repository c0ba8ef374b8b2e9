import { expect, test } from 'vitest'
import { parseRate } from '../../../src-shared/pack/rate.ts'

test.each([
  ['5', 5],
  ['0.5/s', 0.5],
  ['30/min', 0.5],
  ['30 per Minute', 0.5],
  ['7200 / hour', 2],
  ['0', null],
  ['-1', null],
  ['5/ms', null],
  ['5/', null],
  ['', null],
])('%j is %s a second', (text, rate) => {
  expect(parseRate(text)).toBe(rate)
})
