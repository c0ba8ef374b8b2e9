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
const BELOW_100 = pattern`(?:${TENS.join('|')})(?:[ -]${DIGIT})?›|(?:${ONES.join('|')})›`
const SCALE = pattern`(?:${Object.keys(SCALES).join('|')})›`
/** A lone 一 is mostly an article, or part of a word. */
const WORDS = pattern`
  ‹(?:${BELOW_100}|(?:half )?an?(?= ${SCALE}| (?:dollar|euro|pound) and ))(?:[ -]${SCALE}(?:(?:,| and)?[ -]${BELOW_100})?){0,12}
  (?: point(?: ${DIGIT}){1,9}| and a half)?(?: ${SCALE})?|
  (?!一[^十百千万萬亿億])[一二三四五六七八九十](?:[十百千万萬亿億]{1,2}零?[一二三四五六七八九]?|(?<=十)[一二三四五六七八九]){0,9}`

function amountOf(written: string): Big {
  let [total, group, last] = [new Big(0), new Big(0), new Big(0)]
  let place: Big | null = null
  for (const word of written
    .toLowerCase()
    .replace('and a half', 'point five')
    .match(/[a-z]+|\p{L}/gu) ?? []) {
    const [scale = 0, small] = [SCALES[word], SMALL_NUMBERS.get(word)]
    if (word === 'point') place = new Big(1)
    else if (word === 'half' || (/^an?$/.test(word) && last.eq(0))) last = new Big(word === 'half' ? '0.5' : 1)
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
