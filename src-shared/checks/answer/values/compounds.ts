// Amounts in two parts: "1 hour 52 minutes", "6 feet 2", "a mile and a half", "twelve dollars fifty".
import { pattern, textAfter } from '../patterns.ts'
import { amountOf, BELOW_100 } from './number-words.ts'
import { type Numeral, withPart } from './numerals.ts'
import { converted, measureAfter } from './units.ts'

const COUNT = pattern`^(,? and |, | )(\d{1,3}(?![.,:/]?\d| ?%)|(?:(?:a|${BELOW_100}) hundred(?:(?: and)? ${BELOW_100})?)|${BELOW_100})`
/** What a bare number counts after each measure. */
const NEXT: Record<string, string> = { hours: 'minutes', minutes: 'seconds', feet: 'inches', pounds: 'ounces' }

/** A bare number before a word may count that instead, as in "5 dollars 20 times". */
const isOpen = (after: string): boolean => /^ ?(?!(?:[mps]|in)\b)\p{L}/u.test(after)

/** For money, which ends after its currency. */
export function withCents(text: string, money: Numeral): Numeral {
  const [rest = '', joint, count = ''] = COUNT.exec(textAfter(text, money.end)) ?? []
  const after = textAfter(text, money.end + rest.length)
  const cents = /^ (?:cents?|pence)\b/i.exec(after)?.[0] ?? ''
  const isBare = joint === ' ' && /(?:dollar|euro|pound)s?$/i.test(text.slice(money.start, money.end))
  if (!rest || !(cents || (isBare && (/^0\d$/.test(count) || amountOf(count).toFixed().length === 2)))) {
    return withPart(text, money, money.end)
  }
  const [amount, end] = [money.amount.plus(amountOf(count).div(100)), money.end + rest.length + cents.length]
  return { ...money, amount, end, or: !cents && isOpen(after) ? money.amount : undefined }
}

/** For any other amount, which ends before its unit. */
export function withRest<T extends Numeral & { measure: string | null }>(text: string, found: T, isRest = false): T {
  const { amount, measure } = found
  const from = found.end + (/^ ?(?!and )\p{L}+/u.exec(textAfter(text, found.end))?.[0].length ?? 0)
  // A claim of "half an" or "2 hours and 30" would make no sense without its last word.
  const isCut = isRest || /\ban?$/i.test(text.slice(found.start, found.end))
  const alone = (): T => withPart(text, isCut ? { ...found, end: from } : found, from)
  const [rest, joint, count = ''] = (measure && COUNT.exec(textAfter(text, from))) || []
  if (!measure || !rest) return alone()
  const [end, after] = [from + rest.length, textAfter(text, from + rest.length)]
  const named = measureAfter(after)
  const smaller = named ?? (joint === ' ' ? NEXT[measure] : undefined)
  const [whole] = smaller ? converted(amount, measure, smaller) : []
  if (!whole?.abs().gt(amount.abs())) return alone()
  const sum = { ...found, amount: whole.plus(amountOf(count).times(amount.s)), measure: smaller, end }
  return named ? withRest(text, sum, true) : { ...sum, or: isOpen(after) ? amount : undefined }
}
