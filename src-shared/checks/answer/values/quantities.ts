import { pattern, textAfter, textBefore } from '../patterns.ts'
import { withCents, withRest } from './compounds.ts'
import { type Notation, type Numeral, numerals } from './numerals.ts'
import { CURRENCY, currencyNamed, measureAfter, periodAfter, periodNamed, SHARED_SIGNS } from './units.ts'

/** A number with everything written about it that changes what it means. */
export interface Quantity extends Numeral {
  currency: string | null
  percent: 'percent' | 'points' | null
  period: string | null
  measure: string | null
  /** "Over 500" and "500+" are not 500. */
  bound: 'lower' | 'upper' | null
  /** The bound takes in the number itself. */
  isReached?: boolean
}

const CURRENCY_BEFORE = pattern`(?:‹|(?=\p{Sc}))(?:(${CURRENCY}) ?(?=\p{Sc}))?(-?)(${CURRENCY}) ?(-?)$`
const CURRENCY_AFTER = pattern`^(?: ?| in )(${CURRENCY})
  (?![A-Za-z]|(?<!dollars?|euros?|pounds?) ?\d(?!\d? (?:cents?|pence)›))|^ \((${CURRENCY})\)`
const [POUNDS, POUNDS_AND_OUNCES] = [/^ pounds?\b/i, /^ pounds?,? (?:and )?\w+ ?(?:oz|ounce)/i]
const CENTS = pattern`^(?: ?¢| (?:US |euro )?cents?›|p›| pence›)`
const PERCENT = pattern`^ ?(?:(percentage[ -]points?›|pp›|% points?›)|(basis points?›|bps?›)|%|(?:per ?cent|pct|prozent|por ciento|pour cent)›)`
/** A dash is a sign only when it touches the number and nothing that it could be joining. */
const MINUS = pattern`(?:(?<![\p{Script=Latin}\d%)-])[-–]|‹(?:minus|negative|(?:loss|deficit) of) )$`
const BELOW_ZERO = pattern`^ ?(?:°[CF]? |\p{L}+ )?below (?:zero|sea level)›`
const BOUND_BEFORE = pattern`
  (?:‹((?<!(?:just|runs?|held|played|spread|(?:hand|turn)(?:s|ed)?) )over|above|(?<!not? )(?:more|greater|higher) than|at least|upwards of|
  in excess of|exceeds?|exceeding|no (?:less|fewer) than) |([>≥])=? ?|‹(?:(?<!just )under|below|(?:less|fewer|lower) than|
  at most|not? more than|(?<!(?:went|gone|goes|moved|is now|back|add(?:s|ed|ing)?) )up to) |[<≤]=? ?)$`
const BOUND_AFTER = pattern`^(?:(\+(?! ?\d)|-plus›| or (?:more|higher|above)›| and (?:up|above)›|(?: [a-z]+)? and (?:change|a bit)(?=[.,;!]|$))| or (?:less|fewer|lower|below)›)`
const OPENS_ALONE = pattern`(?:^|[:=] ?|‹(?:is|was|were|of|at) )(\p{Sc})?\($`
/** Digits that are part of a name ("S25", "UTF-8", "58ab") or of a time of day are no amount. "58kg" is one. */
const IN_A_NAME = pattern`(?:[\p{Script=Latin}_@\\]|\p{Script=Latin}[-.]|\d[:^/])$`
const RUNS_ON = pattern`^(?:(?!(?:st|nd|rd|th|[xpsmvwlb]|px|fps|mph|[kmg]?hz|mah|[km]wh?|ml)›)\p{Script=Latin}|:\d\d|\.x›|-[a-f]›|[_^‰]| ?[¼-¾⅐-⅞])`

function quantityAt(text: string, numeral: Numeral, notation: Notation): Quantity {
  const { unitLetters, isScore, isWeight } = notation
  let { start, end, amount, or } = numeral
  const take = (regex: RegExp): RegExpExecArray | null => {
    const match = regex.exec(textAfter(text, end, 30))
    end += match?.[0].length ?? 0
    return match
  }
  const takeBack = (regex: RegExp): RegExpExecArray | null => {
    const match = regex.exec(textBefore(text, start, 24))
    start -= match?.[0].length ?? 0
    return match
  }

  const prefix = takeBack(CURRENCY_BEFORE)
  const over = prefix ? null : take(/^\/([1-9]\d{0,2})(?![\d/]|[.,]\d)/)
  if (over && !isScore && amount.mod(1).eq(0)) amount = amount.div(over[1] ?? 1)
  const earlyBound = take(/^(\+)(?! ?\d)/)
  const percent = take(PERCENT)
  const cents = unitLetters.includes('p') && text[end] === 'p' ? null : take(CENTS)
  const suffix = (isWeight ? POUNDS : POUNDS_AND_OUNCES).test(textAfter(text, end)) ? null : take(CURRENCY_AFTER)
  const named = [prefix?.[1], suffix?.[1], suffix?.[2], prefix?.[3]].flatMap((one) => (one ? currencyNamed(one) : []))
  const ofCents = cents && (/^ ?p/i.test(cents[0]) ? 'GBP' : /euro/i.test(cents[0]) ? 'EUR' : '$')
  let currency = named.find((name) => !(name in SHARED_SIGNS)) ?? named[0] ?? ofCents
  if (cents || percent?.[2]) amount = amount.times('0.01')
  if (currency && !cents) ({ end, amount, or } = withCents(text, { start, end, amount, or }))

  // In "10-$20" the dash joins a range.
  const hasInnerSign = Boolean(prefix?.[4] || (prefix?.[2] && (prefix[1] || !/[\w%]/.test(text[start - 1] ?? ''))))
  if (prefix?.[2] && !hasInnerSign) start++
  if (hasInnerSign || takeBack(MINUS) || take(BELOW_ZERO)) amount = amount.neg()
  // Accountants write a negative amount in brackets. Around a small whole number they are as often only brackets.
  const bracket = text[end] === ')' ? OPENS_ALONE.exec(textBefore(text, start, 24)) : null
  if (bracket && !bracket[1] && /^\d+$/.test(text.slice(start, end))) or = start > 1 ? amount.neg() : undefined
  else if (bracket) {
    ;[start, end, amount] = [start - (bracket[1] ? 2 : 1), end + 1, amount.abs().neg()]
    currency = bracket[1] ? currencyNamed(bracket[1]) : currency
  }

  const limit = earlyBound ?? take(BOUND_AFTER) ?? takeBack(BOUND_BEFORE)
  const after = textAfter(text, end)
  const measure = currency === null && percent === null ? measureAfter(after) : null
  const period = periodAfter(after) ?? periodNamed(/[^,;(\d.]*$/.exec(textBefore(text, start))?.[0] ?? '')
  const units = { currency, period, measure, percent: percent && (percent[1] ? 'points' : 'percent') } as const
  const bound = limit && ((limit[1] ?? limit[2]) ? 'lower' : 'upper')
  const isReached = /up to|at least/i.test(limit?.[0] ?? '')
  const found: Quantity = { ...numeral, start, end, amount, or, ...units, bound, isReached }
  return currency ? found : withRest(text, found)
}

export function* quantities(text: string, notation: Notation): Generator<Quantity> {
  for (const numeral of numerals(text, notation)) {
    const found = quantityAt(text, numeral, notation)
    const runsOn = found.measure === null && RUNS_ON.test(textAfter(text, found.end, 10))
    if (!runsOn && !IN_A_NAME.test(textBefore(text, found.start, 2))) yield found
  }
}
