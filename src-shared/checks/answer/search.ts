import { fold } from './fold.ts'
import { type Question, readQuestion } from './question.ts'
import { typeOf } from './readers/index.ts'
import type { Terms } from './readers/reader.ts'
import { type AnswerTask, type AnswerType, isText } from './schema.ts'
import { CLASSES } from './text/vocabulary.ts'
import { has, is } from './text/words.ts'
import { EXACT, parseTolerance } from './tolerance.ts'
import { sameValue } from './true-value.ts'

/** What a reply is searched for. */
export interface Search extends Terms {
  type: AnswerType
  /** The true value, then its other spellings. */
  spellings: string[]
  /** The other choices that the task or its question offers. */
  others: string[]
}

const LETTERED = /(?<=^|\s)\(?([A-J])[).:] (.{1,200}?)[,;.?]?(?=\s\(?[B-J][).:] |\n|$)/g

const CALLING = /^(?:the )?(?:\p{Lu}\p{Ll}+ )?(?:\p{Ll}{4,} ){0,2}\p{Ll}+(?:er|or|ist|ss|ent) /u
const HONOURS = /,? (?:Jr\.?|[CKMO]BE|as \p{Lu}.*|\(.*\))$/u

/** What goes without saying: a person's calling, "project" after a name, the century of a season's second year. */
function plainly(spelling: string, { words }: Question): string {
  if (spelling.length > 100) return spelling
  const person = spelling.replace(CALLING, '').replace(HONOURS, '')
  if (has(words, 'who whom cast') && /^\p{Lu}\S*(?: \p{Lu}\S*){1,3}$/u.test(person)) return person
  const [, name, noun = ''] = /^(?:[Tt]he )?(\p{Lu}\S{3,}) (\p{Ll}+)$/u.exec(spelling) ?? []
  if (name && is({ key: noun }, CLASSES)) return name
  // UTF-8 that was read as Latin-1 has an Â before each fixed space.
  return spelling
    .replace(/Â(?=\s)/g, '')
    .replace(/\b(1\d|20)(\d\d[–-])(\d\d)(?![\d-])/, '$1$2$1$3')
    .replace(/^(?:the )?'?([2-9]0)'?s$/i, '19$1s')
    .replace(/^(?:usually|typically|(?:at )?about|approximately) (?=\d|in )/, '')
}

export function searchFor(task: AnswerTask, truth: string, accepted: string[]): Search {
  const [type, question] = [typeOf(task, truth), readQuestion(task.question)]
  // The text of a lettered option and its letter are as good as each other.
  const options = isText(type) ? [...question.text.matchAll(LETTERED)].map((option) => option.slice(1)) : []
  const own = options.find((option) => option.includes(truth) && (options.length > 1 || option[0] === truth))
  const [given, lettered] = [[truth, ...accepted, ...(own ?? [])], own ? options : []]
  const spellings = [...new Set([...given, ...(type === 'string' ? given.map((one) => plainly(one, question)) : [])])]
  const isInTruth = (option: string): boolean =>
    spellings.some((spelling) => fold(spelling).split(' ').includes(fold(option)))
  const offered =
    isText(type) && question.options.some(isInTruth) ? question.options.filter((option) => !isInTruth(option)) : []
  const choices = [...(task.choices ?? offered), ...lettered.flat()]
  const others = choices.filter((choice) => !spellings.some((spelling) => sameValue(task, choice, spelling)))
  const tolerance = (isText(type) ? null : parseTolerance(task.tolerance)) ?? EXACT
  return { type, spellings, others, question, tolerance }
}
