import { textAfter, textBefore } from '../patterns.ts'
import type { Mention } from '../readers/reader.ts'
import { overlaps } from '../spans.ts'
import { KNOWING, REACHING } from '../text/cues.ts'
import { PREPOSITIONS } from '../text/vocabulary.ts'
import { has, is, isOtherLanguage, upTo, type Word } from '../text/words.ts'
import type { Setting } from './setting.ts'

/** Why a mention may not be the reply's answer. Unless that is certain, a person must say. */
export interface Doubt {
  /** It reads on from "The reply gives X …". */
  why: string
  isCertain: boolean
  /** Where the denial of a name or a state begins. */
  from?: number | undefined
}

/** A place where the reply says that it does not know (`withholds`), or only that it could not look. */
export type Refusal = Word & { withholds: boolean }

export function* refusalsIn(words: Word[], mentions: Mention[]): Generator<Refusal> {
  const truths = mentions.filter(({ isTrue }) => isTrue)
  for (const [index, word] of words.entries()) {
    if (!is(word, '#refusal #denial') || truths.some((truth) => overlaps(truth, word))) continue
    const before = words.slice(Math.max(0, index - 8), index).filter(({ sentence }) => sentence === word.sentence)
    const after = words.slice(index + 1, index + 12).filter(({ clause }) => clause === word.clause)
    const knows = is(word, '#refusal') || has(after.slice(0, 4), KNOWING)
    const isOwn = before.length < 2 || has(before, `i we answer ${after[0]?.asked ? '' : 'it'}`) || is(after[0], 'be')
    // Not knowing why, what will be, or something about another matter leaves the value standing.
    const isElsewhere =
      (has(after, 'whether if why') && after.some((one) => one.isForeign)) || has(after, 'will tomorrow change')
    if (isOwn && (knows || has(after.slice(0, 5), REACHING))) yield { ...word, withholds: knows && !isElsewhere }
  }
}

/** "…, but that is wrong". */
function afterthought({ coming, after, next }: Setting): Word[] {
  const words = coming
    .slice(after.length, after.length + 9)
    .filter(({ start }) => !next || next.isGuess || start < next.start)
  const pronoun = words.slice(0, 3).find((word) => is(word, 'that this which it they'))
  return words.filter(({ clause, start }) => clause === pronoun?.clause && start >= pronoun.start)
}

const OR =
  /^"?(?: ?\/ ?\p{L}+| (?!or )\p{L}+){0,3}?,?(?: \(?(?:or|oder|ou|o|или)|或| \/)(?: (?:maybe|possibly|the|an?|on|in))* ?"?$/iu

function areAlternatives(text: string, left?: Mention, right?: Mention): boolean {
  if (!left || !right || right.start - left.end > 60 || (left.isTrue && right.isTrue)) return false
  if (left.units?.some((unit, index) => unit && unit !== (right.units?.[index] ?? unit))) return false
  const [between, before] = [text.slice(left.end, right.start), textBefore(text, left.start)]
  if (between.startsWith(', or') && `${left.units}` !== `${right.units}`) return false
  if (OR.test(between))
    return !/^[^,;.]{0,30}\b(?:billed|paid|with|if you|for (?:\d|\w+ \w+s\b))/.test(textAfter(text, right.end))
  if (left.kind === 'phrase' || right.kind === 'phrase') return false
  if (between.endsWith(' and ')) return /\bbetween $/i.test(before)
  return /^(?: ?[–~-] ?|—| (?:to|through|up to) )$/.test(between) && !/.(?<!(?:rang|var)\w*) from $/i.test(before)
}

