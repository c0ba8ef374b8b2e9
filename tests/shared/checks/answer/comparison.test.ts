import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { gradeAnswer } from '../../../../src-shared/checks/answer/grade-answer.ts'
import { evidenceOf, readingOf, taskOf, verdictOf } from './support.ts'

const verdict = (fields, truth, reply) => verdictOf(gradeAnswer(taskOf(fields), evidenceOf(truth, reply)))

test.each([
  ['number', '0.1', '0.3', '0.4', '0.4000000000000000001'],
  ['number', '0.1', '0.3', '0.2', '0.1999999999999999999'],
  ['number', '5%', '2000', '2,100', '2,101'],
  ['number', '5%', '-2000', '-1900', '-1899'],
  ['number', '5%', '0', '0', '0.001'],
  ['number', 'exact', '9007199254740993', '9007199254740993', '9007199254740992'],
  ['currency', '$1', '$19.99', '$20.99', '$21.00'],
  ['currency', '0', '$1.10', '$1.1', '$1.101'],
  ['percentage', '5%', '20%', '25%', '25.1%'],
  ['date', '2', '2031-02-27', 'March 1, 2031', 'March 2, 2031'],
  ['string', '5', '1.2', 'v1.2', '1.3'],
])('%s, tolerance %s of %s: %s is inside and %s is outside', (answer_type, tolerance, truth, inside, outside) => {
  const verdicts = [inside, outside].map((reply) => verdict({ answer_type, tolerance }, truth, reply))
  expect(verdicts).toEqual(['correct', 'wrong_value'])
})

test.each([
  [{ value: '12', answer: 'It is 15.' }, 'correct'],
  [{ value: '15', answer: 'It is 12.' }, 'wrong_value'],
  [{ value: '12 or 15', answer: 'It is 12.' }, 'ambiguous_answer'],
  [{ value: 'unknown', answer: 'It is 12.' }, 'no_answer'],
  [{ value: ' ', answer: 'It is 12.' }, 'correct'],
  [null, 'no_answer'],
])('the value field is the claim: %j is %s', (reply, expected) => {
  expect(verdict({ answer_type: 'number' }, '12', reply)).toBe(expected)
})

describe('accept', () => {
  const ground_truth = { method: 'static', value: 'United States', accept: ['USA'] }

  test.each([
    ['It is the USA.', 'correct'],
    ['It is the United States (USA).', 'correct'],
    ['It is Canada, not the USA.', 'wrong_value'],
  ])('%s is %s', (reply, expected) => {
    expect(verdict({ question: 'Which country is it?', ground_truth }, 'United States', reply)).toBe(expected)
  })
})

test.each([
  ['verified', '$21', 'correct'],
  ['verified', '$19', 'correct'],
  ['verified', '$20', 'wrong_value'],
  ['low_confidence', '$21', 'wrong_value'],
] as const)('after a %s second reading of $21, %s is %s', (status, reply, expected) => {
  const readings = [readingOf('$19'), readingOf('$21', { status })]
  expect(verdictOf(gradeAnswer(taskOf({ answer_type: 'currency' }), evidenceOf('', reply, { readings })))).toBe(
    expected,
  )
})

const FRAMES = ['It is _.', '**_**', 'Not _,', 'It was _,', 'or _', 'maybe _', '\nAnswer: _\n', 'Blogs say _.', '(_)']

test.each([
  ['number', ['12', '1,500', '-3', '4.5']],
  ['currency', ['$12', '$1,500', '$15', '$4.50']],
  ['percentage', ['12%', '15%', '-3%', '4.5%']],
  ['date', ['2031-03-04', '3 April 2031', 'May 5, 2030', '2029-12-31']],
])('no reply passes for two values of the true %s', async (answer_type, values) => {
  const task = taskOf({ answer_type })
  const phrases = fc.array(fc.tuple(fc.constantFrom(...FRAMES), fc.constantFrom(...values)), {
    minLength: 1,
    maxLength: 4,
  })
  const property = fc.property(phrases, (parts) => {
    const reply = parts.map(([frame, value]) => frame.replace('_', () => value)).join(' ')
    const grades = values.map((truth) => gradeAnswer(task, evidenceOf(truth, reply)))
    expect(grades.filter((grade) => verdictOf(grade) === 'correct').length).toBeLessThanOrEqual(1)
  })
  await fc.assert(property, { seed: 2, numRuns: 100 })
})

test.each([
  ['unspaced letters', '中'.repeat(300_000), 'correct'],
  ['brackets', '['.repeat(300_000), 'correct'],
  ['blank lines', '\n'.repeat(300_000), 'correct'],
  ['other numbers', '5, '.repeat(100_000), 'ambiguous_answer'],
])('an answer after a flood of %s', (_, flood, expected) => {
  expect(verdict({ answer_type: 'number' }, '12', `${flood}\nAnswer: 12`)).toBe(expected)
})
