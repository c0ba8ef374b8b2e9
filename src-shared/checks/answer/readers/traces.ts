import type { Question } from '../question.ts'
import { limited } from '../spans.ts'
import { CLASSES, EXACTING, TITLES } from '../text/vocabulary.ts'
import { has, is, keysOf, singular, spanOf, UNSPACED, type Word } from '../text/words.ts'
import { romanIn } from '../values/number-words.ts'
import type { Mention } from './reader.ts'

/** A person needs no more than the first few places to decide. */
const MOST_TRACES = 20
const LIKE = 'is only like the true value'

function plain({ key }: Word): string {
  if (/^\d/.test(key)) return key.replace(/(?<=\d)(?:st|nd|rd|th)$/, '')
  const bare = /^[ -~]*$/.test(key) ? key : key.normalize('NFD').replace(/[\p{M}\u02bb]/gu, '')
  return singular(bare.replace('ł', 'l'))
}

/** British spellings as they are in America. */
const american = (word: Word): string =>
  plain(word)
    .replace(/(?<=...)our/, 'or')
    .replace(/(?<=...)ell(?=ed|ing)/, 'el')
    .replace(/(?<=...)is(?=e$|ation$)/, 'iz')

/** Another ending, accent or spelling of one word: they differ only in a short stretch. A year is like its decade. */
function isAlike(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length)
  const [ours = 0, theirs = 0] = [a, b].map((one) => (/^\d+[.,]\d+$/.test(one) ? Number(one.replace(',', '')) : NaN))
  // 2.4 may be meant for 2.45, and a handbag is a bag.
  if (Math.abs(ours - theirs) * 40 <= ours) return true
  if (a.length > 2 && b.endsWith(a) && /^(?:[a-z]{4,}|a)$/.test(b.slice(0, -a.length))) return true
  if (a === b || shorter < 4 || a[0] !== b[0]) return a === b
  if (/\d/.test(a + b)) return /^\d{3}0s \d{4}$/.test(`${a} ${b}`) && a.slice(0, 3) === b.slice(0, 3)
  let [head, tail] = [0, 0]
  while (head < shorter && a[head] === b[head]) head++
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++
  const isClose = head + tail >= Math.max(a.length, b.length) - (shorter > 6 ? 2 : 1)
  // Norway and Norwegian, Finnish and Finland, rust and rusting.
  const isDerived = /(?:an|ish|ese|land|ing)$/.test(b) || /(?:ian|ish|ese)$/.test(a)
  return isClose || head >= 5 || (head >= ([a, b].some((one) => one.endsWith('land')) ? 3 : 4) && isDerived)
}

const digitsOf = (words: Word[]): string => `${words.flatMap(({ key }) => key.match(/\d+/g) ?? [])}`
const initialsOf = (words: Word[]): string =>
  words.map((word) => (romanIn(word) ? word.key : word.isCapital ? word.key[0] : '.')).join('')

