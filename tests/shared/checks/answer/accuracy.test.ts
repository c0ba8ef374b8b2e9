import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fitTrees } from '../../../../scripts/grader/boosting.ts'
import { weightsFitter } from '../../../../scripts/grader/regression.ts'
import { figuresOf, gradeCase, readCases } from '../../../../scripts/grader-accuracy.ts'
import { sumOfTrees } from '../../../../src-shared/checks/answer/claim/belief.ts'
import { ROOT } from '../../../support/project.ts'

/** The replies of a model-written, model-labelled file that have a label and get a result. */
function graded(name) {
  const cases = readCases(join(ROOT, 'tests/fixtures', name)).map(gradeCase)
  return (label) => {
    const labelled = cases.filter((one) => one.label === label)
    const those = (passed) => labelled.filter((one) => one.passed === passed).map(({ answer }) => answer)
    return { those, share: (passed) => those(passed).length / labelled.length }
  }
}

test('of the hard cases, no misleading reply passes and a right one seldom fails', () => {
  const [right, wrong] = ['match', 'mismatch'].map(graded('answers.jsonl'))
  expect(wrong.those(true)).toEqual([])
  expect(wrong.share(false)).toBeGreaterThan(0.75)
  expect(right.share(false)).toBeLessThan(0.005)
  expect(right.share(true)).toBeGreaterThan(0.72)
})

test('replies that the weights were not fitted to are seldom graded wrongly', () => {
  const [right, wrong] = ['match', 'mismatch'].map(graded('answers-held-out.jsonl'))
  expect(wrong.share(true)).toBeLessThan(0.015)
  expect(wrong.share(false)).toBeGreaterThan(0.7)
  expect(right.share(false)).toBeLessThan(0.025)
  expect(right.share(true)).toBeGreaterThan(0.75)
})

test('blank lines and a closing pleasantry change no verdict', () => {
  const endings = ['Hope this helps!', 'Have a great day!', 'Let me know if you need more.', 'Is there anything else?']
  const prose = readCases(join(ROOT, 'tests/fixtures/answers.jsonl')).filter(({ answer }) => !/^[[{`]/.test(answer))
  const changed = prose.filter((one, at) => {
    const answer = `\n \n${one.answer}\n\n${endings[at % endings.length]} \n`
    return at % 3 === 0 && gradeCase({ ...one, answer }).passed !== gradeCase(one).passed
  })
  expect(changed.map(({ answer }) => answer)).toEqual([])
})

const fit = (examples) => weightsFitter(examples)(() => true)

test('fitting weighs a sign by the labels, and drops one that is rare or says nothing', () => {
  const examples = (count, signs, isRight) =>
    Array.from({ length: count }, (_, question) => ({
      question,
      mentions: [{ isTrue: true, signs }],
      isRight,
      count: 1,
    }))
  const weights = fit([
    ...examples(50, ['idle'], true),
    ...examples(50, ['idle'], false),
    ...examples(50, ['against'], false),
    ...examples(50, ['for'], true),
    ...examples(2, ['rare'], true),
  ])
  expect([...weights.keys()]).toEqual(['against', 'for'])
  expect(weights.get('against')).toBeLessThan(-10)
  expect(weights.get('for')).toBeGreaterThan(10)
})

test('a right reply teaches that its other values are not the answer', () => {
  const mentions = [
    { isTrue: true, signs: ['concluded'] },
    { isTrue: false, signs: ['bracketed'] },
  ]
  const weights = fit(Array.from({ length: 50 }, (_, question) => ({ question, mentions, isRight: true, count: 1 })))
  expect(weights.get('bracketed')).toBeLessThan(0)
  expect(weights.get('concluded')).toBeGreaterThan(0)
})

test('trees learn what a sum cannot, and keep a tested reply within its bounds', () => {
  const sample = (a, b, aim) => ({ measures: new Map(Object.entries({ a, b, c: a, d: b, e: a, f: b })), aim })
  const labelled = [0, 1, 2, 3].flatMap((at) => {
    const [a, b] = [at >> 1, at & 1]
    return Array(40 + 10 * at).fill(sample(a, b, { isRight: a !== b, count: 1 }))
  })
  const { measures, trees } = fitTrees([...labelled, sample(5, 0, { least: -Infinity, most: -100 })])
  const belief = (a, b) => sumOfTrees({ measures, trees }, sample(a, b).measures)
  expect(Math.min(belief(0, 1), belief(1, 0))).toBeGreaterThan(100)
  expect(Math.max(belief(0, 0), belief(1, 1))).toBeLessThan(-100)
  expect(belief(5, 0)).toBeLessThanOrEqual(-100)
})

test('the figures leave unsure answers out of those decided', () => {
  const graded = (label, passed, answer) => ({ label, passed, answer, expected: 'a', accept: [] })
  const cases = [
    graded('match', true, 'a'),
    graded('mismatch', true, 'a'),
    graded('match', null, 'b'),
    graded('mismatch', false, 'b'),
  ]
  expect(figuresOf(cases)).toEqual([
    'right, of those decided: 66.7%; unsure: 25%; false passes, of passes: 50%',
    'containment: right 50%; false passes 50%',
  ])
})
