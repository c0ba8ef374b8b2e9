import { isRecord, parseJsonKeepingDigits } from '../../../json.ts'
import type { Question } from '../question.ts'
import { alikeTo } from './thesaurus.ts'
import { wordsOf } from './words.ts'

type Field = { path: string[]; text: string }

const UNIT_KEY = /^(?:currency(?:_?code)?|units?)$/i
const ANSWER_KEYS = ['final_answer', 'answer', 'value', 'final_output', 'output', 'result']
const BOOKKEEPING = /^(?:errors?|id|url|query|cursor|status|status_code|code|message|detail|sources?|page)$/i
const ENVELOPE = /^(?:response|reply|content|text)$/i
const DEEPEST = 4

/** A reply that is JSON, bare or fenced. */
export function jsonOf(reply: string): unknown {
  const body = reply.trim().replace(/^```(?:json)?(.*)```$/is, '$1')
  try {
    return /^\s*[{[]/.test(body) ? parseJsonKeepingDigits(body) : undefined
  } catch {
    return undefined
  }
}

/** How well a key such as "stargazers_count" names what was asked. What a question wants to know comes last in it. */
function aptness(key: string, { stems, focus }: Question): number {
  return wordsOf(key.slice(0, 100).replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')).reduce((sum, { stem, kind, cue }) => {
    if (/error|denial|former/.test(cue ?? '') && !stems.has(stem)) return sum - 100
    const meant = stems.has(stem) ? stem : alikeTo(stem).find((one) => focus.includes(one))
    return sum + (meant ? 3 + focus.indexOf(meant) : kind === 'neutral' && !BOOKKEEPING.test(key) ? 1 : -1)
  }, 0)
}

function keyOfAnswer(record: Record<string, unknown>, question: Question): string | undefined {
  const keys = Object.keys(record).slice(0, 200)
  const [named] = ANSWER_KEYS.flatMap((name) => keys.find((key) => key.toLowerCase() === name) ?? [])
  if (named !== undefined || record.error) return named
  const scores = keys.map((key) => aptness(key, question))
  const best = Math.max(...scores)
  if (best > 0) return scores.indexOf(best) === scores.lastIndexOf(best) ? keys[scores.indexOf(best)] : undefined
  const isOnly = keys.length === 1 && best > -50 && !question.counts && !BOOKKEEPING.test(keys[0] ?? '')
  return isOnly ? keys[0] : keys.find((key) => ENVELOPE.test(key))
}

/** The field of a JSON reply that holds its answer. */
export function answerIn(json: unknown, question: Question, path: string[] = []): Field | null {
  if (typeof json === 'string' || typeof json === 'boolean') return { path, text: String(json) }
  if (Array.isArray(json) && json.length > 1) {
    return json.every((item) => typeof item === 'string') ? { path, text: json.join(' or ') } : null
  }
  const record = Array.isArray(json) ? { 0: json[0] } : json
  if (!isRecord(record) || path.length === DEEPEST) return null
  const key = Array.isArray(json) ? '0' : keyOfAnswer(record, question)
  const found = key === undefined ? null : answerIn((record as Record<string, unknown>)[key], question, [...path, key])
  // {"amount": 20, "currency": "EUR"} is not $20.
  const [, unit] = Object.entries(record).find(([name, text]) => UNIT_KEY.test(name) && text) ?? []
  const isBare = found && /^-?[\d.]+$/.test(found.text)
  return isBare && typeof unit === 'string' ? { ...found, text: `${found.text} ${unit}` } : found
}
