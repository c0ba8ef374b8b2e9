import { quoted } from '../../../text/excerpt.ts'
import type { Span } from '../../../text/span.ts'
import type { Word } from '../text/words.ts'
import { beliefIn } from './belief.ts'
import { DENIED, HEDGE, REFUSED, UNREAD } from './stance.ts'
import { type Candidate, weightOf } from './weigh.ts'

export interface Decision {
  outcome: 'right' | 'unsure' | 'wrong_value' | 'no_answer' | 'ambiguous_answer'
  /** One sentence. */
  reason: string
  /** The claim, or for `unsure` the place to look at. */
  mention?: Candidate
}

/** The belief in the true value at which it passes, and that at which it fails. */
export const [TO_PASS, TO_FAIL] = [200, -250]
/** The score of a plain claim, and the least at which some new words are taken for a rival. */
const [PLAIN, LEAST_GUESS] = [28, -22]

const best = (candidates: Candidate[]): Candidate | undefined => candidates.toSorted((a, b) => b.score - a.score)[0]

/** The true value's best mention that nothing speaks against, and its best that has the least against it. */
export function truthsOf(candidates: Candidate[]): [clear: Candidate | undefined, doubted: Candidate | undefined] {
  const truths = candidates.filter(({ isTrue }) => isTrue)
  const doubted = best(truths.filter(({ doubt }) => !doubt?.isCertain)) ?? best(truths)
  return [best(truths.filter(({ doubt, caveat }) => !doubt && !caveat)), doubted]
}

/** Whatever its lead, a value must hold its own against a better form, a flat contradiction and a twin sentence. */
function outdoes(rival: Candidate, truth: Candidate): boolean {
  if (truth.fit < 0 && rival.fit >= 0 && !rival.isGuess) return true
  const isOverruled = truth.signs.has('labelled') && !rival.signs.has('labelled') && rival.start < truth.start
  return rival.fit >= truth.fit && !isOverruled && (rival.isStated || (rival.frame === truth.frame && !rival.doubt))
}

/** Whether a person must say. A sentence that only states the value never fails, and a choice of figures always does. */
function isOpen(truth: Candidate, beliefInAny: (one: Candidate) => number): boolean {
  const { why, isCertain } = truth.doubt ?? {}
  if (why === HEDGE && isCertain && truth.kind !== 'phrase') return false
  return why === UNREAD || (truth.isStated && !isCertain) || beliefInAny(truth) > TO_FAIL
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
  const [clear, truth] = truthsOf(candidates)
  const plain = clear && !clear.isTurned && !others.some((one) => outdoes(one, clear)) ? clear : undefined
  const rivals = others.filter((one) => !one.isGuess || one.isStated || one.score >= LEAST_GUESS)
  const rival = best(rivals.filter(({ fit, mistake }) => fit >= 0 || mistake)) ?? best(rivals)
  const how = standing.length > 1 ? 'value that the reply gives most plainly' : 'only value that the reply asserts'
  const asClaim = (mention: Candidate) => ({ mention, reason: `It is the ${how}.` })
  const objection = (mention: Candidate, so: string): string => {
    const word = worstWord(mention)
    if (rival && mention.score >= PLAIN) return `beside ${shown(rival)}, and does not clearly choose`
    return word ? `with ${shown(word)}, ${so} for something that was not asked` : 'but not plainly as its answer'
  }

  const denial = candidates.findLast(({ isTrue, caveat, doubt }) => isTrue && !caveat && doubt?.why === DENIED)
  const isTakenBack = denial?.doubt?.isCertain && truths.every(({ start }) => start < denial.start)
  const belief = clear ? beliefIn(clear, candidates) : -Infinity
  // The question's own words, in their order, leave a figure little room to be about something else.
  const isEcho = plain?.isRestated && plain.kind !== 'phrase' && plain.measures().get('turns') === 0
  if (plain && !isTakenBack && belief >= (isEcho ? 0 : TO_PASS)) return { outcome: 'right', ...asClaim(plain) }
  const beliefInAny = (one: Candidate): number => (one === clear ? belief : beliefIn(one, candidates))
  if (truth && (belief > TO_FAIL || isOpen(truth, beliefInAny))) {
    const mention = (isTakenBack && denial) || (clear ?? truth)
    const why = mention.doubt?.why ?? objection(mention, 'so perhaps')
    const reason = mention.caveat ? `'s ${shown(mention)} ${mention.caveat}` : ` gives ${shown(mention)} ${why}`
    return { outcome: 'unsure', mention, reason: `The reply${reason}.` }
  }
  const setAside = truth ?? candidates[0]
  if (!setAside) return null
  const { why = objection(setAside, 'so'), from } = setAside.doubt ?? {}
  const isBeside = rival && (rival.isGuess ? rival.clause === setAside.clause : rival.fit < 0 && rival.score < 0)
  const other = why === HEDGE || (why === REFUSED && rival?.doubt) || isBeside ? undefined : rival
  const claim = setAside.isTrue && !setAside.caveat ? other : (rival ?? best(others))
  if (claim) return { outcome: 'wrong_value', ...asClaim(claim) }
  const reason = `The reply gives ${shown(setAside)} ${why}.`
  // "Not in stock" is a claim.
  if (from !== undefined) return { outcome: 'wrong_value', reason, mention: { ...setAside, start: from } }
  return { outcome: why === HEDGE ? 'ambiguous_answer' : 'no_answer', reason }
}
