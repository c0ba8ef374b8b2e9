import { expect, test } from 'vitest'
import { gradeAnswer } from '../../../../src-shared/checks/answer/grade-answer.ts'
import { evidenceOf, taskOf, verdictOf } from './support.ts'

const WHEN = 'What time was it published?'

test.each([
  ['number', 'How many goals per game does he score?', '1.125', '1.125', '1125'],
  ['number', 'How many users are there?', 'About 3 hundred thousand.', '300000', '300'],
  ['number', 'How many users are there?', '1½ million', '1500000', '1.5'],
  ['number', 'How many eggs are there?', '2 dozen', '24', '2'],
  ['number', 'How wide is it?', '2 11/16', '2.6875', '2'],
  ['currency', 'What did it raise?', '$5 mil', '$5,000,000', '$5'],
  ['currency', 'What did it raise?', '$5 Bil', '$5,000,000,000', '$5'],
  ['number', 'What is the resolution?', '1080p', '1080', '10.8'],
  ['currency', 'What does a share cost?', '480p', '£4.80', '£480'],
  ['number', 'How large is a sector, in bytes?', '512 B', '512', '512000000000'],
  ['currency', 'What does it cost?', '{"price":20,"Currency":"EUR"}', '€20', '$20'],
  ['date', 'When was it released?', '12/25/99', '1999-12-25', '2099-12-25'],
  ['string', 'What is its licence?', 'It is licensed MIT/Apache-2.0.', 'MIT OR Apache-2.0', 'MIT'],
  ['date', WHEN, 'March 4, 2026 at 10:00 Tokyo time', '2026-03-04 10:00', '2026-03-04T10:00:00Z'],
  ['date', WHEN, '2026-03-04 10:00 AWST', '2026-03-04 10:00', '2026-03-04T10:00:00Z'],
])('as a %s for "%s", %j is %s and not %s', (answer_type, question, reply, right, wrong) => {
  const passes = (truth) =>
    verdictOf(gradeAnswer(taskOf({ question, answer_type }), evidenceOf(truth, reply))) === 'correct'
  expect([passes(right), passes(wrong)]).toEqual([true, false])
})

test.each([
  ['10⁶', '10'],
  ['33⅓', '33'],
  ['33 ½', '33'],
  ['33 1/3', '33'],
  ['2 1/2 of them', '2'],
  ['two and a half of them', '2'],
])('%s is not %s', (reply, truth) => {
  const task = taskOf({ question: 'How many are there?', answer_type: 'number' })
  expect(verdictOf(gradeAnswer(task, evidenceOf(truth, `There are ${reply}.`)))).not.toBe('correct')
})
