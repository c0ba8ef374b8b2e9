// Turns a value that one attempt left into what any right attempt would leave.
import { findOfStep, type Step } from '../../../../src-shared/checks/browser/schema.ts'
import { canonicalJson, isRecord, type Json, type JsonObject } from '../../../../src-shared/json.ts'
import { asMatcher } from '../../../../src-shared/match/keys.ts'
import { withoutFreshParts } from '../../../../src-shared/text/fresh.ts'
import { literally } from '../../../../src-shared/text/literally.ts'
import { kindOf } from '../../../secrets/field-names.ts'
import { type Choices, expectedOfDate, marksOf } from './days.ts'

export interface Knowledge extends Choices {
  /** Texts that one field took in turn, as the items of a list. */
  listed?: readonly (readonly string[])[]
  /** Passwords and masked text. */
  hidden: readonly string[]
  /** The words of all that the app held before anything was done. An id among them was not just made up. */
  known: ReadonlySet<string>
  /** The marks of the dates that it held then. */
  oldDates?: ReadonlySet<string>
  /** Something was moved, so its place or the order of a list may be the point. */
  hasMoved: boolean
  /** The forms that were seen, by the names of their fields and of those that are boxes or take several choices. */
  forms?: readonly { fields: string[]; boxes: string[] }[]
}

interface Manner {
  /** It is a request's body, whose objects may have more fields without saying so. */
  isOpen?: boolean
  /** Order and place are what has changed. */
  isExact?: boolean
  /** A record may have no further field, since many apps write a flag or a tag only once it is set. */
  isClosed?: boolean
  /** It is a date that its record had before the job. */
  isOld?: boolean
}

const ANYTHING = { $present: true }
const OPTIONAL = { $one_of: [{ $present: true }, { $present: false }] }
export const UNSET = { $one_of: [{ $present: false }, false, null] }
const NEAR_PX = 30

const PASSING =
  /^(_?rev(ision)?|_?v(ersion)?|etag|nonce|_|ts|.*(csrf|xsrf|token|idempoten|timestamp|elapsed).*|(request|trace|session|client)_?id)$/i
/** What a field held before it was edited, which depends on the way. */
const OF_EARLIER = /^(prev|previous|old|original)[A-Z_]/
const MOVING = /^(up|down)$|\b(move|reorder)\b|[↑↓▲▼⬆⬇]/i
const OF_PLACE = /^(x|y|w|h|left|top|width|height)$/
const OF_RANK = /^(_?id|uid|uuid|key|order|index|position|rank|seq)$/i
/** What a record has from its start. Other bookkeeping may come only with an edit. */
const FROM_START = /^(_?id|uid|uuid|key|[xy])$|created/i

export const isFree = (expected: unknown): boolean => expected === ANYTHING || expected === OPTIONAL

/** Without the fields that may hold anything. */
export const firmText = (check: unknown): string =>
  canonicalJson(JSON.parse(JSON.stringify(check, (_, part) => (isFree(part) ? undefined : part)) ?? 'null'))

export const wordsIn = (value: unknown): string[] => JSON.stringify(value ?? '').split(/[^\p{L}\d_.-]+/u)

export function holdsEntered(value: unknown, { entered }: Knowledge): boolean {
  if (typeof value === 'object' && value !== null)
    return Object.values(value).some((inner) => holdsEntered(inner, { entered } as Knowledge))
  return entered.some((text) => (text.length < 4 ? String(value) === text : String(value).includes(text)))
}

export const isCredential = (key: string): boolean => Object.values(kindOf(key)).includes(true)

/** By the pointer, by a key such as Alt+ArrowUp, or by a button such as "Move up". */
export function isMove(step: Step): boolean {
  const { name, label, text } = findOfStep(step)?.find ?? {}
  if ('press' in step && /(Alt|Control|Meta)\+.*Arrow/.test(String(step.with ?? step.press))) return true
  return 'drag' in step || (('click' in step || 'press' in step) && MOVING.test(name ?? label ?? text ?? ''))
}

