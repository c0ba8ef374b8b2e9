import type { Evidence } from '../../evidence/evidence.ts'
import type { Reply } from '../../evidence/turn.ts'
import { excerpt, quoted } from '../../text/excerpt.ts'
import type { Check, Findings } from '../findings.ts'
import { checkCitations, isSupported } from './citation-checks.ts'
import { type Finding, findClaim } from './claim/find-claim.ts'
import { findList } from './claim/find-list.ts'
import { diagnoseSource, diagnoseValue } from './diagnosis.ts'
import { type AnswerTask, type AnswerType, isText } from './schema.ts'
import { searchFor } from './search.ts'
import { EXACT, parseTolerance } from './tolerance.ts'

const LONGEST_CLAIM = 1000

const EMPTY: Finding = { outcome: 'no_answer', reason: 'The reply is empty.' }
const NOUNS: Partial<Record<AnswerType, string>> = { string: 'value', enum: 'value', currency: 'amount of money' }

/** How the reply stands to one reading of the source. */
interface Judged extends Finding {
  truth: string
  type: AnswerType
  spellings: string[]
}

function judge(task: AnswerTask, reply: Reply | null, truth: string, accepted: string[]): Judged {
  const search = searchFor(task, truth, accepted)
  const { type, spellings } = search
  const said = { value: reply?.value?.trim() ?? null, answer: reply?.answer ?? '' }
  const find = type === 'list' ? findList : findClaim
  return { ...(said.value || said.answer.trim() ? find(said, search) : EMPTY), truth, type, spellings }
}

function allowance({ tolerance }: AnswerTask, type: AnswerType): string {
  if (isText(type) || (parseTolerance(tolerance) ?? EXACT).amount.eq(0)) return ''
  return ` ± ${tolerance.trim().replace(/^(?:±|\+\/-) ?/, '')}${type === 'date' && /\d$/.test(tolerance) ? ' days' : ''}`
}

function checksOf(task: AnswerTask, reply: Reply | null, found: Judged, first: string): Check[] {
  const { outcome, reason, claim, truth, type } = found
  const shown = isText(type) ? quoted : excerpt
  const [claimed, wanted] = [shown(claim?.text ?? ''), `${shown(truth)}${allowance(task, type)}`]
  const observed = excerpt(claim?.text ?? (reply?.value?.trim() || (reply?.answer ?? ''))) || null
  const answer = { id: 'answer', required: true, expected: `one ${NOUNS[type] ?? type}`, observed }
  const expected = `${excerpt(truth)}${allowance(task, type)}`
  const value = { id: 'value', required: true, expected, observed: claim ? observed : null }
  const compared = (passed: boolean | null, detail: string, said = `commits to ${claimed}`): Check[] => [
    { ...answer, passed: true, detail: `The reply ${said}.`, otherwise: 'no_answer' },
    { ...value, passed, detail, otherwise: passed === null ? 'needs_review' : 'wrong_value' },
  ]
  switch (outcome) {
    case 'right': {
      const change = truth === first ? '' : `; the source changed from ${shown(first)} during the attempt`
      return compared(true, `The reply claims ${claimed}, which matches ${wanted}${change}.`)
    }
    case 'wrong_value': {
      const unit = claim?.mistake?.isNamed ? ` (${claim.mistake.words})` : ''
      return compared(false, type === 'list' ? reason : `Expected ${wanted}, but the reply claims ${claimed}${unit}.`)
    }
    case 'unsure':
      return compared(null, reason, 'may give an answer')
    default:
      return [
        { ...answer, passed: false, detail: reason, otherwise: outcome },
        { ...value, passed: null, detail: `There is no claim to compare with ${wanted}.`, otherwise: 'wrong_value' },
      ]
  }
}

/** Grades the first reply against the oracle's readings, of which the first must be verified. */
export function gradeAnswer(task: AnswerTask, evidence: Evidence): Findings {
  const reply = evidence.turns[0]?.reply ?? null
  const [first = '', second = first] = evidence.readings
    .slice(0, 2)
    .flatMap(({ status, value }) => (status === 'verified' && value !== null ? [value] : []))
  // `accept` spells the first reading, not whatever the source says later.
  const before = judge(task, reply, first, task.ground_truth?.accept ?? [])
  const after = before.outcome === 'right' || second === first ? before : judge(task, reply, second, [])
  const found =
    after.outcome === 'right' || (after.outcome === 'unsure' && before.outcome !== 'unsure') ? after : before
  const { outcome, claim, reason, truth, spellings } = found

  const isWrong = outcome === 'wrong_value'
  const claims = [...(claim ? [claim.text] : []), ...(outcome === 'right' || outcome === 'unsure' ? spellings : [])]
  const cited = checkCitations(task, evidence, claims.length > 0 ? claims : null)
  const lacksSource = cited.checks.some(({ id, passed, required }) => id === 'source' && required && passed === false)
  const ofValue = claim && isWrong ? diagnoseValue(task, evidence, claim, first) : null
  return {
    checks: [...checksOf(task, reply, found, first), ...cited.checks],
    facts: {
      claim: claim?.text.slice(0, LONGEST_CLAIM).toWellFormed() ?? null,
      claim_reason: reason,
      claim_span: claim?.span ?? null,
      ground_truth: truth,
      citations: cited.citations,
      citation_supported: isSupported(cited.checks),
      diagnosis: ofValue ?? (isWrong || (claim && lacksSource) ? diagnoseSource(task, cited.citations) : null),
    },
  }
}