/** The forenames and initials that stand before a word. */
function forenamesOf({ previous, gap, sentence }: Word, most = 5): string[] {
  const isName = previous?.isCapital && (previous.kind !== 'grammar' || previous.key.length === 1)
  const goesOn = isName && most > 0 && /^[. "-]{1,2}$/.test(gap) && previous.sentence === sentence
  return goesOn && !is(previous, TITLES) ? [...forenamesOf(previous, most - 1), previous.key] : []
}

/** A surname alone, or with forenames that agree with the truth's: more of them, fewer, or their initials. */
function isSamePerson(surname: Word, truth: Word[], asked: Word[]): boolean {
  const [given, known] = [forenamesOf(surname), truth.slice(0, -1).map(({ key }) => key)]
  // "Ben" is short for Benjamin, but "Paul" is not for Paula.
  const isShort = (one: string, full: string): boolean =>
    full.startsWith(one) && (one.length === 1 || full.length - one.length > 3)
  const agree = (ours = '', theirs = ''): boolean => ours === theirs || isShort(ours, theirs) || isShort(theirs, ours)
  const isThing = is(surname, `${CLASSES} united city`) || is(truth[0]?.previous, 'the') || surname.next?.gap === '-'
  if (isThing || !truth.every(({ isCapital, gap }) => isCapital && gap !== ', ')) return false
  if (given.length === 0) return surname.isCapital && !has(asked, surname.key) && !is(surname.previous, 'mrs ms mr the')
  if (given.length < known.length && given.every((one, at) => one === known.at(at - given.length))) return true
  const [fewer = [], more = []] = [given, known].sort((a, b) => a.length - b.length)
  return agree(given[0], known[0]) && fewer.every((one) => more.some((other) => agree(one, other)))
}

/** The ways of writing the truth that need no person: other spacing, order or accents, and a town on its own. */
function isRespelling(said: Word[], truth: Word[], meant: Word[], asked: Word[]): boolean {
  const next = said.at(-1)?.next
  const isNumbered = truth.some(({ kind }) => kind === 'number')
  if (keysOf(said) === keysOf(truth)) return said.length !== truth.length && digitsOf(said) === digitsOf(truth)
  if (said.some(({ cue }) => cue) || (next?.gap === ' ' && next.isCapital)) return false
  const isName = meant.every(({ isCapital }) => isCapital)
  const isBritish =
    said.map(plain).join() !== truth.map(plain).join() && `${said.map(american)}` === `${truth.map(american)}`
  if (isBritish) return !has(asked, `who ${EXACTING}`)
  // "Paul Bäumer" and "optic chiasma", but not "Paula" for "Paul".
  const isVariant = (word: Word, index: number): boolean =>
    [plain(word), !isName && word.key.length > 6 && plain(word).slice(0, -1)].includes(plain(truth[index] ?? word))
  const isAccented = isName && [said, truth].some((some) => /^[a-z]+$/.test(keysOf(some)))
  if ((truth.length > 1 || isAccented) && said.length === truth.length && !isNumbered && said.every(isVariant))
    return true
  const joint = truth.findIndex(({ gap, previous }, index) => index > 0 && (gap === ', ' || is(previous, 'and or')))
  if (meant.length > 1 && meant.every(({ key }) => said.some((word) => singular(word.key) === singular(key)))) {
    if (joint > 0 || !(isNumbered || meant.some(({ isCapital }) => isCapital))) return true
    // "The northern part of China".
    const kept = said.filter((word) => word.isCapital || meant.some(({ key }) => key === word.key))
    return !isName && keysOf(kept) === keysOf(meant)
  }
  const isTown = isName && truth[joint]?.gap === ', ' && keysOf(said) === keysOf(truth.slice(0, joint))
  return isTown && has(asked, 'where city') && !(next?.gap === ', ' && next.isCapital)
}

/** "US" for "United States", and "Central Intelligence Agency" for "CIA". */
function* abbreviations(words: Word[], truth: Word[], meant: Word[]): Generator<Mention> {
  const isAcronym = truth.length === 1 && truth[0]?.isAcronym
  const name = truth.filter((word) => meant.includes(word) || romanIn(word))
  const letters = isAcronym ? keysOf(truth) : meant.length > 1 ? initialsOf(name) : ''
  for (const [at, first] of words.entries()) {
    if (!first.isCapital || first.key[0] !== letters[0] || first.asked) continue
    const named = words.slice(at, at + letters.length * 2).filter((word) => !is(word, 'of and for the'))
    const run = named.slice(0, first.isAcronym ? 1 : letters.length)
    if (run.slice(1).some(({ gap }) => !/^[ .]$/.test(gap)) || (isAcronym ? initialsOf : keysOf)(run) !== letters)
      continue
    // Two letters stand for too many things, and the name may go on.
    const [before, after] = [first.previous, run.at(-1)?.next]
    const isLed = first.gap === ' ' && before?.isCapital && before.isForeign
    const goesOn = isLed || (after?.gap === ' ' && (is(after, 'of') ? after.next : after)?.isCapital)
    const isSure = !goesOn && (letters.length > 2 || has([first, ...meant], 'united european'))
    const isWritten = first.isAcronym || run.length > 1
    yield { ...spanOf(run), kind: 'phrase', fit: 0, isTrue: true, caveat: isSure && isWritten ? undefined : LIKE }
  }
}

/** The places where a reply has some of the truth's words, or all of them in another way. */
export function traces(words: Word[], truth: Word[], question: Question): Mention[] {
  const meant = truth.filter(({ kind, key }) => kind !== 'grammar' && !/^[a-z]$/.test(key))
  const [forms, joined] = [meant.map(plain), keysOf(truth)]

  /** Words that stand close together, with those of the truth that they are like. */
  const runs: { first: number; last: number; found: Word[] }[] = []
  for (const [at, word] of words.entries()) {
    const isSplit = joined.startsWith(word.key) && word.key + word.next?.key === joined
    const form = plain(word)
    const alike = word.kind === 'grammar' ? undefined : meant[forms.findIndex((one) => isAlike(one, form))]
    const run = runs.at(-1)
    const isNear = run && at - run.last <= 4 && words[run.first]?.sentence === word.sentence
    if (isSplit || (meant.length > 1 && word.key === joined)) {
      runs.push({ first: at, last: isSplit ? at + 1 : at, found: meant })
    } else if (alike && run && isNear && !run.found.includes(alike)) {
      Object.assign(run, { last: at, found: [...run.found, alike] })
    } else if (alike) runs.push({ first: at, last: at, found: [alike] })
  }

  const isTelling = ({ first, last, found }: (typeof runs)[number]): boolean => {
    const own = found.filter(({ stem }) => !question.words.some((word) => word.stem === stem))
    if (own.length === 0) return words.length <= meant.length
    if (UNSPACED.test(joined)) return own.length * 2 > meant.length
    const { isCapital, kind, next, previous, gap } = words[first] as Word
    // "5.5 degrees" is no trace of "3.99 degrees".
    const hasFigure = (some: Word[]): boolean => some.some((word) => word.kind === 'number')
    if (hasFigure(meant) && !hasFigure(found) && hasFigure(words.slice(Math.max(0, first - 2), first + 3))) return false
    // Nor is "Richard II" of "Richard III".
    const [ours = 0, theirs = 0] = [truth.at(-1), words[last]?.next].map((word) => word && romanIn(word))
    if (ours > 0 && theirs > 0 && ours !== theirs) return false
    if (found.length > 1 || meant.length === 1 || is(found[0]?.next, 'or') || is(found[0]?.previous, 'or')) return true
    if (found[0] === meant[0] && found[0]?.next?.gap === ', ' && isCapital) return true
    if (meant.length > 3 || (meant.length > 2 && meant[0]?.isCapital && found[0] !== meant.at(-1))) return false
    if (!meant.every((word) => word.isCapital)) return kind !== 'neutral'
    // "Tom Berg" or "Ana Vik" is no trace of "Tom Vik", nor "the city" of "Cebu City".
    const isOtherName = found[0] === meant[0] && next?.isCapital && next.gap === ' ' && next.key[0] !== meant[1]?.key[0]
    const isRelative = gap === ' ' && previous?.isCapital && previous.isForeign && !is(previous, TITLES)
    return isCapital
      ? !isOtherName && !(isRelative && !forms.some(([one]) => one === previous.key[0]))
      : words.length < 6
  }

  // Where two people share the surname, it does not say which is meant.
  const asksWho = truth.length > 1 && has(question.words, 'who actor actress player author singer president')
  const surnames = asksWho ? words.filter(({ key }) => key === truth.at(-1)?.key) : []
  const persons = surnames.every((one) => isSamePerson(one, truth, question.words)) ? surnames : []
  const telling = runs.filter(isTelling).sort((a, b) => b.found.length - a.found.length)
  const found = telling.slice(0, MOST_TRACES).map(({ first, last }): Mention => {
    const [said, end] = [words.slice(first, last + 1), words[last] as Word]
    const isPerson = persons.includes(end) && !end.isOwner && !(end.next?.gap === ' ' && end.next.isCapital)
    const isSame = isPerson || isRespelling(said, truth, meant, question.words)
    return { ...spanOf(said), kind: 'phrase', fit: 0, isTrue: true, caveat: isSame ? undefined : LIKE }
  })
  return [...limited(abbreviations(words, truth, meant)).slice(0, MOST_TRACES), ...found]
}
