// The project's own labelled replies, all of them model-written and model-labelled.
import { readdirSync, readFileSync } from 'node:fs'
import { parse } from 'yaml'
import type { Case } from '../grader-accuracy.ts'

const WRITTEN = new URL('replies.jsonl', import.meta.url)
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

export function pinnedCases(): Case[] {
  return readTables().flatMap((table) => {
    const { right = [], wrong = [], unsure = [], ambiguous = [], unanswered = [] } = table
    // A reply that must stay unsure is labelled both ways.
    return casesOf(
      table,
      [...right, ...unsure],
      [...wrong.map(([reply]) => reply), ...unsure, ...ambiguous, ...unanswered],
    )
  })
}

type Written = Pick<Case, 'question' | 'expected'> & Partial<Record<'plain' | 'right' | 'wrong', string[]>>

/**
 * Each line is a question with its replies. The `plain` ones are as models most often answer, the `right` ones are
 * worded more freely, and the `wrong` ones have the true value without giving it as the answer.
 */
export function writtenCases(): { plain: Case[]; others: Case[] } {
  const lines = readFileSync(WRITTEN, 'utf8').trim().split('\n')
  const groups = lines.map((line) => {
    const { question, expected, plain = [], right = [], wrong = [] }: Written = JSON.parse(line)
    const table = { question, truth: expected }
    return { plain: casesOf(table, plain, []), others: casesOf(table, [`It is ${expected}.`, ...right], wrong) }
  })
  return { plain: groups.flatMap(({ plain }) => plain), others: groups.flatMap(({ others }) => others) }
}
