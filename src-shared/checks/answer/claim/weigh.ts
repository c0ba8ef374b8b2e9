import type { Question } from '../question.ts'
import type { Mention } from '../readers/reader.ts'
import { limited } from '../spans.ts'
import type { Prose } from '../text/prose.ts'
import { is, keysOf } from '../text/words.ts'
import { type Setting, settingOf } from './setting.ts'
import { RESTATED, replyOf, type Signs, STATED, signsOf } from './signs.ts'
import { type Doubt, GUESSED, HEDGE, notAsked, refusalsIn, stancesOf } from './stance.ts'
import fitted from './weights.json' with { type: 'json' }

/** A mention, with how strongly the reply puts it forward as its answer. */
export interface Candidate extends Mention {
  doubt: Doubt | undefined
  /** It has a label, or a sentence of its own, that makes it an answer. */
  isStated: boolean
  clause: number | undefined
  /** The words of its clause, or of its sentence if that has no others, which a list of guesses repeats for each. */
  frame: string
  signs: Signs
  /** In twentieths of a log odds, against the reply's giving no answer at all. */
  score: number
}

/** What an outright claim starts with, the least for one in the question's words, and the most that padding can add. */
const [OUTRIGHT, IN_ITS_WORDS, PADDING] = [100, 40, 50]
const ONE_WORD = /^(?:word|near|earlier|later|next|previous|pair) /
const WEIGHTS = new Map<string, number>()
for (const [weight, signs] of Object.entries(fitted.signs)) for (const sign of signs) WEIGHTS.set(sign, Number(weight))

export const weightOf = (sign: string): number => WEIGHTS.get(sign) ?? 0

function scoreOf(signs: Signs, start: number): number {
  let [sum, ofWords] = [start, 0]
  for (const sign of signs.keys()) {
    if (ONE_WORD.test(sign)) ofWords += weightOf(sign)
    else sum += weightOf(sign)
  }
  sum += Math.min(ofWords, PADDING)
  return signs.has(RESTATED) && sum >= 0 ? Math.max(sum, IN_ITS_WORDS) : sum
}

export function weigh(prose: Prose, mentions: Mention[], question: Question): [Candidate[], refuses: boolean] {
  const all = mentions.map((_, index) => settingOf(prose, mentions, index, question))
  const search = prose.words.findLast((word) => is(word, '#search'))
  const refusals = limited(refusalsIn(prose.words, mentions)).filter(({ start }) => start > (search?.start ?? -1))
  const reply = replyOf(prose, all, question)
  // To a bare "How many?", anything may be counted.
  const spare = question.counts && question.asked.length === 0 ? 1 : 0
  /** A bare value, and a last one after "Answer:", are claims whatever the weights make of the rest. */
  const isOutright = (at: Setting): boolean => {
    if (at.before.length === 0 && at.own.length + spare >= prose.words.length) return !at.isGuess
    const isLast = at === reply.fitting.at(-1) && at.coming.every((word) => word.asked || reply.tag(word) === 'UNIT')
    return at.isLabelled && isLast && !at.before.some(({ isForeign }) => isForeign)
  }
  const candidates = all.map((at): Candidate => {
    const [doubts, start] = [[...stancesOf(at, refusals, search)], isOutright(at) ? OUTRIGHT : 0]
    const signs: Signs = start > 0 && all.length === 1 && doubts.length === 0 ? new Map() : signsOf(at, reply)
    for (const { why, isCertain } of doubts) signs.set(`doubt ${why.replace(/".*"/, '_')} ${isCertain}`, undefined)
    if (refusals.length > 0) signs.set(`refusal ${refusals.some(({ withholds }) => withholds)}`, undefined)
    const swapped = signs.get('swapped 2 true APART') ?? signs.get('swapped 3 true APART')
    if (swapped) doubts.push({ why: notAsked(prose.text, swapped), isCertain: true })
    const doubt = doubts.find(({ isCertain }) => isCertain) ?? doubts[0]
    // "Anything else?" and a heading answer nothing, and a question that asks for several things has several answers.
    const isPut = (signs.has(STATED) || at.isLabelled) && !question.isPlural && !/^(?:[?!:]| ?\|)/.test(at.rest)
    const isStated = isPut && doubts.every(({ why }) => why === HEDGE || why === GUESSED)
    const sides = keysOf(/:|^\|/.test(at.line) ? at.clause : [...at.before, ...at.after])
    const frame = sides || keysOf([...at.lead, ...at.earlier, ...at.later])
    const scored = { doubt, isStated, frame, clause: at.own[0]?.clause, signs, score: scoreOf(signs, start) }
    return { ...(mentions[at.index] as Mention), ...scored }
  })
  // A doubt does not rule out the value that all else speaks for: "Nothing outruns a cheetah". A bare hedge does.
  const top = Math.max(0, ...candidates.map(({ score }) => score))
  const isBare = !prose.words.some(({ isForeign }) => isForeign)
  for (const { isTrue, doubt, score } of candidates) {
    if (isTrue && doubt && score === top && !(isBare && doubt.why === HEDGE)) doubt.isCertain = false
  }
  return [candidates, refusals.length > 0]
}
