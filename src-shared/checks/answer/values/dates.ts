import type { Span } from '../../../text/span.ts'
import { endOf, matches, pattern, textAfter, textBefore } from '../patterns.ts'
import { limited, overlaps, withoutOverlaps } from '../spans.ts'
import { ORDINALS } from './number-words.ts'
import { type Time, timeAfter, timeBefore } from './times.ts'

/** As much of a date as was written. */
export interface Moment {
  year: number | null
  month: number
  day: number | null
  time: Time | null
  /** Why it could be more than one date: it is written like 03/04/2026, or like "5–7 March". */
  doubt: 'order' | 'range' | null
}

type DayOrder = 'day first' | 'month first' | null

/** English, then German, French, Spanish, Portuguese, Italian and Russian. */
const SPELLINGS = `jan(?:uary)?|januar|janvier|enero|janeiro|gennaio|января feb(?:ruary)?|februar|février|febrero|fevereiro|febbraio|февраля
  mar(?:ch)?|märz|mars|marzo|março|марта apr(?:il)?|avril|abril|aprile|апреля may|mai|mayo|maio|maggio|мая
  june?|juni|juin|junio|junho|giugno|июня july?|juli|juillet|julio|julho|luglio|июля aug(?:ust)?|août|agosto|августа
  sep(?:t|tember)?|septembre|septiembre|setembro|settembre|сентября oct(?:ober)?|oktober|octobre|octubre|outubro|ottobre|октября
  nov(?:ember)?|novembre|noviembre|novembro|ноября dec(?:ember)?|dezember|décembre|diciembre|dezembro|dicembre|декабря`
const MONTHS = SPELLINGS.split(/\s+/)
const MONTH_NAMES = MONTHS.map((spelled) => pattern`^(?:${spelled})$`)

const MONTH = `(?<month>${MONTHS.join('|')})›`
const DAY = String.raw`(?<day>\d{1,2}|thirtieth|(?:(?:twenty|thirty)[ -])?(?:${ORDINALS.join('|')}))(?:st|nd|rd|th|er|º)?`
const YEAR = String.raw`(?<year>[12]\d{3})(?![\d]|[.,]\d)`
const ALONE = String.raw`(?<![A-Za-z\d]|\d[.,/-])`

const FORMS = [
  pattern`^(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)$`,
  pattern`${ALONE}${DAY}[ -]${MONTH}(?: '|-)(?<year>\d\d)(?!\d)`,
  pattern`${ALONE}(?<year>[12]\d{3})(?<mark>[-/.])(?<month>\d{1,2})\k<mark>(?<day>\d{1,2})(?!\d|\.\d)`,
  pattern`${ALONE}(?<year>\d{4}) ?[年년] ?(?<month>\d{1,2}) ?[月월](?: ?(?<day>\d{1,2}) ?[日일])?`,
  pattern`${ALONE}(?<first>\d{1,2})(?<mark>[-/.])(?<second>\d{1,2})\k<mark>${YEAR}`,
  pattern`${ALONE}(?<first>\d{1,2})/(?<second>\d{1,2})/(?<year>\d{2})(?![\d/])`,
  pattern`${ALONE}${DAY}(?:\.? | of | de |[-/])?${MONTH}(?:(?:\.?,? \(?| de | of |[-/])${YEAR})?`,
  pattern`‹${MONTH}\.?[ -](?:the )?${DAY}›(?![.,:]\d{1,3}›)(?:(?: ?, ?| \(?| of |-)${YEAR})?`,
  pattern`‹${MONTH}\.?,? (?:of |de )?${YEAR}`,
  pattern`${ALONE}(?<year>[12]\d{3}),? ${MONTH}\.? ${DAY}›`,
  pattern`${ALONE}(?<year>(?:19|20)\d{2})-(?<month>0\d|1[0-2])(?![\d-])`,
]

