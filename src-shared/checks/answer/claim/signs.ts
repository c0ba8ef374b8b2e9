// What can be seen of whether a reply gives a value as its answer. Each sign is a name, which has a fitted weight.
import type { Span } from '../../../text/span.ts'
import { ASKING, type Question } from '../question.ts'
import { limited, overlaps } from '../spans.ts'
import type { Prose } from '../text/prose.ts'
import { ARTICLES, CONJUNCTIONS, PREPOSITIONS } from '../text/vocabulary.ts'
import { covered, has, is, type Word } from '../text/words.ts'
import type { Setting } from './setting.ts'
import { EDGE, markOf, roleOf, SUBJECT, tagOf } from './tags.ts'

/** The signs that hold of a mention, each with the word that shows it. */
export type Signs = Map<string, Word | undefined>
type Add = (sign: string, word?: Word) => void
type Wanted = { word: Word; role: string }
export type Reply = ReturnType<typeof replyOf>

/** A sentence with nothing new in it puts the mention forward. */
export const STATED = 'stated'

/** In words. A long question asks at its end, and a far part of a reply says little of a value. */
export const REACH = 30
/** One of these in the place of another turns the question round. */
const TURNING = 'to from by with without against until before after over under up down in out off this his her'
const TELLING = `${ASKING} ${PREPOSITIONS} ${TURNING}`
/** These add nothing to a sentence. */
const IDLE = '#guess currently approximately exactly total lists reports listed shown'

export const stemsIn = (words: Word[]): Set<string> => new Set(words.flatMap(({ asked, stem }) => asked ?? stem))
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
  add(`opens ${earlier[0] ? tag(earlier[0]) : '_'} ${at.sentence === 0}`)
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
  const named = (other?: Word): string => {
    if (!other || other.sentence !== word.sentence || at.own.includes(other)) return beside(other)
    return other.asked || /NAME|VALUE|NUMBER/.test(tag(other)) ? tag(other) : other.stem
  }
  const own = [`${where} ${cue ?? stem}`, ...(at.core.includes(word) ? [`inside ${cue ?? stem}`] : [])]
  if (cue || kind !== 'grammar') own.push(`word ${stem}`)
  if (isNear) own.push(`answers ${at.question.asks} ${at.kind} ${stem}`)
  if (isNear) own.push(`phrase ${named(previous)} ${stem}`, `phrase ${stem} ${named(next)}`)
  for (const sign of kind === 'number' ? [] : own) add(sign, word)
  if (word.apartFrom) add(`apart ${where} ${missing.some((one) => one.word.stem === word.apartFrom)}`, word)
  if (isNear && kind !== 'grammar') {
    add(`added ${beside(previous, word.gap)} <${sort}>`, word)
    add(`added <${sort}> ${beside(next, next?.gap)}`, word)
    add(`added <${sort}> ${at.lead.includes(word) ? 'lead' : word.start < at.start} ${missing.length > 0}`, word)
  }
  const likeness = (ours?: Word, theirs?: Word): number => (isSame(ours, theirs) ? 2 - +(theirs.kind === 'grammar') : 0)
  for (const { word: theirs, role } of missing) {
    const [fit, isSmall] = [likeness(previous, theirs.previous) + likeness(next, theirs.next), role === 'grammar']
    if (isNear && kind !== 'grammar' && !isSmall && role !== 'name') add(`pair ${[theirs.stem, stem].sort()}`, word)
    if (fit < 2 || (kind === 'grammar') !== isSmall) continue
    add(`swapped ${isSmall ? theirs.key : role} ${sort} ${isNear}`, word)
    add(`swapped ${fit} ${isNear} ${isSmall ? is(word, TURNING) && is(theirs, TURNING) : sort.split('-')[0]}`, word)
  }
}

/** Which of the question's words the sentence lacks, and whether the mention stands where the question has one. */
function ofWanted({ clause, own, question }: Setting, missing: Wanted[], { wanted, tag }: Reply, add: Add): void {
  const fresh = clause.find((word) => word.isForeign && /^(?:NEW|APART)/.test(tag(word)))
  const back = (word?: Word): Word | undefined => (is(word?.previous, ARTICLES) ? word?.previous : word)?.previous
  const steps = Object.entries({ after: back, before: (word?: Word) => word?.next })
  for (const one of wanted.filter(({ role }) => role !== 'grammar')) {
    const [{ word, role }, isSaid] = [one, !missing.includes(one)]
    add(`has ${role} ${isSaid} ${!fresh}`, fresh)
    if (!isSaid && role !== 'name' && role !== 'number') add(`without ${word.stem} ${!fresh}`, fresh)
    for (const [side, step] of steps) {
      const [ours, theirs] = [step(side === 'after' ? own[0] : own.at(-1)), step(word)]
      if (!ours || !isSame(ours, theirs) || !clause.includes(ours)) continue
      if (theirs.kind === 'grammar' && !isSame(step(ours), step(theirs))) continue
      add(`placed ${side} ${role} ${isSaid} ${tagOf(theirs, question).replace(/^[A-Z]+/, '')}`, ours)
    }
  }
}

/** What the reply says around the core: in its own sentence, in the next, and in the one before. */
function ofRest({ sentence = 0, earlier, later, core }: Setting, isWhole: boolean, reply: Reply, add: Add): void {
  const { tag, sentences } = reply
  const [tail, second] = later.filter((word) => !core.includes(word))
  const head = earlier.findLast((word) => !core.includes(word) && !is(word, ARTICLES))
  const state = `${isWhole} ${core.some(({ isForeign }) => isForeign)}`
  add(`tail ${state} ${markOf(tail?.gap)} ${tag(tail)}`, tail)
  add(`tail ${markOf(tail?.gap)} ${tag(tail)} ${tag(second)}`, second)
  add(`head ${state} ${tag(head)} ${markOf(head?.next?.gap)}`, head)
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
  const missing = reply.wanted.filter(({ word }) => !said.has(word.stem))
  const isAlone = !sentence.some((word) => tag(word) === 'VALUE')
  if (at.isGuess) add(isAlone ? 'guess' : 'guess beside a value')
  const isPast = has(clause, 'was were had') || clause.some(({ key }) => key.endsWith('ed'))
  add(`past ${question.isPast} ${isPast} ${has(clause, 'is are has')}`)
  if (has(question.main, 'not') && !has(sentence, '#denial')) add('lost denial')
  ofPlace(at, reply, addTwice)
  for (const word of added) ofAdded(word, at, missing, reply, add)
  ofWanted(at, missing, reply, addTwice)
  ofRest(at, !missing.some(({ role }) => SUBJECT.includes(role)), reply, add)

  const isNeeded = ({ word, role }: Wanted): boolean =>
    SUBJECT.includes(role) && !clause.some(({ alikeTo }) => alikeTo === word.stem)
  const isIdle = (word: Word): boolean =>
    word.kind === 'grammar' || Boolean(word.alikeTo) || is(word, IDLE) || (at.kind === 'amount' && tag(word) === 'UNIT')
  const isRestated = covered(clause).size > 0 && !missing.some(isNeeded)
  const isTurned = [...signs.keys()].some((sign) => /^(?:swapped \d true true|placed \w+ name true)/.test(sign))
  if (added.every(isIdle) && isAlone && !isTurned && (isRestated || covered(sentence).size === 0)) add(STATED)
  return signs
}
