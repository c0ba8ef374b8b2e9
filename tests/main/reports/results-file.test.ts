import { expect, test } from 'vitest'
import { report } from '../../../src-main/cli/commands/report.ts'
import { readResultsFile } from '../../../src-main/reports/results-file.ts'
import { project } from '../../support/project.ts'

const pass = { run_id: 'r', attempt_id: 'r-0', task_id: 'price', status: 'passed', passed: true, verdict: 'correct' }
const fail = { ...pass, attempt_id: 'r-1', status: 'failed', passed: false, verdict: 'wrong_value' }
const fileOf = (...lines) =>
  project({ 'r.jsonl': lines.map((line) => JSON.stringify(line)).join('\n') }).path('r.jsonl')

test('a file from a script may have null for what is unknown, and numbers for values', async () => {
  const nulls = { task_hash: null, variant: null, target: null, checkpoints: null, ground_truth: null }
  const checkpoints = [{ id: 'value', passed: false, required: null, detail: null }]
  const results = readResultsFile(fileOf({ ...pass, ...nulls }, { ...fail, checkpoints, claim: 12.5, ground_truth: 0 }))
  expect(results.summary).toMatchObject({ passed: 1, failed: 1 })
  expect(await Array.fromAsync(results.attempts())).toMatchObject([
    { variant: 'clean', checkpoints: [], ground_truth: null },
    { claim: '12.5', ground_truth: '0', checkpoints: [{ passed: false, required: true }] },
  ])
})

test('a line that contradicts itself, or is there twice, is refused', () => {
  expect(() => readResultsFile(fileOf({ ...pass, passed: false }))).toThrow('"passed": does not go with the status')
  expect(() => readResultsFile(fileOf(pass, fail, pass))).toThrow('already on line 1')
})

test('one target of a file cannot carry another through a gate', async () => {
  const file = fileOf({ ...pass, target: 'good' }, { ...fail, target: 'bad' })
  expect(await report(file, { failUnder: 0.5 })).toBe(1)
})
