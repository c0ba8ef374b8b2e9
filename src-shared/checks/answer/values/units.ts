import type Big from 'big.js'
import { matches, pattern } from '../patterns.ts'

/** Reads `name=spellings` pairs. A spelling's spaces are written as `_`. */
function table(pairs: string): { any: string; nameOf: (written?: string) => string | null } {
  const rows = pairs.split(/\s+/).map((pair) => pair.replaceAll('_', ' ').split('=') as [string, string])
  const named = rows.map(([name, spelled]) => ({ name, whole: pattern`^(?:${spelled})$` }))
  const nameOf = (written = ''): string | null =>
    (written && named.find(({ whole }) => whole.test(written))?.name) || null
  return { any: rows.map(([, spelled]) => spelled).join('|'), nameOf }
}

const CURRENCIES = table(String.raw`USD=US_?\$|U\.S\._?\$|(?:US|U\.S\.|American)_dollars? TWD=NT\$ BRL=R\$|reais
  CAD=(?:C|CA|CDN|Can)\$|Canadian(?:_dollars?)? AUD=AU?\$|Australian(?:_dollars?)? NZD=NZ\$|New_Zealand_dollars?
  SGD=SG?\$|Singapore_dollars? HKD=HK\$|Hong_Kong_dollars? MXN=MX\$|Mexican_pesos? EUR=€|euros? KRW=₩|원
  GBP=£|(?:British_)?pounds?(?:_sterling)? JPY=JP¥|(?:Japanese_)?yen|円 CNY=CN¥|RMB|yuan|元 CHF=(?:Swiss_)?francs?
  INR=₹|Rs\.?|(?:Indian_)?rupees? RUB=₽|ro?ubles?|руб(?:л[а-я]{1,2})? PLN=zł|zloty TRY=₺|lira ILS=₪|shekels?
  BTC=₿|bitcoins? $=\$|dollars?|bucks ¥=¥ kr=kr|kron[ae]r?|kronor peso=pesos?`)
/** A sign that several currencies share is its own name. */
export const SHARED_SIGNS: Record<string, string[]> = {
  $: ['USD', 'CAD', 'AUD', 'NZD', 'SGD', 'HKD', 'TWD', 'MXN'],
  '¥': ['JPY', 'CNY'],
  kr: ['SEK', 'NOK', 'DKK', 'ISK'],
  peso: ['MXN', 'ARS', 'CLP'],
}
const CODES = pattern`USD|CAD|AUD|NZD|SGD|HKD|TWD|MXN|BRL|EUR|GBP|JPY|CNY|INR|KRW|RUB|CHF|PLN|ILS|BTC|SEK|NOK|DKK|ISK|ARS|
  CLP|CZK|HUF|ZAR|AED|SAR|THB|IDR|MYR|VND|NGN|UAH|EGP|PKR`
export const CURRENCY = pattern`${CURRENCIES.any}|${CODES}|\p{Sc}`
const CURRENCY_ASKED = pattern`(?:‹in |‹how many |\()(${CURRENCY})›|‹(${CODES})›`

export const currencyNamed = (written: string): string => CURRENCIES.nameOf(written) ?? written.toUpperCase()

/** Whether an amount written in `written` can be one in `wanted`. A wanted "$" is the US dollar. */
export function isSameCurrency(written: string, wanted: string): boolean {
  if (written === wanted || SHARED_SIGNS[written]?.includes(wanted)) return true
  return wanted === '$' ? written === 'USD' : (SHARED_SIGNS[wanted]?.includes(written) ?? false)
}

export function currencyAsked(question: string): string | null {
  const written = CURRENCY_ASKED.exec(question)?.slice(1).find(Boolean)
  return written === undefined ? null : currencyNamed(written)
}

const PERIODS = table(`second=sec minute=minute|min hour=hour|hr|hourly day=day|night|daily|nightly week=week|wk|weekly
  month=month|mo|mth|monthly|monat|mois|mes year=year|yr|annum|annual|annually|yearly|jahr|año`)
