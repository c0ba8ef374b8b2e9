import { pattern, textAfter, textBefore } from '../patterns.ts'
import type { Question } from '../question.ts'
import type { Mention } from '../readers/reader.ts'
import type { Prose } from '../text/prose.ts'
import { ARTICLES } from '../text/vocabulary.ts'
import { has, is, type Word, wordAt } from '../text/words.ts'

/** A mention among the words around it. */
export type Setting = ReturnType<typeof settingOf>

/** Further than this many words from a value, nothing has a bearing on it. */
const REACH = 60
const LABEL = pattern`(?:‹(?:answer|bottom line|conclusion|antwort|réponse|respuesta|ответ)"?(?: ?[:=—–-]| (?:is|would be):?|\n)|
  答案[:是])\s*(?:(?:the|an?|about|approximately|option|it is) )?["(]?$`

/** A table's cell is introduced by its row's first cell and its column's header. */
function cellLabel({ text, words }: Prose, start: number): Word[] {
  const row = text.lastIndexOf('\n', start) + 1
  const above = text.slice(Math.max(0, row - 4000), row)
  const rule = above.lastIndexOf('\n|', above.lastIndexOf('--'))
  const column = text.slice(row, start).split('|').length - 1
  const cell = (line: number, index: number): Word[] => {
    const cells = textAfter(text, line, 1000).split('|')
    const from = line + cells.slice(0, index).join('|').length
    return words.slice(wordAt(words, from), wordAt(words, from + 1 + (cells[index]?.length ?? 0)))
  }
  const header = rule < 0 ? [] : cell(row - above.length + above.lastIndexOf('\n', rule - 1) + 1, column)
  return [...(column > 1 ? cell(row, 1) : []), ...header]
}

/** The clause before, looking past the earlier items of a list. */
function leadOf(passed: Word[], first: Word): Word[] {
  const earlier = passed.filter(({ start }) => start < first.start)
  let next = first
  for (const clause of [...Map.groupBy(earlier, (word) => word.clause).values()].reverse()) {
    const isHeading = next.gap.includes(':') || (/^[^.!?]*\n/.test(next.gap) && clause.length <= 4)
    if (clause[0]?.sentence !== next.sentence && !isHeading) return []
    const isItem = clause.every((word) => word.kind === 'number' || word.isCapital || is(word, 'and'))
    if (!isItem || /[:(—–|=-]/.test(next.gap) || (isHeading && clause[0]?.kind !== 'number')) return clause
    next = clause[0] as Word
  }
  return []
}

export function settingOf(prose: Prose, mentions: Mention[], index: number, question: Question) {
  const [{ text, words }, mention] = [prose, mentions[index] as Mention]
  const [first, last] = [wordAt(words, mention.start), wordAt(words, mention.end - 1)]
  const end = (words[last]?.start ?? mention.end) < mention.end ? last + 1 : last
  const own = words.slice(first, end)
  const [head, tail] = [own[0] ?? words[first - 1], own.at(-1) ?? words[first - 1]]
  const [passed, coming] = [words.slice(Math.max(0, first - REACH), first), words.slice(end, end + REACH)]
  const before = passed.filter(({ clause }) => clause === head?.clause)
  const after = coming.filter(({ clause }) => clause === tail?.clause)
  const line = textBefore(text, mention.start, 400)
  const isCell = line.startsWith('|')
  const standsAlone = before.every((word) => word.kind === 'neutral' || is(word, `${ARTICLES} and or about`))
  const isItem = has(before, 'and') || (before.length === 0 && head?.gap === ', ')
  const hasOwnNoun = isItem && after.length > (head?.kind === 'number' ? 0 : 2)
  const opening = standsAlone && !hasOwnNoun ? (before[0] ?? own[0]) : undefined
  /** What introduces a value that stands alone: a label, a heading, a table's row and column. */
  const lead = isCell ? cellLabel(prose, mention.start) : opening ? leadOf(passed, opening) : []
  const earlier = isCell ? before : passed.filter(({ sentence }) => sentence === head?.sentence)
  const later = isCell ? after : coming.filter(({ sentence }) => sentence === tail?.sentence)
  const [from, to] = [earlier.findIndex(({ asked }) => asked), later.findLastIndex(({ asked }) => asked)]
  /** The least stretch of its sentence that holds it and every word of the question there. */
  const core = [...(from < 0 ? [] : earlier.slice(from)), ...later.slice(0, to + 1)]
  /** `before` and `after` are the rest of its clause, and `earlier` and `later` the rest of its sentence. */
  const around = { before, after, earlier, later, core, lead, coming, clause: [...lead, ...before, ...after] }
  const place = { sentence: head?.sentence, previous: mentions[index - 1], next: mentions[index + 1] }
  const isLabelled = LABEL.test(text.slice(Math.max(0, mention.start - 60), mention.start))
  return { ...mention, ...place, ...around, text, question, own, line, isLabelled, rest: textAfter(text, mention.end) }
}
