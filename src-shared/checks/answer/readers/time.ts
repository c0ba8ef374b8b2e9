import type { Span } from '../../../text/span.ts'
import { pattern, textBefore } from '../patterns.ts'
import type { Question } from '../question.ts'
import { spansOf, withoutOverlaps } from '../spans.ts'
import { has } from '../text/words.ts'
import { amountOf, BELOW_100 } from '../values/number-words.ts'
import { keyOfText, shapeOf, TIME_OF_DAY } from '../values/shapes.ts'
import { type Likeness, type Mention, nearly, OTHER, type Reader, SAME } from './reader.ts'

/** "From 9 to 5 pm", with each end as a time of its own. */
interface Range extends Span {
  ends: [first: string, last: string]
  /** Neither end is surely a time. */
  isBare: boolean
  /** Whether the words before it say that something lasts that long, or that a time was changed. */
  sense: 'lasting' | 'change' | 'either' | null
}

const HAS_HALF = /^(?:0\d|1[3-9]|2\d):|[ap]\.?m\b|morning|noon|midday|evening|night/i
const HALF = / ?[ap]\.?m\.?$| (?:in the|this|at) [a-z]+$/i
const HOUR = pattern`(?<![\d:.])[12]?\d(?![\d:]|\.\d)|‹${BELOW_100}`
const JOINT = /^(?: ?[–-] ?| (?:to|until|till|through|and) )$/
const LASTS = pattern`
  (?:(?:(?:^|\. |‹(?:is|are|be|stays?) |'s |'re )(?:open|served|held|available)|‹(?:runs?|lasts?|hours(?: are)?:?))
  (?: daily| today| (?:on|every) [a-z]+)?,? (?:from |between )?|(?:^|‹(?:is|are) )from )$`
const CHANGED = pattern`‹(?:(?:mov|chang|push|shift|reschedul|delay|postpon|switch|extend|updat)[a-z]*|brought|went|gone)›`

const minutesOf = (time: string): number => Number(keyOfText(time))

function compare(said: string, value: string): Likeness {
  const [ours, theirs] = [keyOfText(said), keyOfText(value)]
  if (ours === theirs) return SAME
  const isOpen = Math.abs(Number(ours) - Number(theirs)) === 720 && ![said, value].every((one) => HAS_HALF.test(one))
  return isOpen ? nearly('may be in the other half of the day') : OTHER
}

function rangesIn(text: string, found = spansOf(TIME_OF_DAY.finds, text)): Range[] {
  const times = new Set(found)
  const all = withoutOverlaps([...times, ...spansOf(HOUR, text)])
  const timeAt = (span: Span, said = text.slice(span.start, span.end)): string =>
    times.has(span) ? said : `${amountOf(said)}:00`
  return all.slice(1).flatMap((to, index): Range[] => {
    const from = all[index] as Span
    const [before, joint] = [textBefore(text, from.start), text.slice(from.end, to.start)]
    const lead = /\b(?:from|between) $/i.exec(before)?.[0].toLowerCase() ?? ''
    if (!JOINT.test(joint) || (joint === ' and ') !== (lead === 'between ')) return []
    const [first, last] = [timeAt(from), timeAt(to)]
    // "8 to 11 pm" starts at 8 pm, but "9 to 5 pm" in the morning.
    const sameHalf = HAS_HALF.test(first) ? first : first + (HALF.exec(last)?.[0] ?? '')
    const ends: Range['ends'] = [minutesOf(sameHalf) < minutesOf(last) ? sameHalf : first, last]
    const sense = LASTS.test(before) ? 'lasting' : lead !== 'from ' ? null : CHANGED.test(before) ? 'change' : 'either'
    const isBare = !times.has(from) && !times.has(to)
    return [{ start: from.start - lead.length, end: to.end, ends, isBare, sense }]
  })
}

/** Which end of a range the question is about, if it names just one. */
function endAsked({ words }: Question): 0 | 1 | null {
  if (has(words, 'until till')) return 1
  const starts = has(words, 'open opens opening start starts begin begins')
  return starts === has(words, 'close closes closing end ends finish finishes') ? null : starts ? 0 : 1
}

/** Null when the range is not one claim, and each of its times stands for itself. */
function asOneTime({ ends, isBare, sense }: Range, value: string, asked: 0 | 1 | null): Likeness | null {
  if (asked === null || isBare || sense === null || sense === 'change') return null
  if (sense === 'lasting') return compare(ends[asked], value)
  return ends.some((end) => compare(end, value).isTrue) ? nearly('may be a range or a change') : OTHER
}

function asRange({ ends, isBare, sense }: Range, truth: Range): Likeness | null {
  const both = [compare(ends[0], truth.ends[0]), compare(ends[1], truth.ends[1])]
  if (sense === 'change' || both.includes(OTHER)) return isBare || sense === 'change' ? null : OTHER
  return isBare ? nearly('may not be a time') : (both.find(({ caveat }) => caveat) ?? SAME)
}

/** For a time of day, or a range of two. "Midnight" and "Seven Eleven" are as often names, so they are neither. */
export function timeReader(value: string, question: Question): Reader | null {
  if (value.length > 60 || !/\d|clock/i.test(value)) return null
  const range = rangesIn(value).find(({ start, end, isBare }) => start === 0 && end === value.length && !isBare)
  if (!range && shapeOf(value) !== TIME_OF_DAY) return null
  const asTime = (said: string): Likeness => {
    if (!range) return compare(said, value)
    return range.ends.some((end) => compare(said, end).isTrue) ? nearly('is only one end of the range') : OTHER
  }
  const mention = ({ start, end }: Span, likeness: Likeness | null): Mention[] =>
    likeness ? [{ start, end, kind: 'code', fit: 0, ...likeness }] : []
  const mentions: Reader['mentions'] = ({ text }) => {
    const [asked, found] = [endAsked(question), spansOf(TIME_OF_DAY.finds, text)]
    const ranges = rangesIn(text, found).flatMap((one) =>
      mention(one, range ? asRange(one, range) : asOneTime(one, value, asked)),
    )
    const times = found
      .filter(({ start }) => !/\b(?:since|after|before) $/i.test(textBefore(text, start)))
      .flatMap((one) => mention(one, asTime(text.slice(one.start, one.end))))
    return withoutOverlaps([...ranges, ...times])
  }
  return { noun: 'time', trace: TIME_OF_DAY.finds, mentions }
}
