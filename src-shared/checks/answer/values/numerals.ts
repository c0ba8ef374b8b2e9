import Big from 'big.js'
import type { Span } from '../../../text/span.ts'
import { endOf, matches, pattern, textAfter } from '../patterns.ts'
import { amountOf, FRACTION, inWords } from './number-words.ts'

export interface Numeral extends Span {
  amount: Big
  /** What else it could be: "1.659 €" is 1,659 euros in Germany, and less than two in Ireland. */
  or?: Big | undefined
  /** What "k" or "million" multiplied it by. */
  magnitude?: Big | undefined
  inWords?: boolean | undefined
}

export interface Notation {
  /** "1.234" is a thousand and more, as in much of Europe. */
  dotGroups: boolean
  /** Of m, b and p, those that are metres, bytes and lines of a picture, and not millions, billions and pence. */
  unitLetters: string
  /** "4/5" is a score of 4, and no fraction. */
  isScore: boolean
  /** Pounds are no money. */
  isWeight: boolean
}

const MAGNITUDES: [suffix: RegExp, factor: number, letter?: string][] = [
  [/^ dozen\b/i, 12],
  [/^ ?hundred\b/i, 1e2],
  [/^(?:[ -]?(?:thousand|tausend|tsd|mille)\b| ?k(?![\w/])| ?千| тыс)/i, 1e3],
  [/^ ?[万萬만]/, 1e4],
  [/^ ?(?:lakh|lac)s?\b/i, 1e5],
  [/^(?:[ -]?(?:mill(?:ions?|ionen|ones|ón)|milh(?:ões|ão)|milioni|mil|mio|mln|mn)\b| млн)/i, 1e6],
  [/^(?: ?M|MM)(?![\w/])/, 1e6],
  [/^m(?![\w/])/, 1e6, 'm'],
  [/^ ?(?:crores?|cr)\b/i, 1e7],
  [/^ ?[億亿억]/, 1e8],
  [/^(?:[ -]?(?:billions?|milliard(?:s|en?)?|mrd|bil|bln|bn)\b| млрд)/i, 1e9],
  [/^(?: ?B|b)(?![\w/])/, 1e9, 'b'],
  [/^(?:[ -]?(?:[tT]rillions?|trn|tn)|T)\b/, 1e12],
]
const FRACTIONS: Record<string, string> = { '¼': '0.25', '½': '0.5', '¾': '0.75' }
const DIGITS = pattern`
  (?<![\d.,'_])[1-9]\d{0,2}(?: \d{3}(?!\d)){1,20}(?:[.,]\d{1,100})?(?![\d.,]\d)|
  (?:\d{1,400}(?:[.,'_]\d{1,400}){0,40}|(?<![\p{L}\d.)"])\.\d{1,100})(?:e[+-]?\d{1,3}›)?`

/** The digits as a plain decimal, or null when they are no number: a version, an address, a list. */
function decimalOf(written: string, dotGroups: boolean): string | null {
  const [digits = '', exponent = '0'] = written.toLowerCase().split('e')
  const marks = digits.match(/\D/g) ?? []
  const last = marks.at(-1)
  const isGrouped = (text: string): boolean => /^(?:[1-9]\d{0,2}(?:\D\d{3})+|[1-9]\d?(?:\D\d{2})+\D\d{3})$/.test(text)
  const isDecimalPoint = marks.length === 1 && last === '.' && !dotGroups
  if (!last || (new Set(marks).size === 1 && isGrouped(digits) && !isDecimalPoint)) {
    return `${digits.replace(/\D/g, '')}e${exponent}`
  }
  const whole = digits.slice(0, digits.lastIndexOf(last))
  const isSound = (marks.length === 1 || (isGrouped(whole) && !whole.includes(last))) && '.,'.includes(last)
  return isSound ? `${whole.replace(/\D/g, '') || 0}.${digits.slice(whole.length + 1)}e${exponent}` : null
}