const ADVERB = 'hourly|daily|nightly|weekly|monthly|yearly|annually|annual'
const PERIOD_AFTER = pattern`
  ^(?: [a-z]{2,12}(?<! (?:for|and|or|billed|paid|in|on|if|when)))??(?:(?: ?/ ?| per | an? )[a-z]{2,12})??,?
  (?:(?: ?/ ?| (?:per|an?|each|every|pro|im|par|al|for (?:the|a|one)) )(${PERIODS.any})| (${ADVERB}))›`
const PERIOD_NAMED = pattern`‹(?:(?:per|an?|each|every) (${PERIODS.any})|(${ADVERB}))›`
const BILLING = pattern`‹(?:billed|paid|pay|paying|charged|billing) (?:${ADVERB})›|‹(?:${ADVERB}) (?:billing|plan|contract)›`

const only = <T>(found: T[]): T | null => (new Set(found).size === 1 ? (found[0] ?? null) : null)

/** The "month" of "$9 per user per month", given what follows the amount. */
export const periodAfter = (after: string): string | null =>
  PERIODS.nameOf(PERIOD_AFTER.exec(after)?.slice(1).find(Boolean))

/** The one period that a phrase is about. How often it is billed is another matter. */
export function periodNamed(phrase: string): string | null {
  const found = [...matches(PERIOD_NAMED, phrase.split(BILLING).join(''))]
  return only(found.map(([, noun, adverb]) => PERIODS.nameOf(noun ?? adverb)))
}

/** How often a phrase says that the bill comes, if it says one thing. */
export const billingNamed = (phrase: string): string | null =>
  only([...matches(BILLING, phrase)].map(([term]) => (/month/i.test(term) ? 'month' : 'year')))

const MEASURES = table(`milliseconds=ms|milliseconds? seconds=secs?|seconds? minutes=mins?|minutes? hours=h|hrs?|hours?
  days=days? weeks=weeks? months=months? years=yrs?|years? bytes=bytes? KB=ki?b|kilobytes? MB=mi?b|megabytes?
  GB=gi?b|gigabytes? TB=ti?b|terabytes? millimetres=mm|millimet(?:re|er)s? centimetres=cm|centimet(?:re|er)s?
  metres=m|met(?:re|er)s? kilometres=km|kilomet(?:re|er)s? inches=inch(?:es)? feet=ft|feet|foot miles=mi|miles?
  milligrams=mg|milligrams? grams=g|grams? kilograms=kg|kilos?|kilograms? ounces=oz|ounces? pounds=lbs?|pounds?
  Celsius=°_?C|(?:degrees?_)?(?:Celsius|centigrade)|degrees?_C Fahrenheit=°_?F|(?:degrees?_)?Fahrenheit|degrees?_F`)
/** "5m" may as well be minutes. */
const MEASURE_AFTER = pattern`^(?!m›)[ -]?(${MEASURES.any})›`
const MEASURE_ASKED = pattern`(?:‹(?:in|how many|number of) (?:[a-z]{4,10} )??|\()(${MEASURES.any})›`

export const measureAfter = (after: string): string | null => MEASURES.nameOf(MEASURE_AFTER.exec(after)?.[1])
export const measureAsked = (question: string): string | null => MEASURES.nameOf(MEASURE_ASKED.exec(question)?.[1])

/** Each measure in the smallest of its kind. A kilobyte is 1,000 bytes or 1,024, so sizes are not converted. */
const SIZES: Record<string, number>[] = [
  { milliseconds: 1, seconds: 1000, minutes: 60_000, hours: 3_600_000, days: 86_400_000, weeks: 604_800_000 },
  { months: 1, years: 12 },
  { millimetres: 1, centimetres: 10, metres: 1000, kilometres: 1e6, inches: 25.4, feet: 304.8, miles: 1_609_344 },
  { milligrams: 0.001, grams: 1, kilograms: 1000, ounces: 28.349523125, pounds: 453.59237 },
]

/** Empty when the two do not measure the same kind of thing. */
export const converted = (amount: Big, from: string, to: string): Big[] =>
  SIZES.flatMap(({ [from]: ours, [to]: theirs }) => (ours && theirs ? [amount.times(ours).div(theirs)] : []))
