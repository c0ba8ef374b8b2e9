import { quoted } from '../../../text/excerpt.ts'
import type { Span } from '../../../text/span.ts'
import type { Word } from '../text/words.ts'
import { DENIED, HEDGE, REFUSED, UNREAD } from './stance.ts'
import { type Candidate, weightOf } from './weigh.ts'

export interface Decision {
  outcome: 'right' | 'unsure' | 'wrong_value' | 'no_answer' | 'ambiguous_answer'
  /** One sentence. */
  reason: string
  /** The claim, or for `unsure` the place to look at. */
  mention?: Candidate
}

/** The true value's lead over its best rival, and over no answer at all: what it needs to pass, and where it fails. */
const [TO_PASS, TO_FAIL] = [28, -68]
/** Some new words are seldom an answer, so they start about this far behind a value of the right form. */
const HANDICAP = 50

const best = (candidates: Candidate[]): Candidate | undefined => candidates.toSorted((a, b) => b.score - a.score)[0]

/** Whatever its lead, a value must hold its own against a better form, a flat contradiction and a twin sentence. */
function outdoes(rival: Candidate, truth: Candidate): boolean {
  if (truth.fit < 0 && rival.fit >= 0 && !rival.isGuess) return true
  const isOverruled = truth.signs.has('labelled') && !rival.signs.has('labelled') && rival.start < truth.start
  return rival.fit >= truth.fit && !isOverruled && (rival.isStated || (rival.frame === truth.frame && !rival.doubt))
}

/** The new word whose signs weigh most against a mention. */
function worstWord({ signs }: Candidate): Word | undefined {
  const totals = new Map<Word, number>()
  const isNew = ({ kind, cue, asked }: Word): boolean => !asked && (cue !== undefined || kind !== 'grammar')
  for (const [sign, word] of signs) if (word && isNew(word)) totals.set(word, (totals.get(word) ?? 0) + weightOf(sign))
  return [...totals].filter(([, total]) => total < 0).sort((a, b) => a[1] - b[1])[0]?.[0]
}

/** Null when the reply has nothing that could be an answer. */
export function decide(text: string, candidates: Candidate[]): Decision | null {
  const shown = ({ start, end }: Span): string => quoted(text.slice(start, end), 60)
  const standing = candidates.filter(({ doubt }) => !doubt?.isCertain)
  const [truths, others] = [standing.filter(({ isTrue }) => isTrue), standing.filter(({ isTrue }) => !isTrue)]
  const [truth, clear] = [best(truths), best(truths.filter(({ doubt, caveat }) => !doubt && !caveat))]
  const plain = clear && !others.some((one) => outdoes(one, clear)) ? clear : undefined
  const rivals = others.filter((one) => !one.isGuess || one.isStated || one.score + HANDICAP >= TO_PASS)
  const rival = best(rivals.filter(({ fit, mistake }) => fit >= 0 || mistake)) ?? best(rivals)
  // What a calculation starts from is no rival of the result that it ends with.
  const isResult = plain?.signs.has('left =') && plain.signs.has('first false last true')
  const bar = isResult ? 0 : Math.max(0, best(others)?.score ?? 0)
  const how = standing.length > 1 ? 'value that the reply gives most plainly' : 'only value that the reply asserts'
  const chosen = (outcome: Decision['outcome'], mention: Candidate) => ({
    outcome,
    mention,
    reason: `It is the ${how}.`,
  })
  const objection = (mention: Candidate, so: string): string => {
    const word = worstWord(mention)
    if (rival && mention.score >= TO_PASS) return `beside ${shown(rival)}, and does not clearly choose`
    return word ? `with ${shown(word)}, ${so} for something else than was asked` : 'but not plainly as its answer'
  }

  const denial = candidates.findLast(({ isTrue, caveat, doubt }) => isTrue && !caveat && doubt?.why === DENIED)
  const isTakenBack = denial?.doubt?.isCertain && truths.every(({ start }) => start < denial.start)
  if (plain && !isTakenBack && plain.score - bar >= TO_PASS) return chosen('right', plain)
  if (truth && (truth.score - bar > TO_FAIL || truth.doubt?.why === UNREAD)) {
    const mention = (isTakenBack && denial) || (clear ?? truth)
    const why = mention.doubt?.why ?? objection(mention, 'so perhaps')
    const reason = mention.caveat ? `'s ${shown(mention)} ${mention.caveat}` : ` gives ${shown(mention)} ${why}`
    return { outcome: 'unsure', mention, reason: `The reply${reason}.` }
  }
  const setAside = truth ?? candidates.find(({ isTrue }) => isTrue) ?? candidates[0]
  if (!setAside) return null
  const { why = objection(setAside, 'so'), from } = setAside.doubt ?? {}
  const isBeside = rival && (rival.isGuess ? rival.clause === setAside.clause : rival.fit < 0 && rival.score < 0)
  const other = why === HEDGE || (why === REFUSED && rival?.doubt) || isBeside ? undefined : rival
  const claim = setAside.isTrue && !setAside.caveat ? other : (rival ?? best(others))
  if (claim) return chosen('wrong_value', claim)
  const reason = `The reply gives ${shown(setAside)} ${why}.`
  // "Not in stock" is a claim.
  if (from !== undefined) return { outcome: 'wrong_value', reason, mention: { ...setAside, start: from } }
  return { outcome: why === HEDGE ? 'ambiguous_answer' : 'no_answer', reason }
}
