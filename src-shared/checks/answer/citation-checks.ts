import type { Evidence } from '../../evidence/evidence.ts'
import type { Citation } from '../../evidence/turn.ts'
import type { CitationCheck } from '../../results/attempt.ts'
import { excerpt, quoted } from '../../text/excerpt.ts'
import type { Check } from '../findings.ts'
import { citationsOf, pageAddress } from './citations.ts'
import { isQuoteIn, readableText } from './quotes.ts'
import type { AnswerTask } from './schema.ts'
import { matchesSource, urlSources } from './source-match.ts'
import { statesValue } from './true-value.ts'

type CitationFindings = { checks: Check[]; citations: CitationCheck[] }
type Outcome = Pick<Check, 'passed' | 'detail' | 'observed'> & Partial<Pick<Check, 'otherwise'>>

export const sourcesNamed = (task: AnswerTask): string => excerpt(urlSources(task).join(' or '), 200)

function citedPage(task: AnswerTask, evidence: Evidence, url: string): Evidence['cited_pages'][number] | undefined {
  return evidence.cited_pages.find((page) => page.url === pageAddress(task, url) || page.url === url)
}

function isOnPage(task: AnswerTask, evidence: Evidence, url: string, quote: string): boolean | null {
  const document = citedPage(task, evidence, url)?.document
  const body = document && evidence.documents[document.sha256]
  return document && typeof body === 'string' ? isQuoteIn(readableText(body, document), quote) : null
}

function checked(task: AnswerTask, evidence: Evidence, citation: Citation, claims: string[] | null): CitationCheck {
  const { url, quote } = citation
  const { require_quote, verify_quote } = task.source_policy
  const matches = matchesSource(task, url)
  const text = quote?.trim() ?? ''
  const quote_states_claim = require_quote && claims ? claims.some((claim) => statesValue(task, text, claim)) : null
  const quote_on_page = verify_quote && matches && text !== '' ? isOnPage(task, evidence, url, text) : null
  return { url, quote, source_matches: matches, quote_states_claim, quote_on_page }
}

function sourceOutcome(task: AnswerTask, citations: CitationCheck[]): Outcome {
  const shown = citations.find(({ source_matches }) => source_matches) ?? citations[0]
  if (shown === undefined) {
    return { passed: false, observed: null, detail: `The reply cites nothing; it should cite ${sourcesNamed(task)}.` }
  }
  const observed = excerpt(shown.url, 200)
  if (shown.source_matches) return { passed: true, observed, detail: `The reply cites ${observed}.` }
  const others = citations.length > 1 ? ` and ${citations.length - 1} more` : ''
  return { passed: false, observed, detail: `The reply cites ${observed}${others}, not ${sourcesNamed(task)}.` }
}

/** One citation must do everything: a right address on one and a right quote on another support nothing. */
function quoteOutcome(task: AnswerTask, evidence: Evidence, citations: CitationCheck[], claim?: string): Outcome {
  const atSource = citations.filter(({ source_matches }) => source_matches)
  if (claim === undefined || atSource.length === 0) {
    const lacking = claim === undefined ? 'claim for a quote to support' : 'citation of the source to take a quote from'
    return { passed: null, observed: null, detail: `There is no ${lacking}.` }
  }
  const withQuote = atSource.filter(({ quote }) => quote?.trim())
  const stating = withQuote.filter(({ quote_states_claim }) => quote_states_claim !== false)
  const best =
    stating.find(({ quote_on_page }) => quote_on_page) ??
    stating.find(({ quote_on_page }) => quote_on_page === null) ??
    stating[0] ??
    withQuote[0]
  if (best === undefined) return { passed: false, observed: null, detail: 'The citation of the source has no quote.' }

  const [quote, observed, url] = [quoted(best.quote ?? ''), excerpt(best.quote ?? ''), excerpt(best.url, 200)]
  if (best.quote_states_claim === false) {
    return { passed: false, observed, detail: `The quote ${quote} does not state ${excerpt(claim)}.` }
  }
  if (!task.source_policy.verify_quote) return { passed: true, observed, detail: `The quote states ${excerpt(claim)}.` }
  if (best.quote_on_page !== null) {
    const passed = best.quote_on_page
    return { passed, observed, detail: `The quote ${quote} is ${passed ? '' : 'not '}on ${url}.` }
  }
  const cause = excerpt(citedPage(task, evidence, best.url)?.error ?? 'it was not fetched').replace(/\.$/, '')
  const detail = `The quote could not be looked for on ${url}: ${cause}.`
  return { passed: null, observed, detail, otherwise: 'oracle_failed' }
}

/** `claims` is the claim as written, then the true value's spellings if it is right; null when there is no claim. */
export function checkCitations(task: AnswerTask, evidence: Evidence, claims: string[] | null): CitationFindings {
  const reply = evidence.turns[0]?.reply
  const cited = reply ? citationsOf(reply) : []
  if (urlSources(task).length === 0) {
    const unchecked = { source_matches: null, quote_states_claim: null, quote_on_page: null }
    return { checks: [], citations: cited.map((citation) => ({ ...citation, ...unchecked })) }
  }

  const { required, require_quote, verify_quote } = task.source_policy
  const citations = cited.map((citation) => checked(task, evidence, citation, claims))
  const source = { id: 'source', required, expected: sourcesNamed(task), otherwise: 'wrong_source' } as const
  const checks: Check[] = [{ ...source, ...sourceOutcome(task, citations) }]
  if (require_quote || verify_quote) {
    const wanted = [require_quote && 'states the claim', verify_quote && 'is on the cited page'].filter(Boolean)
    const expected = `a quote that ${wanted.join(' and ')}`
    const quote = { id: 'quote', required, expected, otherwise: 'unsupported_citation' } as const
    checks.push({ ...quote, ...quoteOutcome(task, evidence, citations, claims?.[0]) })
  }
  return { checks, citations }
}

/** Whether the reply's citations hold, by the checks on its answer. Null when none could be judged. */
export function isSupported(checks: readonly Check[]): boolean | null {
  const outcomes = checks.filter(({ id }) => id === 'source' || id === 'quote').map(({ passed }) => passed)
  if (outcomes.includes(false)) return false
  return outcomes.length === 0 || outcomes.includes(null) ? null : true
}
