// The project's own labelled replies, all of them model-written and model-labelled.
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { parse } from 'yaml'
import { type Case, readCases } from '../grader-accuracy.ts'

const WRITTEN = new URL('replies.jsonl', import.meta.url)
const HARD = new URL('../../tests/fixtures/answers.jsonl', import.meta.url)
const TABLES = new URL('../../tests/fixtures/replies/', import.meta.url)

/** Replies to one question, by the verdict that the tests require of each. */
export interface Table {
  question: string
  task?: Pick<Case, 'answer_type' | 'choices'> & { tolerance?: string; ground_truth?: Pick<Case, 'accept'> }
  truth: string
  right?: string[]
  /** Each with the claim that must be reported. */
  wrong?: [reply: string, claim: string][]
  unsure?: string[]
  ambiguous?: string[]
  unanswered?: string[]
}

export function readTables(): Table[] {
  const names = readdirSync(TABLES).sort()
  return names.flatMap((name) => parse(readFileSync(new URL(name, TABLES), 'utf8')))
}

function casesOf({ question, task = {}, truth }: Table, right: string[], wrong: string[]): Case[] {
  const { ground_truth, ...fields } = task
  const shared = { id: 'own', question, expected: truth, accept: ground_truth?.accept ?? [], tolerance: '0', ...fields }
  return [...right, ...wrong].map((answer, at) => ({
    ...shared,
    answer,
    label: at < right.length ? 'match' : 'mismatch',
  }))
}

/** A reply in the tests, with the results that they allow it: a pass, a fail, or null for unsure. */
export type Tested = Case & { allowed: (boolean | null)[] }

export function testedCases(): Tested[] {
  const exact = readTables().flatMap((table) => {
    const { right = [], wrong = [], unsure = [], ambiguous = [], unanswered = [] } = table
    const failing = [...wrong.map(([reply]) => reply), ...ambiguous, ...unanswered]
    return [
      ...casesOf(table, right, failing).map((one) => ({ ...one, allowed: [one.label === 'match'] })),
      ...casesOf(table, [], unsure).map((one) => ({ ...one, allowed: [null] })),
    ]
  })
  return [
    ...exact,
    ...readCases(fileURLToPath(HARD)).map((one) => ({ ...one, allowed: [one.label === 'match', null] })),
  ]
}

/** Each line is a question with its replies. The `wrong` ones have the true value without giving it as the answer. */
export function writtenCases(): Case[] {
  const lines = readFileSync(WRITTEN, 'utf8').trim().split('\n')
  return lines.flatMap((line) => {
    const written: Pick<Case, 'question' | 'expected'> & { right?: string[]; wrong?: string[] } = JSON.parse(line)
    const { question, expected, right = [], wrong = [] } = written
    return casesOf({ question, truth: expected }, [`It is ${expected}.`, ...right], wrong)
  })
}
