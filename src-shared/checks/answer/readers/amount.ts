import Big from 'big.js'
import { pattern, textAfter, textBefore } from '../patterns.ts'
import { isEcho, type Question } from '../question.ts'
import type { AnswerType } from '../schema.ts'
import { limited, overlaps, spansOf, withoutOverlaps } from '../spans.ts'
import type { Prose } from '../text/prose.ts'
import { COPULAS } from '../text/vocabulary.ts'
import { has, is, spanOf, type Word, wordAt } from '../text/words.ts'
import { dates } from '../values/dates.ts'
import type { Notation } from '../values/numerals.ts'
import { type Quantity, quantities } from '../values/quantities.ts'
import { billingNamed } from '../values/units.ts'
import { compareAmounts, mistakeIn, unitsAsked } from './amount-match.ts'
import { type Mention, nearly, type Reader, SAME, type Terms } from './reader.ts'

const NO_UNITS = { currency: null, percent: null, period: null, measure: null, bound: null }
const ZERO: Quantity = { start: 0, end: 0, amount: new Big(0), inWords: true, ...NO_UNITS }
/** Words of the languages that group thousands with dots. */
const DOT_GROUPING = `der die das hat und ist sind gibt kostet beträgt rund het een zijn kost tiene cuesta precio hay los las
  são custa tem sono costa prezzo`
/** The thing itself is free: not its trial, its shipping or its first month. */
const FREE = pattern`(?:(?<![\p{L}-])(?<!feel |an? )free(?: of charge)?|‹no (?:charge|cost)|(?<=‹(?:costs?|pay) )nothing)›
  (?! (?:trial|plan|tier|shipping|for (?:\d|the first|an? ))|-)`
