import { literally } from '../../../text/literally.ts'
import { fold, plainPunctuation } from '../fold.ts'
import { isEcho, type Question } from '../question.ts'
import { contains, limited, spansOf } from '../spans.ts'
import type { Prose } from '../text/prose.ts'
import { ARTICLES, CLASSES, EXACTING, PREPOSITIONS, QUALIFIERS, TITLES } from '../text/vocabulary.ts'
import { has, is, singular, spanOf, UNSPACED, type Word, wordAt, wordsOf } from '../text/words.ts'
import { romanIn, SMALL_NUMBERS } from '../values/number-words.ts'
import type { Mention, Reader } from './reader.ts'
import { traces } from './traces.ts'

/** In these, every mark counts. */
const CODE = /[_@/=<>\\$*]|^[-.]\w|\s-\w/
const QUOTED = /(?<=")[^"\n]{1,400}(?="(?!\w))/
/** Its letters, and those of Lao, Khmer and Burmese, say nothing of where a word ends. */
const THAI = /[\u0e00-\u109f\u1780-\u17ff]/

const formOf = ({ key }: Word): string =>
  SMALL_NUMBERS.get(key)?.toString() ?? singular(key.replace(/(?<=\d)(?:,|(?:st|nd|rd|th)$)/g, ''))

/** A lone X or V is more often a letter: the iPhone X is no iPhone 10. */
const formsOf = (word: Word): string[] => [formOf(word), `${(!is(word, 'v x') && romanIn(word)) || formOf(word)}`]
const spells = (word: Word, forms: string[]): boolean => formsOf(word).some((form) => forms.includes(form))

/** An article or "and", but not the A of "Vitamin A" or "A-1002". */
function isFiller(word?: Word): boolean {
  return is(word, `${ARTICLES} and`) && word?.next?.gap === ' ' && !(is(word, 'a') && word.isCapital && word.previous)
}

/** The words that a reply must have. It need not repeat "in", "Sir", "his", or a common noun of the question. */
function essence(words: Word[], question: Question): Word[] {
  const [first, second] = words
  const isLed = is(first, PREPOSITIONS) && second && (second.isCapital || second.kind !== 'content')
  const isOwned = is(first, 'his her their its') && !first?.isCapital && second
  const isOpened = isLed || isOwned || is(first, words.length > 2 ? TITLES : 'mount')
  const all = words.slice(isOpened ? 1 : 0).filter((one) => !isFiller(one))
  const isGiven = (word?: Word): boolean =>
    question.keys.has(word?.key ?? '') && (!word?.isCapital || is(word, CLASSES))
  const own = all.slice(isGiven(all[0]) ? 1 : 0, isGiven(all.at(-1)) ? -1 : undefined)
  return own.some(({ kind, stem }) => kind === 'content' && !question.stems.has(stem)) ? own : all
}

/** The words from `first` on, if they spell those wanted. An initial may come between two names. */
function spelledFrom(first: Word, wanted: string[][]): Word[] | null {
  const said: Word[] = []
  let word: Word | undefined = first
  for (const form of wanted) {
    for (let skips = said.length > 0 ? 2 : 0; word && !spells(word, form) && skips > 0; skips--) {
      if (isFiller(word) || (word.isCapital && word.key.length === 1 && wanted.length === 2)) word = word.next
    }
    if (!word || !spells(word, form)) return null
    said.push(word)
    word = word.next
  }
  return said
}

/** "York" in "New York" or "York Harbor", and "main" in "main-v2". `own` are the truth's words. */
function isInLongerName(first: Word, last: Word, own: string, question: Question): boolean {
  const [before, after] = [first.previous, last.next]
  const isJoined = (gap = '', other?: Word): boolean => /^[-./@]$/.test(gap) && other?.sentence === first.sentence
  const isName = (word?: Word): boolean => Boolean(word?.isCapital) && word?.kind !== 'grammar' && !is(word, own)
  const isSign = (word?: Word, gap?: string): boolean => gap === '' && Boolean(word?.isForeign) && !THAI.test(first.key)
  if (UNSPACED.test(first.key)) return isSign(before, first.gap) || isSign(after, after?.gap)
  const isSuffixed = isJoined(after?.gap, after) && !is(after, `${own} born`) && !/..ed$/.test(after?.key ?? '')
  if (isSuffixed || (isJoined(first.gap, before) && !is(before, own)) || /^ --?$/.test(after?.gap ?? '')) return true
  // A person may be known by a first name.
  const isForename = first === last && question.asks === 'who' && /^\p{Ll}{4}/u.test(after?.key ?? '')
  const next =
    after?.gap === ' ' && first.isCapital && !isForename && !is(after, `${own} ${CLASSES}`) ? after : undefined
  if (is(next, 'city') || (next && !question.keys.has(next.key) && (isName(next) || /^\d\d?$/.test(next.key))))
    return true
  if (!before || first.gap !== ' ' || question.keys.has(before.key) || is(before, own)) return false
  if (is(before, QUALIFIERS)) return before.isCapital || !first.isCapital
  const isExacting = has(question.words, `${EXACTING} city country`) && !has(question.words, 'who')
  return isName(before) && before.isForeign === true && isExacting
}

/** "New York", "origin/main" and "Go to the page" are other words altogether, and "A" is mostly an article. */
function isOtherWord([word, more]: Word[], own: string, isLetter: boolean): boolean {
  const { previous, next, gap, sentence, isCapital } = word as Word
  const isPrefixed =
    /^[/@]$/.test(gap) || (/^[ -]$/.test(gap) && is(previous, 'new non anti vice') && previous?.isCapital === isCapital)
  if (isPrefixed && previous && !is(previous, own) && !previous.asked) return true
  if (more || next?.gap !== ' ') return false
  if (is(previous, 'i me us') && is(next, 'to and') && !isCapital) return true
  if (isLetter) return !isCapital || (is(word, 'a i') && next.kind !== 'grammar')
  const isObject = next.next?.isCapital === false && !next.next.asked
  return previous?.sentence !== sentence && is(next, 'to the your') && isObject
}

/** "us-east-2" is a rival of "eu-west-1" wherever it stands, and "100 units" of "250 units". */
function* sameForm(text: string, truth: string, { keys }: Question): Generator<Mention> {
  if (!/^[\w -]{0,30}\d[\w -]{0,30}$/.test(truth)) return
  const anyLike = (token: string): string =>
    literally(token).replace(/[a-z]+|\d+/gi, (run) => (/\d/.test(run) ? '\\d{1,20}' : '[a-z]{1,20}'))
  const form = truth.split(' ').map((token) => (/\d/.test(token) ? anyLike(token) : literally(token)))
  for (const span of spansOf(new RegExp(`(?<![\\w-])${form.join(' ')}(?![\\w-])`, 'i'), text)) {
    const said = fold(text.slice(span.start, span.end))
    if (said !== fold(truth) && !keys.has(said)) yield { ...span, kind: 'phrase', fit: 0, isTrue: false }
  }
}

/** For any other text. */
export function phraseReader(value: string, question: Question, isEnum: boolean): Reader {
  const spelling = plainPunctuation((isEnum ? value.replaceAll('_', ' ') : value).normalize('NFKC')).trim()
  const all = wordsOf(spelling)
  const wanted = isEnum ? all : essence(all, question)
  const [forms, own] = [wanted.map(formsOf), all.map(({ key }) => key).join(' ')]
  const [isLetter, isCode] = [/^\p{Lu}$/u.test(spelling), CODE.test(spelling)]

  function caveatOf(said: Word[], { text }: Prose, quoted: Word[]): string | undefined {
    const [first, last] = [said[0] as Word, said.at(-1) as Word]
    const around = text.slice(Math.max(0, first.start - 20), last.end + 20)
    if (isCode && !fold(around).includes(fold(spelling))) return 'is written with other marks'
    if (quoted.some((word) => word.kind !== 'grammar' && !word.asked && !said.includes(word) && !is(word, own))) {
      return 'is only a part of what it quotes'
    }
    const isInflected = last.key !== wanted.at(-1)?.key && singular(last.key) === singular(wanted.at(-1)?.key ?? '')
    if (isInflected && (isEnum || has(question.words, EXACTING))) return 'has another ending'
    if (last.isOwner && !all.at(-1)?.isOwner && last.next?.gap === ' ' && last.next.isForeign)
      return 'only owns something'
    const isApart = quoted.length === said.length
    return !isApart && isInLongerName(first, last, own, question) ? 'is a part of a longer name' : undefined
  }

  function* whole(prose: Prose, passed: Set<Word>): Generator<Mention> {
    const words = isEnum && prose.text.includes('_') ? wordsOf(prose.text.replaceAll('_', ' ')) : prose.words
    const apart = [...spansOf(QUOTED, prose.text), ...limited(prose.code)]
    for (const first of words) {
      const said = spelledFrom(first, forms)
      if (!said || (question.options.length === 0 && isEcho(said, question))) continue
      if (isOtherWord(said, own, isLetter) && passed.add(first)) continue
      const outer = apart.find((one) => contains(one, spanOf(said)))
      // A subtitle names a book or a film on its own.
      const isSubtitle = said.length > 1 && (isFiller(first.previous) ? first.previous : first)?.gap === ': '
      const from = wordAt(words, (isSubtitle ? first : (outer ?? first)).start)
      const quoted = outer ? words.slice(from, wordAt(words, outer.end)) : []
      // It takes in those of the truth's own words that it could have done without.
      const isOwn = (word?: Word, gap?: string): word is Word =>
        gap === ' ' && is(word, own) && word?.kind !== 'grammar'
      const [before, after] = [first.previous, said.at(-1)?.next]
      const opening = isOwn(before, first.gap) ? [before] : []
      const span = spanOf([...opening, ...said, ...(isOwn(after, after?.gap) ? [after] : [])])
      yield { ...span, kind: 'phrase', fit: 0, isTrue: true, caveat: caveatOf(said, prose, quoted) }
    }
  }

  const trace = new RegExp(literally(spelling.slice(wanted[0]?.start ?? 0, wanted[0]?.end).slice(0, 200)), 'i')
  const mentions: Reader['mentions'] = (prose) => {
    // A value with no words in it is found as it is written.
    if (forms.length === 0)
      return spansOf(trace, prose.text).map((at) => ({ ...at, kind: 'phrase', fit: 0, isTrue: true }))
    const passed = new Set<Word>()
    const found = limited(whole(prose, passed))
    if (found.length > 0) return [...found, ...sameForm(prose.text, spelling, question)]
    return passed.size > 0 || isEnum || isLetter || isCode ? [] : traces(prose.words, wanted, question)
  }
  return { noun: 'value', trace, mentions }
}

/** Any words could be a text's rival: these are the stretches that the question does not have. */
export function* rivalPhrases({ words }: Prose, truth: string, { keys }: Question): Generator<Mention> {
  const isName = /^(?:the |in )*\p{Lu}/u.test(truth)
  const isNew = (word: Word): boolean => word.isForeign === true || (word.kind === 'number' && !keys.has(word.key))
  const goesOn = (word: Word, next: Word): boolean => {
    if (word.clause !== next.clause || next.kind === 'grammar') return false
    return next.isCapital && word.isCapital
      ? true
      : isNew(next) && (next.gap !== ' ' || !word.previous || word.isCapital === next.isCapital)
  }
  for (let first = words[0]; first; first = first.next) {
    const isLast = first.kind === 'neutral' && !first.asked && !first.next && is(first.previous, 'is')
    if (!isNew(first) && !isLast) continue
    const { start, kind, isCapital } = first
    while (first.next && goesOn(first, first.next)) first = first.next
    const isAlike = kind !== 'number' && (isName ? isCapital : !/(?:ed|ing)$/.test(first.key))
    yield { start, end: first.end, kind: 'phrase', fit: isAlike ? 0 : -1, isTrue: false, isGuess: true }
  }
}
