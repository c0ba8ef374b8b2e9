import type { Question } from '../question.ts'
import type { Prose } from '../text/prose.ts'
import { ARTICLES } from '../text/vocabulary.ts'
import { has, is, singular, spanOf, type Word, wordAt } from '../text/words.ts'
import type { Mention } from './reader.ts'

const AUXILIARIES = 'is are was were do does did has have can will'

/** "Mars is not a planet" says no to "Is Mars a planet?". It takes the question's very words, in their order. */
function restatements({ text, words }: Prose, { main }: Question, isYes: boolean): Mention[] {
  const verb = is(main[0], 'do does') ? 'do does' : (main[0]?.key ?? '')
  const formOf = ({ key, stem }: Word): string => (verb === 'did' ? stem : singular(key))
  const gistOf = (some: Word[]): string => `${some.filter((one) => !is(one, `${ARTICLES} not ${verb}`)).map(formOf)}`
  return [...Map.groupBy(words, ({ clause }) => clause).values()].flatMap((clause): Mention[] => {
    const [span, hasVerb] = [spanOf(clause), is(main[0], 'do does did') || has(clause, `not ${verb}`)]
    const isRestated = hasVerb && !is(clause[0], verb) && text[span.end] !== '?' && gistOf(clause) === gistOf(main)
    return isRestated ? [{ ...span, kind: 'code', fit: 0, isTrue: has(clause, 'not') !== isYes }] : []
  })
}

/** A yes or a no that was `said` must agree with what follows it. Without one, the whole reply must restate the question. */
export function yesOrNo(said: Mention[], prose: Prose, question: Question, isYes: boolean): Mention[] {
  if (!is(question.main[0], AUXILIARIES) || has(question.main, '#denial or')) return said
  const [{ words }, restated] = [prose, restatements(prose, question, isYes)]
  if (said.length === 0) return words.at(-1)?.clause === words[0]?.clause ? restated : []
  // After a statement, "false" may take it back.
  const isRestatedWrongly = restated.some(({ isTrue, start }) => !isTrue || start < (said[0]?.start ?? 0))
  return said.map((one) => {
    const from = wordAt(words, one.end)
    const rest = words.slice(from, from + 40).filter(({ clause }) => clause === words[from]?.clause)
    const denies = rest.some((word) => word.apartFrom || is(word, '#denial #error out down only'))
    const isAtOdds = isRestatedWrongly || (isYes ? denies : !denies && rest.some(({ asked }) => asked))
    return one.isTrue && isAtOdds ? { ...one, caveat: 'may be at odds with the words beside it' } : one
  })
}