/** The words on what the steps click. */
export const pressedIn = (steps: readonly Step[]): string[] =>
  steps.flatMap((step) => {
    const { name, label, text } = ('fill' in step || 'hover' in step ? undefined : findOfStep(step)?.find) ?? {}
    return name ?? label ?? text ?? []
  })

/** Whether the app made it up, and will make up another next time. */
export function isMadeUp(text: string, { known }: Knowledge, isId = false): boolean {
  const isFresh = withoutFreshParts(text) !== text
  const isRandom = (/^[\w.-]{20,}$/.test(text) && /[a-z\d]{16}/i.test(text)) || (isId && /^[\w.-]{7,}$/.test(text))
  if (isFresh && /^[\d.]+$|:/.test(text) && !isId) return true
  return (isFresh || (isRandom && /\d.*[a-z].*\d|[a-z].*\d.*[a-z]|^\d{7,}$/i.test(text))) && !known.has(text)
}

/** For a list that is kept as one text, such as the tags "home urgent": its items may change places. */
function inAnyOrder(text: string, { listed = [], hasMoved }: Knowledge): Json | undefined {
  const whole = (item: string): string => `(?<![\\p{L}\\d])${item}(?![\\p{L}\\d])`
  for (const list of hasMoved ? [] : listed) {
    const items = list.map(literally).toSorted((a, b) => b.length - a.length)
    const pieces = text.split(new RegExp(whole(`(${items.join('|')})`), 'u'))
    const found = pieces.filter((_, index) => index % 2 === 1).map(literally)
    const between = pieces.filter((_, index) => index % 2 === 0).map(literally)
    const isList = !/[\p{L}\d]/u.test(between.slice(1, -1).join(''))
    if (found.length < 2 || new Set(found).size < found.length || !isList) continue
    const each = found.map((item) => `(?=.*(?<!\\w)${item}(?!\\w))`).join('')
    return { $matches: `^(?-i:${each}${between.join(`(?:${found.join('|')})`)})$` }
  }
  return undefined
}

function leafOf(value: Json, key: string, knowledge: Knowledge, { isOpen, isOld }: Manner): Json | undefined {
  const text = String(value)
  if (knowledge.hidden.some((secret) => (secret.length < 4 ? text === secret : text.includes(secret))))
    return { $not: '' }
  if (isCredential(key) || OF_EARLIER.test(key)) return undefined
  if (knowledge.entered.includes(text) || typeof value === 'boolean' || value === null) return value
  const date = expectedOfDate(value, key, knowledge, isOld)
  if (date) return date.expected
  if (PASSING.test(key)) return undefined
  // In a request, the id of something else says which one was chosen.
  if (isOpen && /[a-z](Ids?|_ids?)$/.test(key)) return value
  if (!isMadeUp(text, knowledge, /id$|^key$/i.test(key)) && text.length <= 2000)
    return (typeof value === 'string' && inAnyOrder(value, knowledge)) || value
  const part = knowledge.entered.find((one) => one.length >= 4 && text.includes(one))
  return part === undefined ? undefined : { $contains: part }
}

/** Some apps write a flag only once it is set. A record that lacks one which another has must not come to have it. */
function withUnsetFlags(items: Json[]): Json[] {
  const fieldsOf = (item: Json): JsonObject | undefined => (isRecord(item) ? (item.$has as JsonObject) : undefined)
  const flags = items.flatMap((item) => Object.entries(fieldsOf(item) ?? {}).filter(([, value]) => value === true))
  return items.map((item) => {
    const own = fieldsOf(item)
    const unset = flags.filter(([name]) => own && !Object.hasOwn(own, name))
    if (unset.length === 0) return item
    return {
      ...(item as JsonObject),
      $not: { $one_of: [...new Map(unset).keys()].map((name) => ({ $has: { [name]: true } })) },
    }
  })
}

