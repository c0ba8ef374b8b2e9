import Big from 'big.js'
import { remembering } from '../memo.ts'
import { isWithin } from '../tolerance.ts'
import type { Quantity } from '../values/quantities.ts'
import * as units from '../values/units.ts'
import { type Likeness, type Mention, nearly, OTHER, SAME, type Terms } from './reader.ts'

const SCALES: Record<string, string> = { t: '1e3', k: '1e3', m: '1e6', b: '1e9' }
const SCALE =
  /\b(thousand|million|billion)s\b|(?:\bin |many |\()(?:\w{3} |\p{Sc} ?)?([mb])illion|\p{Sc} ?(k|mm?|bn?)\b/iu
const UPPER =
  /\b(?:max|maximum|limit|up to|at most|cap|quota|the most|match|capacity|life|allow(?:s|ed|ance)?|can|may (?:an?|the|each|one|i|we|you))\b/i
const CHANGE =
  /\b(?:by how|by what|chang|[id][ne]creas|declin|differen|discount|sav[ei]|gr[eo]w|ris[ei]|drop|f[ae]ll|gain)/i
const WORKED_OUT = /\b(?:round|decimal|calculat|comput[ei]|fraction|probabilit)/i

export const unitsAsked = remembering(256, (question: string) => ({
  currency: units.currencyAsked(question),
  period: units.periodNamed(question),
  billing: units.billingNamed(question),
  measure: units.measureAsked(question),
  scale: SCALES[SCALE.exec(question)?.slice(1).find(Boolean)?.[0]?.toLowerCase() ?? ''],
  /** The true value has been worked out, so it is likely to be rounded. */
  rounds: /\b(?:round(?:ed)?|nearest|decimal places?|calculate|compute|ratio|margin)\b/i.test(question),
  /** A share that was worked out is often kept as a fraction. With this many decimals, it is not one in percent. */
  fractionPlaces: WORKED_OUT.test(question) ? (/%|percent/i.test(question) ? 3 : 1) : Number.POSITIVE_INFINITY,
  change: CHANGE.test(question) || /\b(?:return|move)/i.test(question),
  /** A loss or an outlay is the same with either sign. */
  isUnsigned:
    /\b(?:loss|deficit|outflow|capex|expenditures?)\b/i.test(question) && !/net income|profit|change/i.test(question),
  isSigned: /\b(?:changed?|grow|growth|increase|rise|return|moved?)\b/i.test(question),
  isFall: /\b(?:fall|drop|decline|decrease|shrink)\b/i.test(question),
  bound: UPPER.test(question) ? 'upper' : /\b(?:min|minimum|at least|require[sd]?)\b/i.test(question) ? 'lower' : null,
}))

/** Says how a claim's unit differs from the question's or the true value's. */
function otherUnit(claim: Quantity, truth: Quantity, question: string): string | null {
  const asked = unitsAsked(question)
  // A source's "$" is whichever dollar the question asks for.
  const isOpen = !truth.currency || (asked.currency && units.SHARED_SIGNS[truth.currency]?.includes(asked.currency))
  const currency = isOpen ? asked.currency : truth.currency
  const [period, measure] = [asked.period ?? truth.period, truth.measure ?? asked.measure]
  if (claim.currency && currency && !units.isSameCurrency(claim.currency, currency)) {
    return `in ${claim.currency}, not in ${currency === '$' ? 'USD' : currency}`
  }
  if (claim.period && period && claim.period !== period) return `per ${claim.period}, not per ${period}`
  return claim.measure && measure && claim.measure !== measure ? `in ${claim.measure}, not in ${measure}` : null
}

const FACTORS: [factor: string, cause: string][] = [
  ['12', 'a yearly figure for a monthly one, or the reverse'],
  ['100', 'cents for whole units, or a fraction for a percentage'],
  ['1000', 'a figure in thousands'],
  ['1024', 'a size in the next unit of bytes'],
  ['1000000', 'a figure in millions'],
]

export function mistakeIn(claim: Quantity, truth: Quantity, question: string): Mention['mistake'] {
  const named = otherUnit(claim, truth, question)
  if (named !== null) return { words: named, isNamed: true, isSameFigure: claim.amount.eq(truth.amount) }
  for (const [factor, cause] of FACTORS.slice((claim.currency ?? claim.period) ? 0 : 1)) {
    const [isMore, isLess] = [claim.amount.eq(truth.amount.times(factor)), truth.amount.eq(claim.amount.times(factor))]
    const words = `${isMore ? `${factor} times` : `1/${factor} of`} the true value, as with ${cause}`
    if (isMore !== isLess) return { words, isNamed: false, isSameFigure: false }
  }
  return undefined
}

/** The claim in the true value's own unit and scale. A bare figure may be in the scale asked for, or in none. */
function readings(claim: Quantity, truth: Quantity, question: string): Big[] {
  const { scale, measure } = unitsAsked(question)
  const wanted = truth.measure ?? measure
  if (claim.measure && wanted && claim.measure !== wanted) return units.converted(claim.amount, claim.measure, wanted)
  if (otherUnit(claim, truth, question) !== null || (truth.measure && (claim.currency ?? claim.percent))) return []
  if (scale === undefined || (truth.magnitude && claim.magnitude)) return [claim.amount]
  return [claim.amount, truth.magnitude ? claim.amount.times(scale) : claim.amount.div(scale)]
}

/** Whether `fine` becomes `coarse` when it is rounded to as many digits. One digit is enough only for a fraction. */
function roundsTo(fine: Big, coarse: Big): boolean {
  return (coarse.c.length > 1 || coarse.e < 0) && fine.prec(coarse.c.length).eq(coarse)
}

/** Ways in which people take another figure for the true one, and a strict reader would not. */
function caveatOf(claim: Quantity, amount: Big, truth: Quantity, question: string): string | false {
  const { scale, rounds } = unitsAsked(question)
  const isRough = rounds || Boolean(scale ?? claim.magnitude ?? truth.magnitude ?? truth.measure)
  // A figure that is worked out moves with the rounding of each step.
  const isHair = isWithin(amount, truth.amount, { amount: new Big(rounds ? 1 : '0.1'), percent: true })
  const isRounded = roundsTo(amount, truth.amount) && (isRough || !(truth.currency || truth.amount.mod(1).eq(0)))
  // People count ages, and whole units when told to, without the part that has begun.
  const isWhole = (one: Big): boolean => one.round(0, Big.roundDown).eq(truth.amount)
  const years = units.converted(claim.amount, claim.measure ?? '', 'years')
  const isCut = /\b(?:how old|age|whole|full)\b/i.test(question) && [amount, ...years].some(isWhole)
  if (isCut || isRounded || (isRough && (isHair || roundsTo(truth.amount, amount))))
    return 'is the true value only if rounded'
  if (claim.percent && !truth.percent && roundsTo(amount.div(100), truth.amount)) return 'is the truth as a percentage'
  const isFigure = claim.currency && claim.magnitude?.gte(1e6) && amount.eq(truth.amount.times(claim.magnitude))
  return Boolean(isFigure) && !scale && 'has the true figure, in a scale that the question does not name'
}

/** `places` is how many decimals the true value was written with. */
export function compareAmounts(claim: Quantity, truth: Quantity, terms: Terms, places: number): Likeness {
  const [{ text }, { tolerance }] = [terms.question, terms]
  const { bound, period, rounds, scale, isUnsigned, fractionPlaces } = unitsAsked(text)
  const amounts = readings(claim, truth, text).flatMap((amount) => (isUnsigned ? [amount, amount.neg()] : amount))
  if (claim.percent && !truth.percent && places >= fractionPlaces) amounts.push(claim.amount.times('0.01'))
  const isClose = (amount: Big): boolean => isWithin(amount, truth.amount, tolerance)
  if (claim.percent && !truth.percent && /basis points|\bbps\b/i.test(text)) amounts.push(claim.amount.times(100))
  const isLimit = claim.bound !== null && claim.bound !== truth.bound && claim.bound !== bound
  // "Up to 5%" may be the answer where "over 5%" cannot.
  if (isLimit) return claim.isReached && amounts.some(isClose) ? nearly('is only a limit') : OTHER
  if (claim.or && [claim.or, ...amounts].some(isClose)) return nearly('can be read as two different amounts')
  const isRate = claim.period && !(period ?? truth.period) && /\btotal (?:cost|price)\b/i.test(text)
  if (amounts.some(isClose)) return isRate ? nearly('is a rate, and a total was asked for') : SAME
  if (tolerance.isStated) return OTHER
  // A question that calls for a rounded figure is answered by the figure before it was rounded. Money is often padded
  // with zeros, so in millions or billions $8.70 is 8.7.
  const shown = scale ? Math.max(0, truth.amount.c.length - truth.amount.e - 1) : places
  const isCoarse = scale ? truth.amount.c.length > 1 : rounds && (places > 0 || /round|nearest/i.test(text))
  if (isCoarse && amounts.some((amount) => amount.round(shown).eq(truth.amount))) return SAME
  const caveat = amounts.map((amount) => caveatOf(claim, amount, truth, text)).find(Boolean)
  return caveat ? nearly(caveat) : OTHER
}
