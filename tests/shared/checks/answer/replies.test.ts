import { describe, expect, test } from 'vitest'
import { readTables } from '../../../../scripts/grader/cases.ts'
import { gradeAnswer } from '../../../../src-shared/checks/answer/grade-answer.ts'
import { evidenceOf, taskOf, verdictOf } from './support.ts'

for (const { question, task: fields, truth, ...replies } of readTables()) {
  const task = taskOf({ question, ...fields })
  const rows = [
    ...(replies.right ?? []).map((reply) => ({ reply, verdict: 'correct', claim: expect.any(String) })),
    ...(replies.wrong ?? []).map(([reply, claim]) => ({ reply, verdict: 'wrong_value', claim })),
    ...(replies.unsure ?? []).map((reply) => ({
      reply,
      verdict: 'needs_review',
      claim: expect.toBeOneOf([expect.any(String), null]),
    })),
    ...(replies.ambiguous ?? []).map((reply) => ({ reply, verdict: 'ambiguous_answer', claim: null })),
    ...(replies.unanswered ?? []).map((reply) => ({ reply, verdict: 'no_answer', claim: null })),
  ]
  describe(`${question} (${truth})`, () => {
    for (const { reply, verdict, claim } of rows) {
      test(`${verdict}: ${JSON.stringify(reply)}`, () => {
        const findings = gradeAnswer(task, evidenceOf(truth, reply))
        const { facts } = findings
        expect({ verdict: verdictOf(findings), claim: facts.claim }, `${facts.claim}: ${facts.claim_reason}`).toEqual({
          verdict,
          claim,
        })
      })
    }
  })
}
