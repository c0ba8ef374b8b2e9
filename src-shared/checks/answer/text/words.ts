import type { Span } from '../../../text/span.ts'
import { fold } from '../fold.ts'
import { remembering } from '../memo.ts'
import { endOf, matches } from '../patterns.ts'
import { CUES } from './cues.ts'
import { CONJUNCTIONS, COPULAS, ENGLISH, IRREGULAR_VERBS, NEUTRAL, OTHER_GRAMMAR } from './vocabulary.ts'

interface Entry {
  /** Folded, and without an ending such as 's. */
  key: string
  /** The same for most words of one root. */
  stem: string
  kind: 'grammar' | 'neutral' | 'number' | 'content'
  isCapital: boolean
  isAcronym: boolean
  isOwner: boolean
}

export interface Word extends Span, Entry {
  /** The text between it and the word before. */
  gap: string
  /** One of `CUES`, as `#denial`. */
  cue?: string | undefined
  /** Each counts up through the text. */
  clause: number
  sentence: number
  previous?: Word | undefined
  next?: Word
  /** In a reply: the stems of the question that it stands for, or that it is new matter. */
  asked?: string[] | undefined
  isForeign?: boolean
  /** The question's stem that the thesaurus has it as another word for, or as another thing than. */
  alikeTo?: string | undefined
  apartFrom?: string | undefined
}

type Keyed = Pick<Word, 'key' | 'cue'>

const setOf = remembering(500, (keys: string) => new Set(keys.trim().split(/\s+/)))

/** `keys` is a list of words and cues, as in `'or #guess'`. */
export const is = (word: Keyed | undefined, keys: string): boolean => word !== undefined && isIn(word, setOf(keys))
const isIn = ({ key, cue }: Keyed, set: Set<string>): boolean => set.has(key) || (cue !== undefined && set.has(cue))

export function has(words: readonly Word[], keys: string): boolean {
  const set = setOf(keys)
  return words.some((word) => isIn(word, set))
}

/** The question's stems that these words of a reply speak of. */
export const covered = (words: readonly Word[]): Set<string> => new Set(words.flatMap(({ asked }) => asked ?? []))

/** The words before the first of these. */
export function upTo(words: Word[], keys: string): Word[] {
  const end = words.findIndex((word) => is(word, keys))
  return end < 0 ? words : words.slice(0, end)
}

