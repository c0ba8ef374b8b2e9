// What can be seen of whether a reply gives a value as its answer. Each sign is a name, which has a fitted weight.
import type { Span } from '../../../text/span.ts'
import { ASKING, type Question } from '../question.ts'
import { limited, overlaps } from '../spans.ts'
import type { Prose } from '../text/prose.ts'
import { ARTICLES, CONJUNCTIONS, PREPOSITIONS } from '../text/vocabulary.ts'
import { covered, has, is, isVerb, type Word } from '../text/words.ts'
import type { Setting } from './setting.ts'
import { EDGE, markOf, roleOf, tagOf } from './tags.ts'

/** The signs that hold of a mention, each with the word that shows it. */
export type Signs = Map<string, Word | undefined>
type Add = (sign: string, word?: Word) => void
type Wanted = { word: Word; role: string }
type Reply = ReturnType<typeof replyOf>

/** A sentence with nothing new in it puts the mention forward, and perhaps in the question's own words. */
export const [STATED, RESTATED] = ['stated', 'restated']

/** In words. A long question asks at its end, and a far part of a reply says little of a value. */
const REACH = 30
/** One of these in the place of another turns the question round. */
const TURNING = 'to from by with without against until before after over under up down in out off this his her'
const TELLING = `${ASKING} ${PREPOSITIONS} ${TURNING}`
/** The roles of the question's words that an answer need not repeat. */
const NEEDLESS = ['asking', 'kind', 'unit', 'plain', 'grammar']
/** These add nothing to a sentence. */
const IDLE = `${ARTICLES} is are was were it its has have there on in at of your our they he she that currently
  approximately exactly total lists reports listed shown`
const AMISS = /^(?:swapped \d true (?!false)|apart near|turned|placed \w+ (?!kind|asking)\w+ true|lost )/

const stemsIn = (words: Word[]): Set<string> => new Set(words.flatMap(({ asked, stem }) => asked ?? stem))
const isSame = (ours?: Word, theirs?: Word): theirs is Word => theirs !== undefined && ours?.stem === theirs.stem
const newIn = (words: Word[], count: number): Word | undefined => words.slice(0, count).find((one) => one.isForeign)

/** What is the same for all of a reply's mentions. */
export function replyOf({ words, bold, code }: Prose, all: Setting[], question: Question) {
  const values = new Set(all.flatMap(({ isGuess, own }) => (isGuess ? [] : own)))
  const tags = new Map(words.map((word) => [word, values.has(word) ? 'VALUE' : tagOf(word, question)]))
  const emphasised = limited([...bold, ...code])
  const isEmphasised = (at: Span): boolean => emphasised.some((span) => overlaps(span, at))
  const telling = question.main.filter((word) => word.kind !== 'grammar' || is(word, TELLING))
  return {
    all,
    tag: (word?: Word): string => (word && tags.get(word)) ?? EDGE,
    wanted: telling.slice(-REACH).map((word): Wanted => ({ word, role: roleOf(word, question) })),
    everywhere: stemsIn(words),
    sentences: Map.groupBy(words, ({ sentence }) => sentence),
    isPassedOver: all.some(isEmphasised) ? (at: Span) => !isEmphasised(at) : () => false,
    fitting: all.filter(({ fit, isGuess }) => fit >= 0 && !isGuess),
    bestFit: Math.max(-1, ...all.map(({ fit }) => fit)),
    closest: Math.max(0, ...all.map(({ clause }) => covered(clause).size)),
  }
}

/** How the mention stands among the others, and the sorts of word on either side of it. */
function ofPlace(at: Setting, { tag, isPassedOver, fitting, bestFit, closest }: Reply, add: Add): void {
  const { earlier, later, own, line, question } = at
  const passed = earlier.slice(-3).reverse()
  const opening = markOf(at.text.slice(own[0]?.previous?.end ?? 0, at.start))
  const left = [opening, ...passed.flatMap((word) => [tag(word), markOf(word.gap)]), EDGE].filter(Boolean)
  const right = [...later.slice(0, 3).flatMap((word) => [markOf(word.gap), tag(word)]), EDGE].filter(Boolean)
  for (const count of [1, 2, 3]) {
    add(`left ${left.slice(0, count).join(' ')}`, newIn(passed, count))
    add(`right ${right.slice(0, count).join(' ')}`, newIn(later, count))
  }
  add(`asks ${question.asks} ${left[0]} _`)
  add(`asks ${question.asks} _ ${right[0]}`, later[0])
  add(`opens ${earlier[0] ? tag(earlier[0]) : '_'}`)
  add(`first ${at === fitting[0]} last ${at === fitting.at(-1)}`)
  add(`fit ${at.fit} of ${bestFit}`)
  add(`behind ${Math.min(closest - covered(at.clause).size, 3)}`)
  if (isPassedOver(at)) add('unemphasised')
  if (at.caveat) add(`caveat ${at.caveat}`)
  if (at.isLabelled) add('labelled')
  if (line.lastIndexOf('(') > Math.max(0, line.lastIndexOf(')'))) add('bracketed')
}