function magnitudeAt(after: string, unitLetters: string): { factor: Big; length: number } | undefined {
  const exponent = /^ ?[x×] ?10\^(-?\d{1,3})/.exec(after)
  if (exponent) return { factor: new Big(`1e${exponent[1]}`), length: exponent[0].length }
  const [suffix, factor = 1] =
    MAGNITUDES.find(([form, , letter = '-']) => !unitLetters.includes(letter) && form.test(after)) ?? []
  const length = suffix?.exec(after)?.[0].length
  // As in "3 hundred thousand". A second scale is always a word.
  const second = length && /^ \p{L}{4}/u.test(after.slice(length)) ? magnitudeAt(after.slice(length), '') : undefined
  if (!length) return undefined
  return { factor: new Big(factor).times(second?.factor ?? 1), length: length + (second?.length ?? 0) }
}

const AND_A_PART = pattern`^(?:[ -]and[ -]|[ -](?=\d\d?/))(${FRACTION})(?![/.,]\d)`

/** Takes in the "and a half" or "1/2" at `from`, which is the numeral's end, or that of its unit. */
export function withPart<T extends Numeral>(text: string, numeral: T, from: number): T {
  const [written, fraction] = AND_A_PART.exec(textAfter(text, from, 32)) ?? []
  if (!written || !fraction) return numeral
  const [after, isNext] = [textAfter(text, from + written.length, 32), from === numeral.end]
  if (!isNext && !written.includes('and')) return numeral
  // "100 staff and a quarter of them", "2 and a half-size one".
  if ((!isNext && /^ of\b/.test(after)) || (after.startsWith('-') && written.startsWith(' and'))) return numeral
  const earlier = magnitudeAt(/ ?\p{L}+$/u.exec(text.slice(numeral.start, numeral.end))?.[0] ?? '', '')
  const later = isNext && !earlier ? magnitudeAt(after, '') : undefined
  const part = amountOf(fraction).times(earlier?.factor ?? 1)
  const amount = numeral.amount.plus(part.times(numeral.amount.s)).times(later?.factor ?? 1)
  // In "4 bedrooms and a half bath" and "2 and a third came later", it belongs to the next word.
  const isOpen = !later && /^ \p{L}/u.test(after) && (!isNext || /^ of\b/.test(after) || fraction.endsWith('third'))
  const end = from + written.length + (later?.length ?? 0)
  return isOpen ? { ...numeral, or: amount } : { ...numeral, amount, end }
}

/** Every unsigned number in the text: first those in digits, then those in words. */
export function* numerals(text: string, { dotGroups, unitLetters }: Notation): Generator<Numeral> {
  for (const match of matches(DIGITS, text)) {
    const after = textAfter(text, endOf(match), 32)
    const fraction = FRACTIONS[after.slice(0, 1)]
    const isMoney = /\p{Sc}/u.test(text[match.index - 1] ?? '')
    const scale = magnitudeAt(after.slice(fraction ? 1 : 0), isMoney ? '' : unitLetters)
    const decimal = decimalOf(match[0], dotGroups && !scale)
    if (decimal === null || /^\d/.test(after)) continue
    const amount = new Big(decimal).plus(fraction ?? 0).times(scale?.factor ?? 1)
    const isEither = !dotGroups && after.startsWith(' €') && /^[1-9]\d{0,2}\.\d{3}$/.test(match[0])
    const end = endOf(match) + (fraction ? 1 : 0) + (scale?.length ?? 0)
    const or = isEither ? amount.times(1000) : undefined
    yield withPart(text, { start: match.index, end, amount, or, magnitude: scale?.factor }, end)
  }
  for (const { 0: sign, index } of matches(/(?<!\d ?)[¼½¾]/, text)) {
    yield { start: index, end: index + 1, amount: new Big(FRACTIONS[sign] ?? 0) }
  }
  for (const found of inWords(text)) yield withPart(text, { ...found, inWords: true }, found.end)
}
