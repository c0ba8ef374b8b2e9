import type { Question } from '../question.ts'
import { isNeutral, stemsOf } from '../words.ts'

/** Things that a source reports side by side. Within a family, the words of one entry name the same thing. */
const FAMILIES = [
  ['open', 'closed'],
  ['minimum min lowest', 'maximum max highest'],
  ['gross', 'net'],
  ['revenue sales', 'income profit loss earnings'],
  ['CEO', 'CFO', 'CTO', 'COO', 'chairman chair', 'founder founded'],
  ['issued created published released started began', 'expires expiry expiration ends'],
].map((family) => family.map(stemsOf))

const PLAN = /(\p{Lu}[\p{L}+]*) (?:plan|tier|edition)\b/gu
const SIZE = /\b(\d{1,4}) ?([GT]B)\b/gi

function plansIn(text: string): string[] {
  return [...text.matchAll(PLAN)].flatMap(([, name]) => stemsOf(name ?? '')).filter((name) => !isNeutral(name))
}

function sizesIn(text: string): string[] {
  return [...text.matchAll(SIZE)].map(([, count, unit]) => `${count}${unit}`.toUpperCase())
}

function namesAnotherPlan(clause: string, question: Question): boolean {
  const [asked, mentioned] = [plansIn(question.text), stemsOf(clause)]
  if (asked.length === 0 || asked.some((name) => mentioned.includes(name))) return false
  const named = plansIn(clause.replace(/^(\p{Lu}\p{L}*) (?=is |costs )/u, '$1 plan '))
  return named.length > 0 && named.every((name) => !question.stems.has(name))
}

function namesAnotherSize(clause: string, question: Question): boolean {
  const [asked, named] = [sizesIn(question.text), sizesIn(clause)]
  return asked.length > 0 && named.length > 0 && !named.some((size) => asked.includes(size))
}

function namesASibling(clause: string, question: Question): boolean {
  const stems = stemsOf(clause)
  return FAMILIES.some((family) => {
    const asked = family.filter((words) => words.some((word) => question.stems.has(word)))
    const named = family.filter((words) => words.some((word) => stems.includes(word)))
    return asked.length > 0 && named.length > 0 && !named.some((words) => asked.includes(words))
  })
}

/** The clause names another plan, model or measure than the question does, and not the question's own. */
export function isAboutAnother(clause: string, question: Question): boolean {
  return [namesAnotherPlan, namesAnotherSize, namesASibling].some((names) => names(clause, question))
}