/** A word that the sentence adds, and whether it stands where the question has a word that the sentence lacks. */
function ofAdded(word: Word, at: Setting, missing: Wanted[], { tag }: Reply, add: Add): void {
  const { previous, next, kind, stem, cue } = word
  const [isNear, sort] = [at.clause.includes(word), tag(word)]
  const where = isNear ? 'near' : word.start < at.start ? 'earlier' : 'later'
  const beside = (other?: Word, gap?: string): string =>
    markOf(gap) || (other && at.own.includes(other) ? '_' : tag(other))
  if (kind !== 'number') add(`${where} ${cue ?? stem}`, word)
  if (kind !== 'number' && (cue || kind !== 'grammar')) add(`word ${stem}`, word)
  if (word.apartFrom) add(`apart ${where} ${missing.some((one) => one.word.stem === word.apartFrom)}`, word)
  if (isNear && kind !== 'grammar') {
    add(`added ${beside(previous, word.gap)} <${sort}>`, word)
    add(`added <${sort}> ${beside(next, next?.gap)}`, word)
    add(`added <${sort}> ${at.lead.includes(word) ? 'lead' : word.start < at.start} ${missing.length > 0}`, word)
  }
  const likeness = (ours?: Word, theirs?: Word): number => (isSame(ours, theirs) ? 2 - +(theirs.kind === 'grammar') : 0)
  for (const { word: theirs, role } of missing) {
    const [fit, isSmall] = [likeness(previous, theirs.previous) + likeness(next, theirs.next), role === 'grammar']
    if (isNear && kind !== 'grammar' && !isSmall && role !== 'name') add(`pair ${theirs.stem} ${stem}`, word)
    if (fit < 2 || (kind === 'grammar') !== isSmall) continue
    add(`swapped ${isSmall ? theirs.key : role} ${sort} ${isNear}`, word)
    add(`swapped ${fit} ${isNear} ${isSmall ? is(word, TURNING) && is(theirs, TURNING) : sort.split('-')[0]}`, word)
  }
}

/** Where each of the question's words is, whether it was dropped before its noun, and whether the mention took its place. */
function ofWanted(at: Setting, said: Set<string>, fresh: Word | undefined, reply: Reply, add: Add): void {
  const { clause, own, question } = at
  const [near, reworded] = [stemsIn([...clause, ...own]), new Set(clause.map(({ alikeTo }) => alikeTo))]
  const places = Object.entries({ near, sentence: said, reworded, elsewhere: reply.everywhere })
  const back = (word?: Word): Word | undefined => (is(word?.previous, ARTICLES) ? word?.previous : word)?.previous
  const steps = Object.entries({ after: back, before: (word?: Word) => word?.next })
  for (const { word, role } of reply.wanted.filter((one) => one.role !== 'grammar')) {
    const where = places.find(([, stems]) => stems.has(word.stem))?.[0] ?? 'nowhere'
    add(`has ${role} ${where} ${fresh !== undefined}`, fresh)
    const head = where === 'nowhere' && word.next?.kind !== 'grammar' && clause.find((one) => isSame(one, word.next))
    if (head && !isVerb(head) && role !== 'asking')
      add(`lost ${role} ${head.previous?.kind === 'grammar' ? 'bare' : reply.tag(head.previous)}`, head)
    for (const [side, step] of steps) {
      const [ours, theirs] = [step(side === 'after' ? own[0] : own.at(-1)), step(word)]
      if (!ours || !isSame(ours, theirs) || !clause.includes(ours)) continue
      if (theirs.kind === 'grammar' && !isSame(step(ours), step(theirs))) continue
      add(`placed ${side} ${role} ${said.has(word.stem)} ${tagOf(theirs, question).replace(/^[A-Z]+/, '')}`, ours)
    }
  }
}

