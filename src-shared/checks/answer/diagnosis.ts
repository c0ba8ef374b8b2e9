import type { Evidence } from '../../evidence/evidence.ts'
import type { CitationCheck, Diagnosis } from '../../results/attempt.ts'
import { excerpt, quoted } from '../../text/excerpt.ts'
import { sourcesNamed } from './citation-checks.ts'
import type { Claim } from './claim/find-claim.ts'
import { readableText } from './quotes.ts'
import type { AnswerTask } from './schema.ts'
import { fieldsHolding, passageStating } from './source-search.ts'
import { sameValue } from './true-value.ts'

/** A value that more fields than this hold, such as 0 or 1, says nothing about where the agent looked. */
const MOST_HOLDERS = 3

function stale(task: AnswerTask, { earlier_values }: Evidence, claim: Claim, truth: string): Diagnosis | null {
  const isStale = (value: string): boolean => sameValue(task, claim.text, value) && !sameValue(task, value, truth)
  const earlier = earlier_values.find(({ value }) => isStale(value))
  if (earlier === undefined) return null
  const day = earlier.last_seen_at.slice(0, 10)
  return { kind: 'stale', detail: `The source used to say ${excerpt(earlier.value)}; that was last seen on ${day}.` }
}

function wrongField(task: AnswerTask, body: string, claim: Claim, truth: string): Diagnosis | null {
  const wanted = task.ground_truth && 'field' in task.ground_truth ? (task.ground_truth.field ?? '') : ''
  const parent = wanted.split('.').slice(0, -1).join('.')
  const paths = fieldsHolding(task, body, claim, truth)
  const siblings = paths.filter((path) => path.slice(0, -1).join('.') === parent)
  const likely = (siblings.length > 0 ? siblings : paths).map((path) => excerpt(path.join('.')))
  if (likely.length === 0 || likely.length > MOST_HOLDERS) return null
  const instead = wanted === '' ? '' : `; the task asks for ${wanted}`
  return { kind: 'wrong_field', detail: `${excerpt(claim.text)} is the source's ${likely.join(' and ')}${instead}.` }
}

function inSource(task: AnswerTask, evidence: Evidence, claim: Claim, truth: string): Diagnosis | null {
  const document = evidence.readings[0]?.document
  const body = document && evidence.documents[document.sha256]
  if (!document || typeof body !== 'string') return null
  if (document.format === 'json') return wrongField(task, body, claim, truth)
  const passage = passageStating(task, readableText(body, document), claim)
  if (passage === null) return null
  return { kind: 'nearby', detail: `${excerpt(claim.text)} is elsewhere on the page: ${quoted(passage, 300)}` }
}

/** Where a wrong claim probably came from, when the evidence shows it. */
export function diagnoseValue(task: AnswerTask, evidence: Evidence, claim: Claim, truth: string): Diagnosis | null {
  const { mistake } = claim
  const wrongUnit: Diagnosis | null = mistake ? { kind: 'wrong_unit', detail: `The claim is ${mistake.words}.` } : null
  // The right figure in the wrong unit would be "found" in the source, at the true value's own place.
  if (mistake?.isSameFigure) return wrongUnit
  return stale(task, evidence, claim, truth) ?? inSource(task, evidence, claim, truth) ?? wrongUnit
}

export function diagnoseSource(task: AnswerTask, citations: CitationCheck[]): Diagnosis | null {
  const [first] = citations
  if (first === undefined || citations.some(({ source_matches }) => source_matches !== false)) return null
  const detail = `The agent cites ${excerpt(first.url, 200)} instead of ${sourcesNamed(task)}.`
  return { kind: 'wrong_source', detail }
}
