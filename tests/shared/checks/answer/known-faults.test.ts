import { expect, test } from 'vitest'
import { gradeAnswer } from '../../../../src-shared/checks/answer/grade-answer.ts'
import { HEAD, taskOf as loaded } from '../../pack/support.ts'
import { evidenceOf, readingOf, taskOf, verdictOf } from './support.ts'

test('a percentage is not passed over for another number', () => {
  const task = taskOf({ question: 'What is the share?', answer_type: 'percentage' })
  const findings = gradeAnswer(task, evidenceOf('35', 'Of 80 seats, the share is 35%'))
  expect([verdictOf(findings), findings.facts.claim]).toEqual(['correct', '35%'])
})

test.each(['number', 'string', 'currency', 'percentage'])('a true value of 0 is a value (%s)', (answer_type) => {
  const task = loaded(`${HEAD}answer_type: ${answer_type}\nground_truth: {method: static, value: 0}`)
  expect(task.ground_truth).toMatchObject({ value: '0' })
  const verdictOn = (reply) => verdictOf(gradeAnswer(task, evidenceOf('', reply, { readings: [readingOf('0')] })))
  expect([verdictOn('0'), verdictOn('10')]).toEqual(['correct', 'wrong_value'])
})