/** What the reply goes on to say, and what it said just before. */
function ofRest({ own, sentence = 0, index }: Setting, state: string, { all, tag, sentences }: Reply, add: Add): void {
  const isRival = (one: Setting): boolean =>
    one.fit >= 0 && one.own[0]?.key !== own[0]?.key && (!one.isGuess || tag(one.own[0]) === 'NEW-NAME')
  const rival = all.slice(index + 1, index + REACH).find(isRival)
  if (rival) add(`rival ${Math.min((rival.sentence ?? 0) - sentence, 2)} ${state}`)
  if (rival) add(`rival ${rival.sentence === sentence} ${tag(rival.own[0]?.previous)} ${rival.after.length === 0}`)
  add(`sentence ${sentence > 0} ${sentences.has(sentence + 1)} ${state}`)
  for (const [side, step] of Object.entries({ next: 1, previous: -1 })) {
    const words = sentences.get(sentence + step)?.slice(0, REACH) ?? []
    for (const word of words) {
      const isTelling = word.isForeign || (word.kind === 'neutral' && !word.asked) || is(word, CONJUNCTIONS)
      if (word.cue || isTelling) add(`${side} ${word.cue ?? word.stem}`)
    }
    if (words[0]) add(`${side} opens ${tag(words[0])} ${words.some((word) => tag(word) === 'VALUE')}`)
  }
}

export function signsOf(at: Setting, reply: Reply): Signs {
  const [{ question, clause, own }, { tag }] = [at, reply]
  const signs: Signs = new Map()
  const add: Add = (sign, word) => signs.set(sign, word)
  // Some signs mean more beside a name than beside a price.
  const form = at.units?.some(Boolean) ? 'measure' : at.kind
  const addTwice: Add = (sign, word) => signs.set(sign, word).set(`${form}: ${sign}`, word)

  const sentence = [...new Set([...at.lead, ...at.earlier, ...at.later])]
  const said = stemsIn([...sentence, ...own])
  const added = sentence.filter((word) => !word.asked && !question.keys.has(word.key) && tag(word) !== 'VALUE')
  const fresh = clause.filter((word) => word.isForeign && /^(?:NEW|APART)/.test(tag(word)))
  const missing = reply.wanted.filter(({ word }) => !said.has(word.stem))
  const reworded = new Set(clause.map(({ alikeTo }) => alikeTo))
  const lacking = missing.filter(({ word, role }) => !NEEDLESS.includes(role) && !reworded.has(word.stem))
  const state = `lacks ${Math.min(lacking.length, 2)} adds ${Math.min(fresh.length, 3)}`
  const isIdle = (word: Word): boolean => is(word, IDLE) || (at.kind === 'amount' && tag(word) === 'UNIT')
  const isPlain = added.every(isIdle)
  const shape = isPlain ? 'plain' : fresh.length > 0 ? 'fresh' : 'other'
  const lacksFocus = lacking.some(({ role }) => role === 'focus' || role === 'verb')
  const isPast = has(clause, 'was were had') || clause.some(({ key }) => key.endsWith('ed'))
  const isAlone = !sentence.some((word) => tag(word) === 'VALUE')
  if (at.isGuess) add(isAlone ? 'guess' : 'guess beside a value')

  addTwice(state, fresh[0])
  add(`${shape} ${reply.all.length === 1} ${lacksFocus} ${sentence.some((word) => word.asked && word.isCapital)}`)
  add(`length ${Math.min(sentence.length >> 2, 5)} ${shape}`)
  add(`shares ${Math.min(covered(sentence).size, 5)} ${fresh.length > 0}`, fresh[0])
  add(`past ${question.isPast} ${isPast} ${has(clause, 'is are has')}`)
  ofPlace(at, reply, addTwice)
  for (const word of added) ofAdded(word, at, missing, reply, add)
  ofWanted(at, said, fresh[0], reply, addTwice)
  ofRest(at, state, reply, add)
  const named = reply.wanted.filter(({ role }) => role === 'name')
  const names = named.flatMap(({ word }) => clause.find((one) => isSame(one, word)) ?? [])
  const isTurned = names.some((word, place) => word.start < (names[place - 1]?.start ?? 0))
  if (isTurned) add(`turned ${has(clause, 'by')}`, names[0])
  if (has(question.main, 'not') && !has(sentence, '#denial')) add('lost denial')
  if ([...signs.keys()].some((sign) => AMISS.test(sign))) return signs

  // A sum cannot say that nothing at all is amiss, so that has signs of its own.
  const news = `${Math.min(lacking.length, 3)} ${Math.min(fresh.length, 2)} ${added.some(({ cue }) => cue)}`
  const isRestated = covered(clause).size > 0 && !lacksFocus && lacking.every(({ role }) => role === 'name')
  const isClean = clause.every((word) => !added.includes(word) || isIdle(word) || is(word, 'which and'))
  const isBare = added.every((word) => word.kind === 'grammar' || word.alikeTo || is(word, '#guess') || isIdle(word))
  add(`sound ${news} ${Math.min(covered(sentence).size >> 1, 3)}`)
  if (isClean) add(`clean ${Math.min(covered(clause).size, 2)} ${reply.fitting.length === 1}`)
  if (isPlain && isAlone && isRestated) add(RESTATED)
  if (isBare && isAlone && (isRestated || covered(sentence).size === 0)) add(STATED)
  return signs
}
