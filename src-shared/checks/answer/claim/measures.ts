// What can be counted of how a reply sets out a value.
import type { Word } from '../text/words.ts'
import type { Setting } from './setting.ts'
import { REACH, type Reply, stemsIn } from './signs.ts'
import { SUBJECT } from './tags.ts'

/** Whole numbers, by name. One that is absent is 0. */
export type Measures = Map<string, number>

export const addTo = (all: Measures, name: string, more = 1): Measures => all.set(name, (all.get(name) ?? 0) + more)
const percent = (part: number, whole: number): number => Math.floor((100 * part) / Math.max(1, whole))
const pairsIn = (words: Word[]): string[] => words.slice(1).map(({ stem }, at) => `${words[at]?.stem} ${stem}`)

export function measuresOf(at: Setting, { tag, wanted, sentences, everywhere }: Reply): Measures {
  const { lead, before, after, clause, own, question, sentence: place = 0 } = at
  const [sentence, main] = [[...at.earlier, ...at.later], question.main.slice(-REACH)]
  const [said, order] = [new Set(pairsIn(sentence)), main.map(({ stem }) => stem)]
  const kept = pairsIn(main).filter((pair) => said.has(pair)).length
  const places = sentence.map(({ asked = [''] }) => order.indexOf(asked[0] ?? '')).filter((one) => one >= 0)
  const turns = places.filter((one, index) => one < (places[index - 1] ?? 0)).length
  const sizes = { place, sentences: sentences.size, text: everywhere.size, question: main.length, own: own.length }
  const measures: Measures = new Map(Object.entries({ ...sizes, kept, turns, keeps: percent(kept, main.length) }))
  for (const name of [`is ${at.kind}`, `is asked ${question.asks}`]) addTo(measures, name)

  const [next, previous] = [at.coming.slice(at.later.length), sentences.get(place - 1)?.slice(-REACH) ?? []]
  for (const [region, words] of Object.entries({ lead, before, after, core: at.core, sentence, next, previous })) {
    addTo(measures, `words ${region}`, words.length)
    for (const word of words.filter(({ kind, cue }) => cue || kind !== 'grammar')) {
      addTo(measures, `${tag(word)} ${region}`)
      addTo(measures, `any ${word.cue ? 'cue' : tag(word).split('-')[0]} ${region}`)
    }
  }
  const [near, inSentence] = [stemsIn([...clause, ...own]), stemsIn([...lead, ...sentence, ...own])]
  const reworded = new Set([...inSentence, ...sentence.map(({ alikeTo }) => alikeTo)])
  const telling = wanted.filter(({ role }) => role !== 'asking' && role !== 'grammar')
  const common = telling.filter(({ role }) => SUBJECT.includes(role))
  const groups = { ...Object.groupBy(wanted, ({ role }) => role), telling, common }
  for (const [role, those = []] of Object.entries(groups)) {
    addTo(measures, `wanted ${role}`, those.length)
    for (const [where, stems] of Object.entries({ near, inSentence, reworded, everywhere })) {
      const lacking = those.filter(({ word }) => !stems.has(word.stem)).length
      measures.set(`lacking ${role} ${where}`, lacking)
      measures.set(`share ${role} ${where}`, percent(lacking, those.length))
    }
  }
  return measures
}