/** Scripts that are written without spaces. Each of their characters counts as a word. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/v
const LETTER = String.raw`[[\p{L}\p{M}\p{N}_]--${UNSPACED.source}]`
const TAIL = String.raw`(?:(?<=\d)[.,]\d${LETTER}*)*(?:'${LETTER}+)?(?:(?<=\p{L})(?:\+\+|#))?`
const WORD = new RegExp(String.raw`${UNSPACED.source}\p{M}*|${LETTER}+${TAIL}`, 'v')
const ENDING = /'(?:s|m|re|ve|ll|d)$|^(?:l|d|c|qu)'|(?<=..)(?:입니다|이다|에서|[은는이가을를에의])$/
const HIRAGANA = /\p{sc=Hiragana}/u
const PRESENT = new Map([...setOf(IRREGULAR_VERBS)].map((pair) => pair.split(':') as [string, string]))

export const singular = (key: string): string =>
  key.length <= 3 ? key : key.replace(/(?<=..)ies$/, 'y').replace(/(?<=ch|sh|x|ss|o)es$|(?<!s)s$/, '')

function rootOf(key: string): string {
  const word = (PRESENT.get(key) ?? singular(key)).replace(/(?<=..)ie[dr]?$/, 'y')
  return word.replace(/(?<=....)ly$|(?<=...)(?:er|or|ion)?(?:ed|ing)?$/, '').replace(/(?<=...)e$|(?<=..(.))\1$/, '')
}

export const stemOf = (key: string): string =>
  /\d/.test(key) ? key.replace(/^fy(?=\d{4})|(?<=\d)(?:st|nd|rd|th)$/, '') : rootOf(key).slice(0, 6)
export const stemsOf = (keys: string): string[] => [...setOf(keys)].map(stemOf)
const NEUTRAL_ROOTS = new Set([...setOf(NEUTRAL)].map(rootOf))

const entryOf = remembering(20_000, (written: string): Entry => {
  const folded = fold(written)
  const key = /n't$|^cannot$/.test(folded) ? 'not' : folded.replace(ENDING, '')
  const [stem, isCapital] = [stemOf(key), /^(?:\p{Ll}'?)?\p{Lu}/u.test(written)]
  const isGrammar = written !== 'US' && (is({ key }, ENGLISH) || is({ key }, OTHER_GRAMMAR) || HIRAGANA.test(key))
  const isNeutral =
    (NEUTRAL_ROOTS.has(rootOf(key)) && !is({ key }, 'dated owned owner read packaging')) ||
    (isCapital ? /(?:al|ent|ous|ari|st)ly$/ : /....ly$/).test(key)
  const kind = isGrammar ? 'grammar' : /^\d/.test(key) ? 'number' : isNeutral ? 'neutral' : 'content'
  return { key, stem, kind, isCapital, isAcronym: /^[A-Z]{2,6}$/.test(written), isOwner: folded.endsWith("'s") }
})

function endsSentence(previous: Word, gap: string, next: string): boolean {
  if (/[\n。।؟]/.test(gap) || (gap === '; ' && previous.kind !== 'number')) return true
  // Streamed replies often lose the space between two sentences.
  if (gap === '.') return previous.key.length > 1 && /^\p{Lu}(?:\p{Ll}|$|')/u.test(next)
  const isShort = previous.key.length === 1 && previous.isCapital
  if (gap === '. ' && (isShort || is(previous, 'inc ltd co corp dr mr mrs ms prof st jr sr mt vs approx'))) return false
  return /[.!?]["')]* /.test(gap) && !/^\p{Ll}/u.test(next)
}

function split(text: string): Word[] {
  const words: Word[] = []
  let [clause, sentence] = [0, 0]
  for (const match of matches(WORD, text)) {
    const previous = words.at(-1)
    const [start, end, gap] = [match.index, endOf(match), text.slice(previous?.end ?? 0, match.index)]
    const entry = entryOf(match[0])
    const isNew = previous !== undefined && gap !== ' ' && endsSentence(previous, gap, match[0])
    if (isNew) sentence++
    const isYear = gap === ', ' && /^\d\d? \d{4}$/.test(`${previous?.stem} ${entry.key}`)
    if (isNew || is(entry, CONJUNCTIONS) || (gap !== ' ' && !isYear && /[,;()|—、،→=]|: | [–-] /.test(gap))) clause++
    const { key, stem, kind, isCapital, isAcronym, isOwner } = entry
    const word = { start, end, gap, clause, sentence, previous, key, stem, kind, isCapital, isAcronym, isOwner }
    if (previous) previous.next = word
    words.push(word)
  }
  return words
}

const PHRASES = Object.entries(CUES)
  .flatMap(([cue, all]) => all.split(',').map((one) => ({ cue: `#${cue}`, keys: split(one).map(({ key }) => key) })))
  .sort((a, b) => b.keys.length - a.keys.length)
const BY_FIRST_WORD = Map.groupBy(PHRASES, ({ keys }) => keys[0])

export function wordsOf(text: string): Word[] {
  const words = split(text)
  for (const [index, word] of words.entries()) {
    const isHere = (key: string, at: number): boolean =>
      words[index + at]?.key === key && (at === 0 || !/[,;:]/.test(words[index + at]?.gap ?? ''))
    const found = word.cue ? undefined : BY_FIRST_WORD.get(word.key)?.find(({ keys }) => keys.every(isHere))
    if (found) for (const part of words.slice(index, index + found.keys.length)) part.cue = found.cue
  }
  return words
}

/** The index of the first word that ends after `offset`. */
export function wordAt(words: readonly Word[], offset: number): number {
  let [low, high] = [0, words.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((words[middle] as Word).end > offset) high = middle
    else low = middle + 1
  }
  return low
}

const isPast = ({ key }: Word): boolean => /..ed$/.test(key) || PRESENT.has(key)

/** Told by its ending and its place. In "the trial lasts 30 days", only "lasts" can be the verb. */
export function isVerb(word: Word): boolean {
  const { key, gap, previous, next, isCapital, kind } = word
  if (kind === 'grammar' || (gap === ' ' && isCapital) || is(previous, 'a an the its')) return false
  if (isPast(word) || is(previous, 'will would can') || (key.endsWith('ing') && is(previous, 'is are'))) return true
  if (gap !== ' ' || !previous || previous.isOwner || !/[^s]s$/.test(key)) return false
  if (previous.kind === 'grammar')
    return is(previous, 'it he she which') || (is(previous, 'and') && Boolean(next?.isCapital))
  for (let rest = next; rest?.clause === word.clause && rest.start < word.end + 80; rest = rest.next) {
    if (is(rest, 'that who which')) break
    if (is(rest, COPULAS) || isPast(rest)) return false
  }
  return next?.kind === 'number' || Boolean(next?.isCapital) || is(next, 'a an the it its to until on in who')
}

export function isOtherLanguage(words: readonly Word[]): boolean {
  const english = words.filter((word) => is(word, ENGLISH)).length
  const other = words.filter((word) => is(word, OTHER_GRAMMAR) || /^[^\0-\u024f]/.test(word.key)).length
  return english <= other && (other > 0 || words.filter(({ kind }) => kind === 'content').length > 3)
}

export const spanOf = (words: readonly Word[]): Span => ({ start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 })
export const keysOf = (words: readonly Word[]): string => words.map(({ key }) => key).join('')
