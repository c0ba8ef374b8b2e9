import { distance } from 'fastest-levenshtein'
import type { Question } from '../question.ts'
import { SMALL_NUMBERS } from '../values/number-words.ts'
import { type CleanText, clean } from './clean.ts'
import { alikeTo, apartFrom } from './thesaurus.ts'
import { covered, is, stemOf, type Word, wordsOf } from './words.ts'

export type Prose = CleanText & { words: Word[] }

/** A long question asks at its end, and each of these words is tried against each new word of the reply. */
const MOST_RESPELLED = 40

/** The question's stems that a word only respells: "atomic" for "atom", "eighth" for 8, "halftime", "US" for "us". */
function respelled({ key, isCapital }: Word, words: Word[]): string[] | undefined {
  for (const { key: ours, stem, next, isCapital: isCareful } of words) {
    if (`${SMALL_NUMBERS.get(key) ?? key}` === `${SMALL_NUMBERS.get(ours) ?? stem}`) return [stem]
    if (key[0] !== ours[0]) continue
    if (next && key === ours + next.key) return [stem, next.stem]
    const isDerived =
      ours.length > 3 && key.startsWith(ours) && /^(?:ic|al|n|ian|ese|ment|t)$/.test(key.slice(ours.length))
    // A name that was typed in haste may be a letter off: "Malcolm" for "malcom".
    const isMistyped = (isCapital ? !isCareful && key.length > 5 : key.length > 7) && distance(key, ours) === 1
    if (key === ours || isDerived || isMistyped) return [stem]
  }
  return undefined
}

/** "Brightstar" only begins like the question's "Brightline", and "parking" like its "Fable Park". */
function isNamesake({ key, stem }: Word, { words, keys }: Question): boolean {
  const name = keys.has(key) ? undefined : words.find((word) => word.stem === stem)
  return Boolean(name?.isCapital && name.previous && distance(name.key, key) > 2)
}

/** A reply's words, each marked with how it stands to the question. */
export function proseOf(original: string, spellings: readonly string[], question: Question): Prose {
  const cleaned = clean(original, spellings)
  const words = wordsOf(cleaned.text)
  const ending = question.words.slice(-MOST_RESPELLED)
  const isAsked = (stem: string): boolean => question.stems.has(stem)
  for (const [index, word] of words.entries()) {
    // "Earnings per share" is the question's "EPS".
    for (const acronym of question.acronyms.filter((one) => one[0] === word.key[0])) {
      const run = words.slice(index, index + acronym.length)
      if (run.map(({ key }) => key[0]).join('') === acronym) for (const part of run) part.asked = [acronym]
    }
    // And "FCF" is its "free cash flow".
    if (word.isAcronym) {
      const longer = question.acronyms.find((one) => one.startsWith(word.key))
      word.asked ??= longer ? [stemOf(longer)] : question.initials.get(word.key)
    }
    if (word.kind !== 'grammar' && isAsked(word.stem) && !isNamesake(word, question)) word.asked ??= [word.stem]
    if (word.kind === 'content' || is(word, 'first')) word.asked ??= respelled(word, ending)
    // A cue that the question itself uses is part of the subject, and so is one inside a name.
    const isInName = word.isCapital && index > 0 && /^ "?$/.test(word.gap) && !is(word, 'i')
    if (isInName || (question.keys.has(word.key) && !is(word, '#denial #search #present #none'))) word.cue = undefined
    word.isForeign = word.kind === 'content' && !word.asked && !word.cue && word.gap !== '&'
  }
  for (const sentence of Map.groupBy(words, (word) => word.sentence).values()) {
    const said = covered(sentence)
    for (const word of sentence.filter(({ asked, kind }) => !asked && kind !== 'grammar' && kind !== 'number')) {
      word.apartFrom = apartFrom(word.stem).find(isAsked)
      // A word stands in for one of the question's only where that one is missing.
      if (!word.apartFrom) word.alikeTo = alikeTo(word.stem).find((stem) => isAsked(stem) && !said.has(stem))
    }
  }
  return { ...cleaned, words }
}
