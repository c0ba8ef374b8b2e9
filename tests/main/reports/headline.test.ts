import { expect, test } from 'vitest'
import { comparedHeadline, runHeadline } from '../../../src-main/reports/headline.ts'
import { compare } from '../../../src-shared/results/compare.ts'
import { summarise } from '../../../src-shared/results/summary.ts'

function resultsOf(statuses, planned = statuses.length) {
  const unknown = { citation_supported: null, latency_ms: null, cost_usd: null, first_failed_checkpoint: null }
  const rows = statuses.map((status, position) => ({
    ...unknown,
    position,
    status,
    task_id: 'a',
    task_hash: 'h',
    variant: 'clean',
  }))
  const run = { planned, attempts: rows.length, status: 'finished', settings: { gate: null }, target: { name: 't' } }
  return { run, target: 't', rows, summary: summarise('r', rows) }
}

test('a run that has not made all its attempts has not passed them all', () => {
  expect(runHeadline(resultsOf(['passed'])).outcome).toBe('All passed')
  expect(runHeadline(resultsOf(['passed'], 100))).toMatchObject({
    outcome: 'Partly graded',
    reason: expect.stringContaining('1 of 100'),
  })
})

test('a candidate that was mostly skipped is no clean result', () => {
  const headlineFor = (statuses) =>
    comparedHeadline({ comparison: compare(resultsOf(['passed']), resultsOf(statuses)), gate: null })
  expect(headlineFor(['passed']).outcome).toBe('No regression')
  expect(headlineFor(['passed', 'skipped'])).toMatchObject({
    outcome: 'Partly compared',
    reason: expect.stringContaining('50%'),
  })
})
