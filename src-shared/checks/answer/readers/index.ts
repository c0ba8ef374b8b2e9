import { literally } from '../../../text/literally.ts'
import { textAfter, textBefore } from '../patterns.ts'
import { type AnswerTask, type AnswerType, isText } from '../schema.ts'
import { spansOf } from '../spans.ts'
import { clean } from '../text/clean.ts'
import { has } from '../text/words.ts'
import { keyOfText, shapeOf } from '../values/shapes.ts'
import { measureAfter } from '../values/units.ts'
import { amountReader } from './amount.ts'
import { dateReader, yearReader } from './date.ts'
import { phraseReader } from './phrase.ts'
import { type Mention, OTHER, type Reader, SAME, type Terms } from './reader.ts'
import { timeReader } from './time.ts'
import { yesOrNo } from './yes-or-no.ts'

/** No number or date is written with more characters than this. */
const LONGEST_VALUE = 1000

const WHOLE = String.raw`(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)`
const AMOUNT = String.raw`${WHOLE}(?:\.\d+)?(?: (?:thousand|million|billion|trillion)|[kKMB]|bn)?`
const MONEY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY)`
const ASKS_VERSION = /\b(?:versions?|release|tag)\b/i
const FIGURE = new RegExp(`^-?${AMOUNT}$`)
/** "48 Hours" is a title. */
const UNIT = String.raw`( ?(?!\p{Lu}\p{Ll}{2})°?\p{L}+)`
const MEASURE = new RegExp(String.raw`^(?:([\d.,]+)|((?:\d+ )?[1-7]/[2-8]))${UNIT}(?: \d{1,3}${UNIT})?$`, 'u')

/** What a true value plainly is. `007` and `2.10` are none of these. */
const PLAIN: [AnswerType, RegExp][] = [
  ['number', new RegExp(`^-?${WHOLE}$`)],
  ['currency', new RegExp(`^-?(?:${MONEY} ?-?${AMOUNT}|${AMOUNT} ?${MONEY})$`, 'u')],
  ['percentage', new RegExp(String.raw`^[-+]?${WHOLE}(?:\.\d+)? ?%$`)],
  ['date', /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-][\d:]{2,5})?)?$/],
]

/** The type that a true value is graded as. A decimal may be a version, unless the task gives it a tolerance. */
export function typeOf(task: Partial<AnswerTask>, truth: string): AnswerType {
  const isMeasured = FIGURE.test(truth) && /[1-9]/.test(task.tolerance ?? '') && !ASKS_VERSION.test(task.question ?? '')
  const plain = PLAIN.find(([, form]) => form.test(truth.trim()))?.[0]
  return task.answer_type ?? plain ?? (isMeasured ? 'number' : 'string')
}

function typedReader(type: AnswerType, value: string, terms: Terms): Reader | null {
  if (value.length > LONGEST_VALUE || isText(type)) return null
  const text = /^\d+$/.test(value) ? value : clean(value).text.replace(/\s+/g, ' ').trim()
  if (type === 'date') return dateReader(text, terms)
  return (type === 'number' ? yearReader(text, terms) : null) ?? amountReader(type, text, terms)
}

/** For strings with a form of their own, such as versions and licences: every other one in the text is a rival. */
function codeReader(value: string, { question }: Terms): Reader | null {
  const [shape, key] = [shapeOf(value), keyOfText(value)]
  if (shape?.noun === 'time') return null
  const keys = has(question.words, 'minimum min oldest lowest') ? [key, `>=${key}`] : [key]
  const mentions: Reader['mentions'] = ({ text }) =>
    spansOf(shape?.finds ?? /^$/, text).flatMap(({ start, end }): Mention[] => {
      const isMeasure = /^ ?(?:[kmg]i?b|million|stars|out of)\b/i.test(textAfter(text, end))
      const isLandmark = /\b(?:since|after|before)(?: version)? $/i.test(textBefore(text, start))
      const likeness = keys.includes(keyOfText(text.slice(start, end))) ? SAME : OTHER
      return isMeasure || isLandmark ? [] : [{ start, end, kind: 'code', fit: 0, ...likeness }]
    })
  const trace = new RegExp(literally(/[\d.]{3,}|\p{L}{2,}/u.exec(value)?.[0] ?? ''), 'i')
  if (shape?.noun !== 'yes or no') return shape ? { noun: shape.noun, trace, mentions } : null
  return { noun: shape.noun, trace, mentions: (prose) => yesOrNo(mentions(prose), prose, question, key === 'yes') }
}

/** Text that is a figure or a date has rivals of that form, and is never matched by a part of one. */
function figureReader(value: string, terms: Terms): Reader | null {
  const bare = value.trim().replace(/^(?:in|on|around|about|circa|c\.) (?=.*\d)|^#(?=[1-9]\d{0,4}$)/i, '')
  if (/^(?:\d{1,2} )?\p{L}{3,9},? (?:\d{1,2}, ?)?\d{4}$/u.test(bare)) return typedReader('date', bare, terms)
  const [, figure = '', fraction, ...units] = MEASURE.exec(bare) ?? []
  const isMeasure = (fraction || FIGURE.test(figure)) && units.every((unit) => unit === undefined || measureAfter(unit))
  if (isMeasure) return typedReader('number', bare, terms)
  const version = codeReader(bare, terms)
  if (version && ASKS_VERSION.test(terms.question.text)) return version
  const type = FIGURE.test(bare) ? 'number' : typeOf({}, bare)
  const reader = typedReader(type, bare, { ...terms, isLiteral: !/illion$/.test(bare) })
  if (!reader || !version) return reader
  // A decimal may be a version all the same.
  const versions: Reader['mentions'] = (prose) =>
    version.mentions(prose).filter(({ start }) => prose.text[start] === 'v')
  return { ...reader, mentions: (prose) => [...reader.mentions(prose), ...versions(prose)] }
}

/** Null when the value is not one of the type. */
export function readerOf(type: AnswerType, value: string, terms: Terms): Reader | null {
  if (!isText(type) || value.trim() === '') return typedReader(type, value, terms)
  const formed = figureReader(value, terms) ?? codeReader(value, terms) ?? timeReader(value.trim(), terms.question)
  return formed ?? phraseReader(value, terms.question, type === 'enum')
}
