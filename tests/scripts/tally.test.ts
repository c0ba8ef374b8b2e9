import { expect, test } from 'vitest'
import { formatTally, tallyTests } from '../../scripts/test/tally.js'

const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) })
const good = file('passed', 'passed', 'passed')

test.each([
  { why: 'all is well', files: [good], clean: true, line: '2 passed, 0 failed' },
  {
    why: 'skips',
    files: [good, file('passed', 'skipped', 'todo')],
    clean: true,
    line: '2 passed, 0 failed, 2 skipped',
  },
  { why: 'failed tests', files: [file('failed', 'failed', 'failed', 'passed')], line: '1 passed, 2 failed' },
  { why: 'files that do not load', files: [good, file('failed'), file('failed')], line: '2 passed, 2 failed' },
  { why: 'a hook that throws', files: [good, file('failed', 'skipped')], line: '2 passed, 1 failed, 1 skipped' },
  { why: 'a worker that dies', files: [file('passed', 'passed', 'pending')], line: '1 passed, 1 failed' },
  { why: 'an unhandled error', files: [good], line: '2 passed, 1 failed' },
  { why: 'no tests', files: [], clean: true, line: '0 passed, 1 failed' },
  { why: 'only skips', files: [file('passed', 'skipped')], clean: true, line: '0 passed, 1 failed, 1 skipped' },
  { why: 'no report', files: null, clean: true, line: '0 passed, 1 failed' },
])('$why: $line', ({ files, clean = false, line }) => {
  expect(formatTally(tallyTests(files && { testResults: files }, clean))).toBe(line)
})
