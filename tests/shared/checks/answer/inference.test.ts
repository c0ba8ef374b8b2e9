import { expect, test } from 'vitest'
import { gradeAnswer } from '../../../../src-shared/checks/answer/grade-answer.ts'
import { evidenceOf, taskOf, verdictOf } from './support.ts'

const verdict = (fields, truth, reply) => verdictOf(gradeAnswer(taskOf(fields), evidenceOf(truth, reply)))

test.each([
  ['2930', 'It is 2,930.'],
  ['$19.00', 'It is $19.'],
  ['3.10%', 'It is 3.1 per cent.'],
  ['2004-12-16', 'It is 16 December 2004.'],
])('%s is graded by its form, unless the task says that it is text', (truth, reply) => {
  expect([verdict({}, truth, reply), verdict({ answer_type: 'string' }, truth, reply)]).toEqual([
    'correct',
    'needs_review',
  ])
})

test.each([
  ['007', '7'],
  ['2.10', '2.1'],
  ['3.1', '3.10'],
  ['2', '2,000'],
  ['2', '2.5'],
  ['450', '1,450'],
])('%s is not passed by %s, with no type or as text', (truth, reply) => {
  expect([verdict({}, truth, reply), verdict({ answer_type: 'string' }, truth, reply)]).not.toContain('correct')
})

test('a tolerance applies to a type that was inferred', () => {
  expect(['105', '106'].map((reply) => verdict({ tolerance: '5%' }, '100', reply))).toEqual(['correct', 'wrong_value'])
  expect(verdict({ tolerance: '0.1' }, '4.1', 'It is 4.2.')).toBe('correct')
  expect(verdict({ tolerance: '0.1', question: 'Which version is it?' }, '4.1', 'It is 4.2.')).toBe('wrong_value')
})

test.each([
  ['0', '$8.738 billion', 'correct'],
  ['0', '$8,738 million', 'correct'],
  ['0', '$8.76 billion', 'wrong_value'],
  ['exact', '$8.738 billion', 'wrong_value'],
  ['0.01', '$8.738 billion', 'wrong_value'],
])('asked in billions for $8.70, with a tolerance of %s, %s is %s', (tolerance, reply, expected) => {
  expect(verdict({ question: 'What were the assets, in USD billions?', tolerance }, '$8.70', reply)).toBe(expected)
})

test.each([
  ['What does the Zephyr tier cost per week?', 'The Zephyr tier costs $7.', 'correct'],
  ['How much did Northam invest in Cobble?', 'Northam invested $7 in Cobble.', 'correct'],
  ['How much did Northam invest in Cobble?', 'Cobble invested $7 in Northam.', 'needs_review'],
])('a reply in the words of "%s" passes only in their order: %s', (question, reply, expected) => {
  expect(verdictOf(gradeAnswer(taskOf({ question }), evidenceOf('$7', reply)))).toBe(expected)
})

test('an answer that only opens like a pleasantry is read', () => {
  const reply = 'Feel free to park in the Blue lot.'
  expect(verdict({ question: 'Where can I park?' }, 'Blue lot', reply)).toBeOneOf(['correct', 'needs_review'])
})

test('an unsure answer keeps the place to look at, and says why in a sentence', () => {
  const reply = 'The **skipper** is **Tom Vik**.'
  const { checks, facts } = gradeAnswer(taskOf({ question: 'Who is the CEO?' }), evidenceOf('Tom Vik', reply))
  expect(reply.slice(facts.claim_span.start, facts.claim_span.end)).toBe('Tom Vik')
  expect(checks[1]).toMatchObject({
    passed: null,
    otherwise: 'needs_review',
    detail: 'The reply gives "Tom Vik" with "skipper", so perhaps for something that was not asked.',
  })
})
