import Big from 'big.js'
import type { Span } from '../../../text/span.ts'
import { endOf, matches, pattern } from '../patterns.ts'
import type { Word } from '../text/words.ts'

const ONES = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/)
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
export const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/)

/** 9 for "nine", "ninth" and 九. */
export const SMALL_NUMBERS = new Map([
  ...[ONES, [...'〇一二三四五六七八九']].flatMap((words) => words.map((word, index) => [word, index] as const)),
  ...TENS.map((word, index) => [word, 20 + index * 10] as const),
  ...ORDINALS.map((word, index) => [word, index + 1] as const),
])
const ROMAN = 'i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx'.split(' ')

/** The number in "World War II" or "Rocky IV", and otherwise 0. */
export const romanIn = ({ key, isCapital, gap, previous }: Word): number =>
  isCapital && gap === ' ' && previous?.isCapital && previous.kind !== 'grammar' ? ROMAN.indexOf(key) + 1 : 0

const SCALES: Record<string, number> = {
  ...{ dozen: 12, hundred: 100, thousand: 1e3, lakh: 1e5, million: 1e6, crore: 1e7, billion: 1e9, trillion: 1e12 },
  ...{ 十: 10, 百: 100, 千: 1000, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 },
}

const DIGIT = pattern`(?:${ONES.slice(0, 10).join('|')})›`
export const BELOW_100 = pattern`(?:${TENS.join('|')})(?:[ -]${DIGIT})?›|(?:${ONES.join('|')})›`
const SCALE = pattern`(?:${Object.keys(SCALES).join('|')})›`
const UNIT = pattern`(?:dollar|euro|per ?cent|pound|minute|hour|day|week|month|year|inch|foot|mile|kilo|(?:kilo)?met(?:re|er))›`
export const FRACTION = pattern`(?:(?:a|one)[ -](?:half|third|quarter|fourth)|two[ -]thirds?|three[ -](?:quarter|fourth)s?|[1-7]/[2-8]|\d?[13579]/(?:16|32|64))›`
/** "An hour" is mostly a rate, as in "$9 an hour", and a lone 一 an article or part of a word. */
const WORDS = pattern`
  ‹(?!\d)(?:(?:${FRACTION}|half|quarter)(?: of)? (?:an?|one)|(?<!and[ -])(?:a[ -](?:half|quarter)|half))(?:[ -]${SCALE}|(?=[ -]${UNIT}))|
  ‹an?(?= ${UNIT} and (?:${FRACTION}|\d|${BELOW_100}))|(?<=^|‹(?:takes?|took|lasts?|costs?|is|about|around) )an?(?= ${UNIT}(?:[.,;!]|$))|
  ‹(?:${BELOW_100}|an?(?= ${SCALE}))(?:[ -]${SCALE}(?:(?:,| and)?[ -]${BELOW_100})?){0,12}
  (?: point(?: ${DIGIT}){1,9})?(?: ${SCALE})?|
  (?!一[^十百千万萬亿億])[一二三四五六七八九十](?:[十百千万萬亿億]{1,2}零?[一二三四五六七八九]?|(?<=十)[一二三四五六七八九]){0,9}`

const PARTS: Record<string, number> = { half: 2, third: 3, quarter: 4, fourth: 4 }

export function amountOf(written: string): Big {
  const [, count, over = 1] = /^(\d+)(?:\/(\d+))?$/.exec(written) ?? []
  if (count) return new Big(count).div(over)
  let [total, group, last] = [new Big(0), new Big(0), new Big(0)]
  let place: Big | null = null
  for (const word of written.toLowerCase().match(/[a-z]+|\p{L}/gu) ?? []) {
    const [scale = 0, small, parts] = [SCALES[word], SMALL_NUMBERS.get(word), PARTS[word.replace(/s$/, '')]]
    if (word === 'point') place = new Big(1)
    else if (parts || /^an?$/.test(word) || (word === 'one' && last.mod(1).gt(0) && !place))
      last = (last.eq(0) ? new Big(1) : last).div(parts ?? 1)
    else if (small !== undefined) {
      place &&= place.times('0.1')
      last = last.plus(place?.times(small) ?? small)
    } else if (scale > 1000 || word === 'thousand') {
      ;[total, group, last] = [total.plus(group.plus(last).times(scale)), new Big(0), new Big(0)]
    } else if (scale > 0) [group, last] = [group.plus((last.eq(0) ? new Big(1) : last).times(scale)), new Big(0)]
  }
  return total.plus(group).plus(last)
}

/** The numbers that are written in English words or in Chinese characters. */
export function* inWords(text: string): Generator<Span & { amount: Big }> {
  for (const match of matches(WORDS, text)) yield { start: match.index, end: endOf(match), amount: amountOf(match[0]) }
}