/** The forms with a month's name cost the most to compile and to try, and most texts have none. */
export const ANY_MONTH = pattern`(?:${MONTHS.join('|')})›`
const FORMS_IN_DIGITS = FORMS.filter(({ source }) => !source.includes(MONTHS.join('|')))

function dayOf(written: string): number {
  if (/^\d/.test(written)) return Number(written)
  const words = written.toLowerCase().split(/[ -]/)
  const tens = words[0]?.startsWith('twenty') ? 20 : /^thirt[iy]/.test(words[0] ?? '') ? 30 : 0
  return tens + ORDINALS.indexOf(words.at(-1) ?? '') + 1
}

const monthOf = (written: string): number =>
  /^\d/.test(written) ? Number(written) : MONTH_NAMES.findIndex((name) => name.test(written)) + 1

function exists({ year, month, day }: Moment): boolean {
  const daysInMonth = new Date(Date.UTC(year ?? 2000, month, 0)).getUTCDate()
  return month >= 1 && month <= 12 && (day === null || (day >= 1 && day <= daysInMonth))
}

function momentOf(parts: Record<string, string | undefined>, order: DayOrder): Moment {
  const year = parts.year === undefined ? null : Number(parts.year.padStart(4, Number(parts.year) < 69 ? '20' : '19'))
  if (parts.month !== undefined) {
    const day = parts.day === undefined ? null : dayOf(parts.day)
    return { year, month: monthOf(parts.month), day, time: null, doubt: null }
  }
  const [first, second] = [Number(parts.first), Number(parts.second)]
  const isOpen = first <= 12 && second <= 12 && first !== second
  const settled = order ?? (parts.mark === '.' ? 'day first' : null)
  const [day, month] = (isOpen ? settled === 'day first' : first > 12) ? [first, second] : [second, first]
  return { year, month, day, time: null, doubt: isOpen && settled === null ? 'order' : null }
}

const DAY_BEFORE = pattern`(?<![\w.:/-])\d{1,2}(?:st|nd|rd|th)?(?: ?[–-] ?| (?:or|to|and) )(?:the )?$`
const DAY_AFTER = pattern`^(?: ?[–-] ?| (?:or|to|and) )\d{1,2}(?:st|nd|rd|th)?›`

function isOneOfSeveralDays(text: string, { start, end }: Span, { year }: Moment): boolean {
  const isLed = /^\d{1,2}\D/.test(text.slice(start, end)) && DAY_BEFORE.test(textBefore(text, start))
  return isLed || (year === null && DAY_AFTER.test(textAfter(text, end)))
}

/** Every date in the text, with the time of day that goes with it. */
export function dates(text: string, order: DayOrder): (Span & { value: Moment })[] {
  if (!/\d/.test(text)) return []
  const found = (ANY_MONTH.test(text) ? FORMS : FORMS_IN_DIGITS).flatMap((form) =>
    limited(matches(form, text)).flatMap((match) => {
      const value = momentOf(match.groups ?? {}, order)
      const isVerb = match.groups?.month === 'may' && value.year === null
      return exists(value) && !isVerb ? [{ start: match.index, end: endOf(match), value }] : []
    }),
  )
  // In "the 5 March 4, 2026 releases" the reading with a year is the date.
  const full = found.filter(({ value }) => value.year !== null && value.day !== null)
  const partial = found.filter((date) => !full.some((one) => overlaps(one, date)))
  return withoutOverlaps([...full, ...partial]).map(({ start, end, value }) => {
    const later = timeAfter(textAfter(text, end))
    const earlier = later ? null : timeBefore(textBefore(text, start))
    const time = (later ?? earlier)?.time ?? null
    const doubt = time === null && isOneOfSeveralDays(text, { start, end }, value) ? 'range' : value.doubt
    return { start: start - (earlier?.length ?? 0), end: end + (later?.length ?? 0), value: { ...value, time, doubt } }
  })
}