const NONE = /\bnone\b(?! of (?:my|the (?:\w+ )?(?:sources|results|pages|searches)))/i
const OPERAND = /\d(?:[)%]*| [mb]illion\)?)(?: [-+*/×÷x^] |[*/×÷+]| (?:divided by|multiplied by|plus) )\(?$/
const OPERATOR = /^\)?(?: [-+*/×÷x^] |[*/×÷+])\(?\p{Sc}?\d|^ (?:divided by|multiplied by|plus|minus) /u
const OUT_OF = /(?:\b(?:out of|sur|von|scale of(?: \d to)?|(?:\d+|none) of)|(?:^|\. )(?:of|among))(?: an?| the)? $/i
const [CHANGE, RESPELLED] = ['may be a change, and not the value itself', 'is the same amount in other digits'] as const
type Fit = Mention['fit'] | typeof CHANGE
const FALLS = 'down fell fallen dropped declined decreased shrank contracted slipped lost fall drop decline decrease'
const RISES = 'up rose risen grew gained increased increase rise gain raised'
const CHANGES = `${FALLS} ${RISES} save saves change discount`

function notationOf(said: Word[], { text, words, counts }: Question, known?: string | null): Notation {
  const measure = known ?? unitsAsked(text).measure
  const isLength = measure !== null || has(words, 'tall high long far deep wide height length distance')
  const isCount = counts && measure === null && !has(words, 'per average mean')
  return {
    dotGroups: isCount || (has(said, DOT_GROUPING) && !has(said, 'the is are has of')),
    unitLetters: `${isLength ? 'm' : ''}${measure === 'bytes' ? 'b' : ''}${has(words, 'resolution') ? 'p' : ''}`,
    isScore: has(words, 'rated rating score stars grade'),
    isWeight:
      has(words, 'weigh weighs weighed weight heavy') && !has([...words, ...said], 'cost costs price fee charge pay'),
  }
}

/** "No open issues" is zero when it is issues that are counted; "no issue count" is not. */
function zeros(type: AnswerType, { text, words }: Prose, { focus }: Question): Quantity[] {
  const nones = words.filter((word, index) => {
    if (!is(word, 'no') && !(is(word, 'any') && has(words.slice(Math.max(0, index - 2), index), 'not'))) return false
    const next = words.slice(index + 1, index + 5)
    const isCounted = next.slice(0, 2).some(({ asked }) => asked?.some((stem) => focus.includes(stem)))
    return isCounted && !has(next, 'count number figure data information page')
  })
  const denied = nones.map((word) => spanOf([is(word, 'any') ? (word.previous?.previous ?? word) : word, word]))
  const spans = type === 'currency' ? spansOf(FREE, text) : [...spansOf(NONE, text), ...denied]
  return spans.map((span) => ({ ...ZERO, ...span }))
}

/** The word that says how something changed, in "fell by 4%" or "a 4% rise". */
function changeBeside(word: Word, after?: Word): Word | undefined {
  let before = word.gap.includes(',') ? undefined : word.previous
  while (is(before, 'by of about approximately')) before = before?.previous
  // "Put down 25%" and "picked up 40" tell of no change.
  const isPhrasal = is(before, 'up down') && before?.gap === ' ' && !is(before.previous, `${COPULAS} went gone it`)
  if (isPhrasal || word.gap.includes(':')) return undefined
  return is(before, CHANGES) ? before : is(after, CHANGES) && after?.gap === '% ' ? after : undefined
}

/** Null for a number that cannot be of the type, or is there for another reason than to answer. */
function fitOf(type: AnswerType, found: Quantity, word: Word, text: string, question: Question): Fit | null {
  const { currency, percent, measure, bound, amount } = found
  const [before, after] = [textBefore(text, found.start), textAfter(text, found.end, 100)]
  const [asked, isBare] = [unitsAsked(question.text), currency === null && percent === null]
  if (type !== 'number' && (measure ?? (type === 'currency' ? percent : currency)) !== null) return null
  if (type === 'number' && !isBare && question.counts && !asked.currency && !has(question.words, 'percent basis'))
    return null
  if (percent === 'points' && !question.keys.has('points')) return null
  if ((OPERAND.test(before) || OPERATOR.test(after)) && /[=≈]|divided|[/×*].*\d\)/.test(before + after)) return null
  const change = changeBeside(word)
  if ((change && (asked.change || !change.asked)) || /[(,] ?\+$|± ?$/.test(before)) return asked.change ? 1 : CHANGE
  if (isBare) {
    const isLabel = word.gap === ' ' && is(word.previous, 'page line step note item section table figure http error')
    const isCounted = bound !== null || (word.next?.gap === ' ' && word.next.asked)
    // "Room 85" is one room.
    const isNumbering = word.gap === ' ' && !isCounted && question.counts && question.focus[0] === word.previous?.stem
    if (isNumbering && !/(?:s|ed)$/.test(word.previous?.key ?? '') && !word.key.includes(',')) return null
    const isPronoun = is(word, 'one') && (is(word.next, 'of') || is(word.previous, 'the this that no which on'))
    const isRepeated = isEcho([word], question) || (/\d\p{L}/u.test(word.key) && question.keys.has(word.key))
    if (isPronoun || (isLabel && !word.previous?.asked) || (isRepeated && !is(word.previous, 'all'))) return null
    if (OUT_OF.test(before) || /^ ?(?:[ap]\.?m|\w+ ago)\b|^-(?:point|star) scale/i.test(after)) return null
    if (/^(?:19|20)\d\d$/.test(word.key) && !isCounted) return is(word.previous, 'in since of for') ? null : -1
    if (type !== 'number' && !amount.eq(0)) return /^ (?:\p{Ll}{3,}s|of \d+)\b/u.test(after) ? null : -1
    if (question.keys.has('rating') && /^\+? (?:ratings|reviews|votes)\b/i.test(after) && !question.counts) return null
    if (question.counts && (before.endsWith('#') || /^(?:st|nd|rd|th)\b/.test(after))) return null
  }
  const billing = billingNamed(after.split(/[,;\d]| or /)[0] ?? '')
  const isOnOtherTerms =
    (billing && billing !== asked.billing) || /^[^,;\d]{0,20} for (?:the first|\d+ months)/.test(after)
  const isUncounted = question.counts && measure !== null && asked.measure === null && !question.keys.has('long')
  if (isOnOtherTerms || isUncounted || (bound !== null && bound !== asked.bound)) return -1
  return measure !== null && measure === asked.measure ? 1 : 0
}

function readAmount(type: AnswerType, text: string, question: Question): Quantity | null {
  // Most true values are whole numbers, which read the same in every notation.
  if (/^[1-9]\d{0,14}$/.test(text)) return { ...ZERO, end: text.length, amount: new Big(text), inWords: false }
  const notation = { ...notationOf([], question), dotGroups: false }
  const bare = text.replace(/(?<=\d) ?(?:\/|out of) ?(?:5|10|100)(?:\.0)?\b/, '')
  const found = withoutOverlaps(limited(quantities(bare, notation)))
  const [only, another] = found.some(({ inWords }) => !inWords) ? found.filter(({ inWords }) => !inWords) : found
  const value = only ?? ((type === 'currency' ? FREE : NONE).test(text) ? ZERO : null)
  const isOfType = type === 'number' || (type === 'currency' ? value?.percent : value?.currency) === null
  return isOfType && another === undefined ? value : null
}

/** "6m" is not surely 6 feet, nor "$2 per call" $2 a minute. */
function unitCaveat(claim: Quantity, { measure }: Quantity, after: string, { text, keys }: Question): string | false {
  const per = /^(?:(?: in)? (?=total)| per |\/)(?!user|seat|person|member)([a-z]+)/i.exec(after)?.[1]?.toLowerCase()
  if (per && unitsAsked(text).period && !claim.period && !keys.has(per)) return 'may be for another period'
  const letter = claim.measure ? undefined : /^ ?([dlms])\b/.exec(after)?.[1]
  return Boolean(letter && measure && !measure.startsWith(letter)) && 'may be in another unit'
}

/** "3:20" may be 200 seconds, or 200 minutes, or a time of day. */
function onTheClock(text: string, { amount, measure }: Quantity): Mention[] {
  if (measure !== 'seconds' && measure !== 'minutes') return []
  return spansOf(/(?<![\d:])\d\d?:[0-5]\d(?![\d:]| ?[ap]\.?m)/i, text).flatMap((span): Mention[] => {
    const [whole = 0, rest = 0] = text.slice(span.start, span.end).split(':').map(Number)
    return amount.eq(whole * 60 + rest) ? [{ ...span, kind: 'amount', fit: 0, ...nearly('has no unit') }] : []
  })
}

/** For numbers, money and percentages. */
export function amountReader(type: AnswerType, value: string, written: Terms): Reader | null {
  const { question, tolerance, isLiteral } = written
  const read = readAmount(type, value, question)
  if (read === null) return null
  const truth = type === 'percentage' ? { ...read, percent: read.percent ?? 'percent' } : read
  // For a percentage, a tolerance of 5% is five points.
  const terms = type === 'percentage' ? { question, tolerance: { ...tolerance, percent: false } } : written
  const digits = (figure: string): string => /\d[\d.,]*/.exec(figure)?.[0] ?? ''
  const places = digits(value).split('.')[1]?.length ?? 0

  const mentionOf = ({ text, words }: Prose, found: Quantity): Mention[] => {
    const { start, end } = found
    const word = words[wordAt(words, start)] as Word
    const fit = fitOf(type, found, word, text, question)
    if (fit === null) return []
    const asked = unitsAsked(question.text)
    // Asked for a change or a rise, "fell by 4%" is -4%. So is "rose by 4%", asked for a fall.
    const reverse = asked.isSigned ? FALLS : asked.isFall ? RISES : ''
    const isReverse = is(changeBeside(word, words[wordAt(words, end)]), reverse)
    const claim = isReverse ? { ...found, amount: found.amount.abs().neg() } : found
    const compared = compareAmounts(claim, truth, terms, places)
    const isFigure = found.inWords || asked.scale || asked.rounds || asked.measure
    const isRespelled = isLiteral && !isFigure && digits(text.slice(start, end)) !== digits(value)
    const caveat = isRespelled ? RESPELLED : unitCaveat(found, truth, textAfter(text, end), question)
    const likeness = compared === SAME && caveat ? nearly(caveat) : compared
    if (fit === CHANGE) return likeness.isTrue ? [{ start, end, kind: 'amount', fit: -1, ...nearly(CHANGE) }] : []
    const mistake = likeness.isTrue ? undefined : mistakeIn(claim, truth, question.text)
    const units = [claim.currency, claim.percent, claim.period, claim.measure]
    return [{ start, end, kind: 'amount', units, fit: mistake?.isNamed ? -1 : fit, mistake, ...likeness }]
  }

  return {
    noun: type === 'currency' ? 'amount of money' : type,
    get trace() {
      return new RegExp(`(?<![1-9])${truth.amount.c.slice(0, 30).join("[.,' ]?")}(?![1-9])`)
    },
    mentions(prose) {
      const days = dates(prose.text, null)
      const found = limited(quantities(prose.text, notationOf(prose.words, question, truth.measure)))
      const all = withoutOverlaps([...found, ...zeros(type, prose, question)])
      const amounts = all.flatMap((one) => (days.some((day) => overlaps(day, one)) ? [] : mentionOf(prose, one)))
      return [...amounts, ...onTheClock(prose.text, truth)]
    },
  }
}