/** An agent that takes another way may leave one record with what only others have: bookkeeping, or an unset flag. */
function withFieldsOfOthers(items: Json[]): Json[] {
  const isPlain = (item: Json): item is JsonObject => isRecord(item) && !asMatcher(item)
  const fields = items.filter(isPlain).flatMap((item) => Object.entries(item))
  const allowed = fields.flatMap(([name, one]) =>
    one === true ? [[name, UNSET]] : one === OPTIONAL ? [[name, one]] : [],
  )
  const all = [...new Map(allowed as [string, Json][])]
  return items.map((item) =>
    isPlain(item) ? { ...item, ...Object.fromEntries(all.filter(([name]) => !Object.hasOwn(item, name))) } : item,
  )
}

function listOf(list: Json[], key: string, knowledge: Knowledge, manner: Manner): Json {
  const own = withUnsetFlags(list.map((item) => loosened(item, key, knowledge, manner) ?? ANYTHING))
  const items = manner.isClosed ? withFieldsOfOthers(own) : own
  const isPlaced = list.some((item) => isRecord(item) && 'x' in item)
  const isOrdered =
    manner.isExact ||
    (knowledge.hasMoved && !isPlaced) ||
    list.some((item) => typeof item === 'number' || Array.isArray(item))
  if (items.length < 2 || isOrdered) return items
  return { $unordered: items.toSorted((a, b) => firmText(a).localeCompare(firmText(b), 'en')) }
}

/** Undefined where anything will do. */
function loosened(value: Json, key: string, knowledge: Knowledge, manner: Manner): Json | undefined {
  if (Array.isArray(value)) return listOf(value, key, knowledge, manner)
  if (!isRecord(value)) return leafOf(value, key, knowledge, manner)
  // A record that is known by what was typed gets its number by the order in which it was made.
  const isNamed = Object.values(value).some((one) => typeof one === 'string' && knowledge.entered.includes(one))
  const isUnnamable = (name: string): boolean => name.startsWith('$') || isMadeUp(name, knowledge, true)
  const members = Object.entries(value).flatMap(([name, inner]): [string, Json][] => {
    const isOwn = knowledge.entered.includes(String(inner))
    if (isUnnamable(name)) return []
    if (OF_PLACE.test(name) && typeof inner === 'number' && !isOwn)
      return manner.isExact ? [[name, { $about: inner, $within: NEAR_PX }]] : []
    const isCounted =
      isNamed &&
      !isOwn &&
      OF_RANK.test(name) &&
      !manner.isExact &&
      !manner.isOpen &&
      !knowledge.known.has(String(inner))
    const isRanked =
      isNamed && typeof inner === 'number' && OF_RANK.test(name) && !/id$/i.test(name) && !knowledge.hasMoved
    const isOld = typeof inner !== 'object' && marksOf(value, name).some((mark) => knowledge.oldDates?.has(mark))
    const kept = isCounted || isRanked ? undefined : loosened(inner, name, knowledge, { ...manner, isOld })
    return kept === undefined ? [] : [[name, kept]]
  })
  if (members.length === 0 && Object.keys(value).length > 0) return undefined
  const [firm, names] = [Object.fromEntries(members), Object.keys(value)]
  if (manner.isOpen || members.length === 0) return firm
  if (!manner.isClosed || names.some(isUnnamable)) return { $has: firm }
  const free = names.filter((name) => !Object.hasOwn(firm, name))
  return { ...firm, ...Object.fromEntries(free.map((name) => [name, FROM_START.test(name) ? ANYTHING : OPTIONAL])) }
}

/** Without ids, times and tokens that differ from one attempt to the next, and in any order. Undefined if that is all. */
export const steady = (value: Json, knowledge: Knowledge, manner: Manner = {}): Json | undefined =>
  loosened(value, '', knowledge, manner)

/** What to expect of `after`, if it differs from `before` in more than that. `key` is the name that it is kept under. */
export function steadyChange(before: Json | undefined, after: Json, knowledge: Knowledge, key = ''): Json | undefined {
  for (const manner of [{}, { isExact: true }]) {
    const [was, is] = [before, after].map((one) => (one === undefined ? one : loosened(one, key, knowledge, manner)))
    if (canonicalJson(was) !== canonicalJson(is)) return loosened(after, key, knowledge, { ...manner, isClosed: true })
  }
  return undefined
}
