import { DAY_MS } from '../../../match/dates.ts'
import { textAfter, textBefore } from '../patterns.ts'
import type { Question } from '../question.ts'
import { overlaps, spansOf } from '../spans.ts'
import { has } from '../text/words.ts'
import { dates, type Moment } from '../values/dates.ts'
import { type Likeness, type Mention, nearly, OTHER, type Reader, SAME, type Terms } from './reader.ts'

const PART = nearly('is only a part of the date')
const ASKS_TIME = /\b(?:(?:what|exact|which|and|the) time|timestamp|datetime)\b/i
const WHEN = 'when date wann jahr quand année cuándo año году когда 年'
const ASKS_YEAR =
  /\b(?:wh\w+|the|founding|release|(?:was|is) the \w+) year|^year\b|(?<!(?:last|this|next|an?|per) )\byear\??$/i
const ASKS_AMOUNT = /\bhow (?:many|much|long|old)\b/i
const YEAR =
  /(?<![\w$€£#]|\d[.,])(?:(?:1\d|20)\d\d(?:'?s)?|\d\d(?:th|st)[ -]century)(?![\w%]|[.,]\d| (?:employees|people)\b)/
const OF_THE_LOOKUP =
  /\b(?:(?<!effective )as of|today is|retrieved|accessed|checked|cutoff(?: date)?|update)(?: on| in)?:? \(?(?:\w+ )?$/i

const midnight = ({ year, month, day }: Moment): number => Date.UTC(year ?? 0, month - 1, day ?? 1)

/** How far apart two whole dates are in milliseconds, as finely as both were written. Null when that cannot be told. */
function distance(claim: Moment, truth: Moment, { text }: Question): number | null {
  const [ours, theirs, inDays] = [claim.time, truth.time, Math.abs(midnight(claim) - midnight(truth))]
  if (theirs === null) return inDays
  const isZoneUnknown =
    ours?.offset !== theirs.offset && theirs.offset !== null && [ours?.offset, theirs.offset].includes('unknown')
  if (ours === null || isZoneUnknown) return ASKS_TIME.test(text) ? null : inDays
  // A time without a zone is taken to be in the other's.
  const ahead = typeof ours.offset === 'number' && typeof theirs.offset === 'number' ? ours.offset - theirs.offset : 0
  const seconds = ours.seconds === null || theirs.seconds === null ? 0 : ours.seconds - theirs.seconds
  const onTheClock = ((ours.minutes - ahead - theirs.minutes) * 60 + seconds) * 1000
  const apart = Math.abs(midnight(claim) - midnight(truth) + onTheClock)
  return /\b(?:what|which) (?:date|day)\b/i.test(text) && !ASKS_TIME.test(text) ? Math.min(apart, inDays) : apart
}

function compare(claim: Moment, truth: Moment, { question, tolerance }: Terms): Likeness {
  const isThatYear = (claim.year ?? truth.year) === truth.year
  if (claim.doubt === 'order') {
    const isEither = [claim.month, claim.day].sort().join() === [truth.month, truth.day].sort().join()
    return isThatYear && isEither ? nearly('could have either its day or its month first') : OTHER
  }
  if (claim.year === null || claim.day === null || truth.day === null) {
    if (!isThatYear || claim.month !== truth.month || (claim.day && truth.day && claim.day !== truth.day)) return OTHER
    return claim.year !== null && truth.day === null && !claim.doubt ? SAME : PART
  }
  const apart = claim.doubt ? null : distance(claim, truth, question)
  return apart !== null && tolerance.amount.times(tolerance.percent ? 0 : DAY_MS).gte(apart) ? SAME : OTHER
}

function isScenery(text: string, start: number, question: Question): boolean {
  const before = textBefore(text, start, 40)
  const isLimit = /\b(?:before|after|prior to|(?:later|earlier) than)(?: the)? $/i.test(before)
  // "From 1038 until 1596" answers when it began, and "not until 1596" gives a beginning too.
  const isEnd = /(?<!not |n't |wait\w* )\buntil(?: the)? $/i.test(before) && has(question.words, 'become start begin')
  return isLimit || isEnd || (OF_THE_LOOKUP.test(before) && !/\bas of\b/i.test(question.text))
}

function years(text: string, year: number, question: Question): Mention[] {
  return spansOf(YEAR, text).flatMap(({ start, end }): Mention[] => {
    const written = text.slice(start, end)
    const first = written.endsWith('y') ? Number.parseInt(written, 10) * 100 - 100 : Number.parseInt(written, 10)
    const length = /\d$/.test(written) ? 1 : first % 100 === 0 ? 100 : 10
    const isLonger = length > 1 || /^[–/-]\d\d\b/.test(textAfter(text, end, 4))
    const likeness = year < first || year >= first + length ? OTHER : isLonger ? nearly('is more than one year') : SAME
    const fit = question.keys.has(written) || length > 1 ? -1 : 0
    return isScenery(text, start, question) ? [] : [{ start, end, kind: 'date', fit, ...likeness }]
  })
}

/** For a number that is a year. */
export function yearReader(value: string, { question, tolerance }: Terms): Reader | null {
  const asksYear = (has(question.words, WHEN) || ASKS_YEAR.test(question.text)) && !ASKS_AMOUNT.test(question.text)
  if (!asksYear || !/^(?:1\d|20)\d\d$/.test(value) || tolerance.amount.gt(0)) return null
  // The day and month before a year belong to it, and are no sign that something else is meant.
  const mentions: Reader['mentions'] = ({ text }) => {
    const starts = new Map(dates(text, null).map(({ start, end }) => [end, start]))
    return years(text, Number(value), question).map((one) => ({ ...one, start: starts.get(one.end) ?? one.start }))
  }
  return { noun: 'year', trace: new RegExp(value), mentions }
}

export function dateReader(value: string, terms: Terms): Reader | null {
  const { question, isLiteral } = terms
  const named = /\b(?:(d)d?[/.-]mm?|mm?[/.-]dd?)[/.-]yy/i.exec(question.text)
  const order = named && (named[1] ? 'day first' : 'month first')
  const [truth, another] = dates(value, order).map((date) => date.value)
  if (!truth?.year || another || truth.doubt !== null) return null
  const [year, askedDays] = [truth.year, dates(question.text, null).map((asked) => midnight(asked.value))]
  // "March 4" takes its year from a question that names just one.
  const [askedYear, more] = question.words.filter(({ key }) => /^[12]\d{3}$/.test(key)).map(({ key }) => Number(key))

  const mentions: Reader['mentions'] = ({ text }) => {
    const found = dates(text, order)
    const whole = found.map(({ start, end, value: written }): Mention => {
      const claim = { ...written, year: written.year ?? (more ? null : (askedYear ?? null)) }
      const isPoor = !claim.year || (!claim.day && truth.day !== null) || askedDays.includes(midnight(claim))
      const likeness = compare(claim, truth, terms)
      const isRespelled = isLiteral && likeness === SAME && text.slice(start, end) !== value
      const fit = isPoor ? -1 : claim.time && ASKS_TIME.test(question.text) ? 1 : 0
      return { start, end, kind: 'date', fit, ...(isRespelled ? nearly('is the same date in other words') : likeness) }
    })
    const alone = years(text, year, question).filter((one) => !found.some((date) => overlaps(date, one)))
    const parts = alone.map((one): Mention => ({ ...one, fit: -1, ...(one.isTrue && PART) }))
    return [...whole.filter(({ start }) => !isScenery(text, start, question)), ...parts]
  }
  return { noun: 'date', trace: new RegExp(String(year)), mentions }
}
