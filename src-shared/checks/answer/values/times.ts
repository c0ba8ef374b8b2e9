import { pattern } from '../patterns.ts'
import { amountOf, BELOW_100 } from './number-words.ts'

export interface Time {
  /** Since midnight. */
  minutes: number
  seconds: number | null
  /** Minutes ahead of UTC; null when no zone was written, 'unknown' for a name such as ET that has no one offset. */
  offset: number | 'unknown' | null
}

/** The time is null for one of several, or an end of a range. The length takes in the words that join it to its date. */
type TimeFound = { time: Time | null; length: number }

const ZONE_HOURS: Record<string, number> = {
  ...{ Z: 0, UTC: 0, GMT: 0, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, IST: 5.5, SGT: 8, HKT: 8, JST: 9 },
  ...{ KST: 9, AEST: 10, AEDT: 11, EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
}

const COUNT = String.raw`(?:\d{1,2}|‹${BELOW_100.source})`
const HALF = String.raw`(?: ?[ap](?:m›|\.m\.?)| (?:in the|this) (?:morning|afternoon|evening)| at night| tonight)`
/** "At ten to five" is a time, but "from ten to five" a range. */
const AT_MINUTES = '(?:^ ?|‹at )(?:five|ten|twenty|twenty.five)'
const TO = '(?:to|till?|before)'
/** "A quarter to", "ten past", and the "half" of "half nine". */
const LEAD = `‹(?:(?:a )?(?<part>quarter|half)|(?<lead>${COUNT})(?: minutes?|(?= past| after)|(?<=${AT_MINUTES})))
  (?: past| after|(?<back> ${TO})|(?<=half)(?= [a-z])) `
const IN_DIGITS = String.raw`:(?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d{1,9})?)?`
const IN_WORDS = `(?<=[a-z])[ -](?:oh[ -]|(?=[a-z]+(?:ty|teen)|ten))(?<spoken>${BELOW_100.source})| o'? ?clock`
const LED = String.raw`(?<=(?:past|(?:quarter|minutes?|${AT_MINUTES}) (?:after|${TO})) \w+)›`
/** A time without its zone. An hour with nothing around it is only a number. */
export const FACE = `(?:${LEAD})?
  (?:(?<hour>${COUNT})(?:${IN_DIGITS}|${IN_WORDS}|(?=${HALF})|${LED})(?<half>${HALF})?|‹(?<named>noon|midday|midnight)›)`
const CLOCK = String.raw`${FACE}
  (?:(?: ?| \()(?<zone>${Object.keys(ZONE_HOURS).join('|')}|[ECMP]T|Eastern|Central|Mountain|Pacific)›)?
  (?: ?(?<sign>[+-])(?<hours>\d\d|(?<=[CT][+-])\d)(?::?(?<minutes>\d\d))?(?!\d))?`

const AFTER_DATE = pattern`^(?:T|,? (?:at |um |à |@ |- )?)${CLOCK}`
const BEFORE_DATE = pattern`(?<![\d:])${CLOCK}\)?,? (?:on )?(?:[a-z]{3,6}day,? )?(?:the )?$`

function offsetOf({ zone, sign, hours, minutes }: Record<string, string | undefined>): Time['offset'] {
  if (sign !== undefined) return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes ?? 0))
  if (zone === undefined) return null
  const ahead = ZONE_HOURS[zone.toUpperCase()]
  return ahead === undefined ? 'unknown' : ahead * 60
}

const ANOTHER_AFTER = pattern`^(?: ?– ?| (?:-|or|to|and) )\d{1,2}(?::\d\d| ?[ap]\.?m›)`
const ANOTHER_BEFORE = pattern`(?::\d\d|\d ?[ap]\.?m\.?)(?: ?– ?| (?:-|or|to|and) )$`
const UNLISTED_ZONE = /^ \(?(?:[A-Z]{2,4}T\b|(?:\p{Lu}\p{L}+ ){1,3}[Tt]ime\b)/u

/** "Nine at night" is late in the day, and "two at night" early. */
const isLate = (half: string, hour: number): boolean =>
  /night/i.test(half) ? hour % 12 > 5 : /^ ?p|noon|evening/i.test(half)

function found(match: RegExpExecArray | null): TimeFound | null {
  if (!match?.groups) return null
  const { hour = '0', minute, spoken, second, half, named, part, lead, back } = match.groups
  const written = /noon|day/i.test(named ?? '') ? 12 : amountOf(hour).toNumber()
  const past = amountOf(minute ?? spoken ?? '0').toNumber()
  if (written > 23 || past > 59) return null
  const { length } = match[0]
  const [before, after] = [match.input.slice(0, match.index), match.input.slice(match.index + length)]
  if (ANOTHER_BEFORE.test(before) || ANOTHER_AFTER.test(after)) return { time: null, length }
  const hours = half === undefined ? written : (written % 12) + (isLate(half, written) ? 12 : 0)
  const shift = (part ? amountOf(part).times(60) : amountOf(lead ?? '0')).toNumber() * (back ? -1 : 1)
  const seconds = second === undefined ? null : Number(second)
  const zone = UNLISTED_ZONE.exec(after)?.[0] ?? ''
  const offset = offsetOf(match.groups) ?? (zone ? 'unknown' : null)
  return { time: { minutes: hours * 60 + past + shift, seconds, offset }, length: length + zone.length }
}

export const timeAfter = (after: string): TimeFound | null => found(AFTER_DATE.exec(after))
export const timeBefore = (before: string): TimeFound | null => found(BEFORE_DATE.exec(before))
