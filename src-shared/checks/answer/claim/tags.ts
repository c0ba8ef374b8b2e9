// The sorts of word that signs are made of, so that what was learned of one reply holds for others of its shape.
import { ASKING, type Question } from '../question.ts'
import { UNITS } from '../text/vocabulary.ts'
import { is, isVerb, stemsOf, type Word } from '../text/words.ts'
import { SMALL_NUMBERS } from '../values/number-words.ts'
import { measureAfter } from '../values/units.ts'

const UNIT_STEMS = new Set(stemsOf(UNITS))
const SAME_GRAMMAR = new Map(Object.entries({ an: 'a', are: 'is', were: 'was', have: 'has' }))

const isNumber = (word?: Word): boolean =>
  word?.kind === 'number' || SMALL_NUMBERS.has(word?.key ?? '') || is(word, 'half hundred thousand')

/** "The second" is no unit. */
const isUnit = ({ key, stem, previous }: Word): boolean =>
  key !== 'second' && (UNIT_STEMS.has(stem) || (isNumber(previous) && measureAfter(` ${key}`) !== null))

/** Where a sentence or a line begins or ends. */
export const EDGE = '¶'

/** The punctuation between two words, if any. */
export function markOf(gap = ''): string {
  if (gap.includes('\n')) return EDGE
  return / [-+*/×÷] /.test(gap) ? '+' : (/[.,;:?!()|=≈→"—–]|^-$/.exec(gap)?.[0].replace('≈', '=') ?? '')
}

/** How a word of a reply stands to the question. A small word or a cue stands for itself. */
export function tagOf(word: Word, { keys, focus }: Question): string {
  const { key, kind, cue, asked } = word
  if (cue || kind === 'grammar') return cue ?? SAME_GRAMMAR.get(key) ?? key
  const isName = kind === 'number' || (word.isCapital && word.previous?.sentence === word.sentence)
  const part = word.isOwner ? '-OWNER' : isVerb(word) ? '-VERB' : isName ? '-NAME' : ''
  const isAsked = asked !== undefined || keys.has(key)
  if (isUnit(word)) return isAsked ? 'ASKED-UNIT' : 'UNIT'
  if (isAsked) return `${focus.includes(word.stem) ? 'FOCUS' : 'ASKED'}${part}`
  if (kind === 'number') return 'NUMBER'
  if (/^(?:mon|tues|wednes|thurs|fri|satur|sun)day$/.test(key)) return 'DAY'
  return `${word.apartFrom ? 'APART' : word.alikeTo ? 'ALIKE' : kind === 'neutral' ? 'PLAIN' : 'NEW'}${part}`
}

/** The roles of the words that say what a question is about, its names aside. */
export const SUBJECT = ['focus', 'verb', 'modifier', 'word']

/** What a word does in its question. */
export function roleOf(word: Word, { kind, focus }: Question): string {
  if (is(word, ASKING)) return 'asking'
  if (word.kind === 'number' || word.kind === 'grammar') return word.kind
  if (word.key === kind) return 'kind'
  if (isUnit(word)) return 'unit'
  if (word.isCapital && word.previous) return 'name'
  if (word.kind === 'neutral') return 'plain'
  if (isVerb(word) || is(word.previous, 'who')) return 'verb'
  return focus.includes(word.stem) ? (word.next?.kind === 'content' ? 'modifier' : 'focus') : 'word'
}
