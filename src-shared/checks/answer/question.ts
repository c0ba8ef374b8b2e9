import { plainPunctuation } from './fold.ts'
import { remembering } from './memo.ts'
import { ARTICLES, COPULAS, PREPOSITIONS } from './text/vocabulary.ts'
import { has, is, stemOf, type Word, wordsOf } from './text/words.ts'

/** What a question asks for. It holds nothing from the oracle. */
export type Question = ReturnType<typeof readQuestion>

const LONGEST_QUESTION = 4000
export const ASKING = 'what which who whom whose when where how why'
const NO_OPTION = `${ARTICLES} ${PREPOSITIONS} not`

/** The sentence that asks, without any instructions or a preamble such as "According to the page,". */
function mainSentence(text: string, words: Word[]): Word[] {
  const mark = text.lastIndexOf('?')
  const asking = words.findLast((word) => (mark < 0 ? is(word, ASKING) : word.end <= mark))
  const sentence = words.filter((word) => word.sentence === (asking?.sentence ?? 0))
  const comma = sentence.findIndex(({ gap }, index) => index > 0 && gap.includes(','))
  return sentence.slice(is(sentence[0], 'using according based on in from per') ? Math.max(0, comma) : 0)
}

function focusOf(words: Word[]): Word[] {
  const rest = words.slice(words.findIndex((word) => is(word, ASKING)) + 1)
  const from = rest.findIndex(({ kind }) => kind !== 'grammar')
  const to = rest.findIndex((word, index) => index > from && (is(word, PREPOSITIONS) || is(word, COPULAS)))
  return rest.slice(from, to < 0 ? undefined : to).filter(({ kind }) => kind === 'content')
}

function isOption(word: Word): boolean {
  const isListed = word.next?.gap === ', ' && is(word.next.next, 'or') && !is(word.previous, COPULAS)
  return (isListed || is(word.next, 'or') || is(word.previous, 'or')) && !is(word, NO_OPTION)
}

export const readQuestion = remembering(256, (written: string) => {
  const text = plainPunctuation(written.slice(-LONGEST_QUESTION).normalize('NFKC')).trim()
  const words = wordsOf(text)
  const main = mainSentence(text, words)
  const isTelling = ({ kind, isCapital, gap }: Word): boolean =>
    kind === 'content' || (kind === 'neutral' && isCapital && gap === ' ')
  const asked = [...new Map(main.filter(isTelling).map((word) => [word.stem, word])).values()]
  const acronyms = asked.filter(({ isAcronym, key }) => isAcronym && key.length > 2)
  const stems = new Set(words.filter(({ kind }) => kind !== 'grammar').map(({ stem }) => stem))
  // "How much" and "where" name what they want without a word for it.
  if (has(words, 'much')) stems.add(stemOf('price'))
  if (has(words, 'where')) stems.add(stemOf('locate'))
  const runs = asked.flatMap((_, at) => [2, 3, 4].map((length) => asked.slice(at, at + length)))
  const counts = /\b(?:how many|number of|count)\b/i.test(text)
  const isDeed = (word: Word): boolean => word.key.endsWith('ed') && is(word.previous, ASKING)
  return {
    ...{ text, words, main, asked, stems, counts },
    /** The word that it asks with. */
    asks: counts ? 'count' : (main.find((word) => is(word, `${ASKING} much`) && !is(word.next, 'much'))?.key ?? 'what'),
    keys: new Set(words.map(({ key }) => key)),
    /** The stems of each few words in a row, by their first letters. */
    initials: new Map(runs.map((run) => [run.map(({ key }) => key[0]).join(''), run.map(({ stem }) => stem)])),
    acronyms: acronyms.map(({ key }) => key),
    /** The stems of what it wants to know: "open issues" in "How many open issues are there?". */
    focus: focusOf(main).flatMap((word) => (word.isCapital && !acronyms.includes(word) ? [] : word.stem)),
    /** The "planet" of "Which planet …?", which a reply need not repeat. */
    kind: /\b(?:[Ww]hich|[Ww]hat) (?:\p{Lu}\S* )*(\p{Ll}+)/u.exec(text)?.[1],
    /** What it offers to choose from: "open" and "closed" in "Is it open or closed?". */
    options: main.filter(isOption).map(({ start, end }) => text.slice(start, end)),
    isPlural: !counts && !has(main, 'or') && has(main, 'are were two three four five some cast'),
    isPast:
      has(main, 'was were did had won wrote sang met sold bought paid spent sent') ||
      main.some((one) => isDeed(one) || /\d{4}$/.test(one.key)),
  }
})

/** The question has the same words beside the same neighbour: "the top 10", "Ford Motor". */
export function isEcho(said: Word[], question: Question): boolean {
  const isAlike = (ours?: Word, theirs?: Word): boolean => ours?.asked !== undefined && ours.stem === theirs?.stem
  const [before, after] = [said[0]?.gap.trim() ? undefined : said[0]?.previous, said.at(-1)?.next]
  return question.words.some(({ previous }, index, words) => {
    if (!said.every(({ key }, at) => key === words[index + at]?.key)) return false
    return isAlike(before, previous) || (/^[ -]$/.test(after?.gap ?? '') && isAlike(after, words[index + said.length]))
  })
}
