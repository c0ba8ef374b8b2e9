import type { Question } from '../question.ts'
import type { Mention } from '../readers/reader.ts'
import { limited } from '../spans.ts'
import type { Prose } from '../text/prose.ts'
import { is, keysOf, type Word } from '../text/words.ts'
import { type Measures, measuresOf } from './measures.ts'
import { type Setting, settingOf } from './setting.ts'
import { replyOf, type Signs, STATED, signsOf } from './signs.ts'
import { type Doubt, GUESSED, HEDGE, notAsked, refusalsIn, stancesOf } from './stance.ts'
import fitted from './weights.json' with { type: 'json' }

/** A mention, with how strongly the reply puts it forward as its answer. */
export interface Candidate extends Mention {
  doubt: Doubt | undefined
  /** It has a label, or a sentence of its own, that makes it an answer. */
  isStated: boolean
  /** And the reply has no other words than the question's, though perhaps with their names turned round. */
  isRestated: boolean
  isTurned: boolean
  clause: number | undefined
  /** The words of its clause, or of its sentence if that has no others, which a list of guesses repeats for each. */
  frame: string
  signs: Signs
  /** In twentieths of a log odds, against the reply's giving no answer at all. */
  score: number
  /** A function, since only the true value's are ever needed. */
  measures: () => Measures
}

/** What an outright claim starts with. */
const OUTRIGHT = 100
const LINKING = 'a an the it is are has'
const WEIGHTS = new Map<string, number>()
for (const [weight, signs] of Object.entries(fitted.signs)) for (const sign of signs) WEIGHTS.set(sign, Number(weight))

export type WeightOf = (sign: string) => number
export const weightOf: WeightOf = (sign) => WEIGHTS.get(sign) ?? 0

/** "Cobble invested in Northam", asked what Northam invested in Cobble. */
function swapsNames({ words }: Prose, { main }: Question): boolean {
  const names = [...new Set(main.slice(1).flatMap(({ isCapital, stem }) => (isCapital ? stem : [])))]
  const said = new Set(words.flatMap(({ stem, isOwner }) => (names.includes(stem) && !isOwner ? stem : [])))
  return `${[...said]}` !== `${names.filter((name) => said.has(name))}`
}

export function weigh(prose: Prose, mentions: Mention[], question: Question, weight: WeightOf): [Candidate[], boolean] {
  const all = mentions.map((_, index) => settingOf(prose, mentions, index, question))
  const search = prose.words.findLast((word) => is(word, '#search'))
  const refusals = limited(refusalsIn(prose.words, mentions)).filter(({ start }) => start > (search?.start ?? -1))
  const reply = replyOf(prose, all, question)
  /** A bare value, and a last one after "Answer:", are claims whatever the weights make of the rest. */
  const isOutright = (at: Setting): boolean => {
    if (at.before.length === 0 && at.own.length >= prose.words.length) return !at.isGuess
    const isLast = at === reply.fitting.at(-1) && at.coming.every((word) => word.asked || reply.tag(word) === 'UNIT')
    return at.isLabelled && isLast && !at.before.some(({ isForeign }) => isForeign)
  }
  const candidates = all.map((at, index): Candidate => {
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
    const score = [...signs.keys()].reduce((sum, sign) => sum + weight(sign), start)
    const isGiven = (word: Word): boolean => Boolean(word.asked) || question.keys.has(word.key) || is(word, LINKING)
    const isRestated = isStated && prose.words.every((word) => at.own.includes(word) || isGiven(word))
    const manner = { isStated, isRestated, isTurned: isRestated && swapsNames(prose, question) }
    const scored = { doubt, frame, clause: at.own[0]?.clause, signs, score, measures: () => measuresOf(at, reply) }
    return { ...(mentions[index] as Mention), ...manner, ...scored }
  })
  return [candidates, refusals.length > 0]
}
