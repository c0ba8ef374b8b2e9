import { expect, test } from 'vitest'
import { autoFor } from '../../../src-main/workflows/baseline/auto.ts'
import { alike, sideOf } from '../../shared/results/support.ts'

test.each([
  ['FFFFF', /nothing passed in the baseline/],
  ['P', /too few attempts/],
])('a baseline of %s is refused for the right reason', (attempts, reason) => {
  const prospect = { baseline: sideOf(alike(1, attempts)), candidate: sideOf(alike(1, 'P')) }
  expect(() => autoFor(prospect, {})).toThrow(reason)
})