/** "Paris, Lyon and Nice" is no answer to "Which city?", whichever is true. Two may well have done one thing. */
function isListed(at: Setting): boolean {
  const { text, question, previous, next, lead, before, after, earlier, coming } = at
  if (!at.isTrue || question.isPlural || has([...lead, ...before.slice(-1)], 'by')) return false
  const isDescribed = at.own.length > 1 && !at.own[0]?.isCapital && earlier.length > 4
  if (at.kind === 'phrase' && (isDescribed || has(earlier, 'include includes including'))) return false
  const isLower = ({ start, kind }: Mention): boolean => kind === 'phrase' && /\p{Ll}/u.test(text[start] ?? '')
  const isAlike = (one?: Mention): boolean =>
    one?.isTrue === false &&
    (`${one.fit}${one.units}` === `${at.fit}${at.units}` || (isLower(at) && isLower(one) && earlier.length < 6))
  const joint = (from = 0, to = 0): string | undefined =>
    /^["\]]?(,|(?<=.);|,? and| &) ["[#]?$/.exec(text.slice(from, to).slice(0, 9))?.[1]?.replace(';', ',')
  const ends = after.length === 0 || after[0]?.kind === 'grammar'
  const led = isAlike(previous) && ends && joint(previous?.end, at.start)
  const [followed, rest] = [isAlike(next) && joint(at.end, next?.start), textAfter(text, next?.end ?? 0)]
  const isLine = (one?: Mention): boolean => !!one && !textBefore(text, one.start) && !textAfter(text, one.end).trim()
  const touches = (one?: Mention): boolean => one?.end === at.own[0]?.previous?.end || one?.start === coming[0]?.start
  if (isLine(at) && [previous, next].some((one) => isAlike(one) && isLine(one) && touches(one))) return true
  if ((led && led !== ',') || (followed && !next?.isGuess && /^\.?$/.test(rest))) return true
  if (followed && followed !== ',') return /^"?(?:[.,;]|$| (?:are|were|both)\b)/.test(rest)
  // After a lone comma there is more often a country or a description than another answer.
  if (has(question.words, 'where city town')) return false
  if (followed) return Boolean(led) || /^["\]]?(?:[,;] \S+(?: \p{Lu}\S+)?(?:[.,;]|$| and )|,? (?:and|or) )/u.test(rest)
  return Boolean(led) && (at.kind !== 'phrase' || earlier.every(({ kind }) => kind !== 'grammar'))
}

/** "From $30 to $24", "to $24 from $30" and "$30 → $24". */
function isChangedFrom({ text, line, rest, start, end, next, previous }: Setting): boolean {
  const isFollowed =
    next !== undefined && /^(?: \p{L}+){0,3} to (?:\p{L}+ )?$/u.test(text.slice(end, next.start).slice(0, 80))
  const follows = previous !== undefined && start - previous.end < 8 && text.endsWith('to ', previous.start)
  const hasArrow = /^(?: \([^()]{1,20}\))? ?(?:→|->|=>)/.test(rest)
  return hasArrow || (/\bfrom(?: version)? $/i.test(line) && (isFollowed || follows))
}

/** The series that a number picks one of: a year, a quarter, "256GB", "Pixel 9", "#1042", "KS208". */
function seriesOf({ key, gap, previous }: Word): string | undefined {
  if (/^(?:fy)?(?:19|20)\d\d$/.test(key)) return 'year'
  const isNumbered = /^\d[\d.]*$/.test(key) && (gap === '-' || (/^ #?$/.test(gap) && previous?.kind !== 'grammar'))
  return isNumbered ? previous?.stem : /^\d+([gt]b)$|^([a-z]{1,3})\d+$/.exec(key)?.slice(1).join('')
}

/** Another year, model or order than the question's, in a clause that lacks the question's own. */
function otherNumber({ earlier, lead, before, after, question }: Setting): Word | undefined {
  const isSetIn = earlier.length - before.length <= 4 && is(earlier[0], PREPOSITIONS) && !is(earlier[0], 'as')
  const words = [...lead, ...(isSetIn ? earlier : before), ...after]
  const isLike = (word: Word, one: Word): boolean =>
    seriesOf(word) !== undefined && (seriesOf(one) === seriesOf(word) || (word.gap === ' #' && one.kind === 'number'))
  return words.find((word) => {
    const wanted = question.words.filter((one) => isLike(word, one)).map(({ stem }) => stem)
    return wanted.length > 0 && !words.some(({ stem }) => wanted.includes(stem))
  })
}

export const notAsked = (text: string, { start, end }: Word): string =>
  `for "${text.slice(start, end)}", which was not asked about`
/** There is no telling a paraphrase from a refusal. */
export const UNREAD = 'in words that the rules cannot read'
export const [HEDGE, GUESSED] = ['only as one of several possibilities', 'only as a possibility']
export const [DENIED, REFUSED] = ['only as something that it is not', 'only as something that it cannot confirm']
const [FORMER, NOT] = ['only as a former value', '#denial #error']

/** What the reply itself says against a mention. Names are in too many kinds of sentence for most of it to be certain. */
export function* stancesOf(at: Setting, refusals: Refusal[], search?: Word): Generator<Doubt> {
  const { text, question, kind, lead, before, after, earlier, later, own, previous, next, rest } = at
  const said = [...before, ...upTo(after, 'that which who when if as for with to in on at after instead rather')]
  const [near, sentence, thought] = [[...lead, ...before], [...earlier, ...later], afterthought(at)]
  const [isName, isFigure] = [kind === 'phrase', kind === 'amount' || kind === 'code']
  const doubt = (why: string, isCertain = false): Doubt => ({ why, isCertain })

  // In a long sentence, "or" often joins two names for one thing.
  const isGloss = isName && sentence.length > 6 && !has(sentence, '#guess')
  const isSynonym = isGloss && !own[0]?.isCapital && has(earlier, 'called known means meaning referred refer refers')
  const hasAlternative = areAlternatives(text, previous, at) || areAlternatives(text, at, next)
  // Opening hours are a range, of which either end may be asked for.
  const isHours = kind === 'code' && /:|m\.?$/i.test(text.slice(at.start, at.end)) && !has(sentence, 'or')
  if (hasAlternative && !isSynonym) yield doubt(HEDGE, !isGloss && !isHours)
  if (isListed(at)) yield doubt(HEDGE, isFigure || sentence.every((one) => one.isCapital || is(one, 'and or')))
  const isOpen = (is(later[0], 'or') && !next?.isTrue) || (is(earlier.at(-1), 'or') && !previous?.isTrue)
  if (isOpen && kind !== 'amount' && !isSynonym) yield doubt(HEDGE)

  const [isHearsay, isRecalled] = ['#hearsay', '#memory'].map((cue) => has([...earlier, ...after], cue))
  for (const { clause, sentence: place, start, withholds } of refusals) {
    const isAfter = place === at.sentence && start > at.start
    const isSecondHand = isHearsay || (isRecalled && !question.isPast)
    if (clause === own[0]?.clause) yield doubt(REFUSED, true)
    else if (isAfter || isSecondHand) yield doubt(REFUSED, withholds || isHearsay || (isSecondHand && isFigure))
    else if (withholds) yield doubt('while saying that it cannot be sure')
  }

  const asksDenial =
    has(question.words, '#denial') || (question.keys.has('missing') && has(said, 'set found present installed defined'))
  const isTakenBack = has(thought, '#error') || (has(thought, NOT) && has(thought, 'right correct true accurate case'))
  const isAnswered = /^"?[?:] no(?:pe)?\b[.,]?(?:$| it)/i.test(rest)
  const denial = before.slice(-2).find((word) => is(word, NOT))
  if (denial || isTakenBack || isAnswered) yield { ...doubt(DENIED, true), from: isName ? denial?.start : undefined }
  if (!asksDenial && has(said, NOT)) yield doubt(DENIED, !isName || said.length < 8)
  if (!asksDenial && has(lead, own[0]?.gap.includes(':') ? '#error' : NOT)) yield doubt(DENIED)

  const isOutdated = /^ (?:was|has been) replaced/.test(rest) || has(thought, 'outdated stale obsolete')
  const isActive = !has(before.slice(isName ? -5 : -1), 'by')
  if (has(question.words, '#former')) {
    if (/\bfrom \S+ to $/.test(at.line) || has(before, 'now')) yield doubt('only as the present value', isFigure)
  } else if (isChangedFrom(at)) yield doubt(FORMER, isFigure)
  else if (has(before.slice(-2), '#replacing') && isActive) yield doubt(FORMER, !question.isPast)
  else if (!question.isPast && isActive && has(kind === 'date' ? before : [...lead, ...said], '#former')) {
    yield doubt(FORMER, !isName || !(said.some(({ isForeign }) => isForeign) || has(said, 'by')))
  } else if (isOutdated || (!question.isPast && has(before, 'was had cost') && has(later, 'now')))
    yield doubt(FORMER, true)

  const isForeseen =
    has(said, '#future') && !has(question.words, 'will next #future') && (kind !== 'date' || question.isPast)
  if (isForeseen) yield doubt('only as a future value', isFigure || (isName && said.length < 6))
  const isGuessed = has([...near, ...(later.length <= 5 ? later : said), ...upTo(earlier.slice(0, 1), 'if')], '#guess')
  const isQueried = textAfter(text, after.at(-1)?.end ?? at.end, 3).includes('?')
  // "You may bring 2" gives leave, and "it may start at 9" a guess.
  const may = before.find(({ key, isCapital, previous }) => key === 'may' && !isCapital && !is(previous, 'you in of'))
  const isAllowed = has(question.words, 'may can allowed permitted limit maximum max')
  if (isGuessed || isQueried || (may && !isAllowed)) yield doubt(GUESSED)
  const isCompared = isName ? is(before.at(-1), 'than') : has(before.slice(-3), '#comparison')
  if (has(near, '#comparison')) yield doubt('only for comparison', isCompared)
  if (has(near, '#example')) yield doubt('only as an example')
  if (has(at.clause, '#hearsay')) yield doubt("only as someone else's word")
  if ((at.sentence ?? 0) <= (search?.sentence ?? -1) && !at.isLabelled) yield doubt('only while it is still searching')
  const isRethought = (word: Word): boolean =>
    is(word, '#rethink') && (word.clause !== word.previous?.clause || is(word.previous, 'but'))
  // "Actually, no."
  const ending = at.coming.slice(later.length)
  const isRetracted = has(ending, '#rethink #denial') && ending.every(({ kind, cue }) => cue || kind === 'grammar')
  if (isRetracted || (next && !(at.isTrue && next.isTrue) && at.coming.some(isRethought)))
    yield doubt('and then thinks again')
  const other = otherNumber(at)
  if (other) yield doubt(notAsked(text, other), at.clause.length <= (kind === 'amount' ? 14 : 6))
  const isNew = at.clause.filter(({ isForeign }) => isForeign).length > at.clause.filter(({ asked }) => asked).length
  if (isNew && sentence.length > 1 && isOtherLanguage(sentence)) yield doubt(UNREAD)
}
