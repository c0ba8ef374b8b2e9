// What to expect of a date or time: the app stamped it, the user named its day, or it was counted from today.
import { isRecord, type Json, type JsonObject, parseOrUndefined } from '../../../../src-shared/json.ts'
import { DAY_MS, dayText, epochMomentOf, type Moment, momentOf, wallIn } from '../../../../src-shared/match/dates.ts'
import { isSpokenOf, offsetOf } from '../../../../src-shared/match/relative-dates.ts'
import type { Scope } from '../../../../src-shared/match/scope.ts'
import { literally } from '../../../../src-shared/text/literally.ts'
import { scopeNow } from '../../scope.ts'

export interface Choices {
  /** What was typed or chosen. */
  entered: readonly string[]
  /** The words on what was clicked, such as "Today" or a day of a calendar. */
  pressed?: readonly string[]
  /** When, and in which zone, the job was done. */
  scope?: Scope
}

const HOUR_MS = 3_600_000
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')

// These read a field's name as words: "due date" for dueDate.
const OF_EDIT = /\b(created|modified|updated|edited|saved)/
const OF_PLAN = /\b(due|deadline|remind|schedul|planned|expected|estimated|preferred|selected|picked|until)/
const OF_TIME = /\b(date|time)|(date|time)\b|\b(day|when|starts?|ends?|from|to|ts)\b| (at|on)$/
/** What has happened, or will by itself. */
const OF_EVENT = /ed\b|\b(last|seen|sent|read|done|paid|expir\w+)\b|^(timestamp|ts)$/

const wordsOf = (key: string): string =>
  key
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase()

export const isTimeNamed = (key: string): boolean => [OF_EDIT, OF_PLAN, OF_TIME].some((one) => one.test(wordsOf(key)))

/** By a date in any usual spelling, or by its number in a calendar. */
export function isDayNamed(day: string, { entered, pressed = [] }: Choices): boolean {
  const [year, month, date] = day.split('-').map(Number) as [number, number, number]
  const [y, m, d, name] = [`(${year}|${year % 100})`, `0?${month}`, `0?${date}(st|nd|rd|th)?`, MONTHS[month - 1]]
  const inNumbers = [`${y} ${m} ${d}`, `${d} ${m} ${y}`, `${m} ${d} ${y}`].map((one) => one.replaceAll(' ', '[-/.] ?'))
  const inWords = [`${name}\\w*\\.? ${d}`, `${d}\\.? (of )?${name}`, `${d}\\.? \\p{L}+\\.? ${year}`]
  const spelt = new RegExp(`(?<!\\d)(${[...inNumbers, ...inWords].join('|')})(?!\\d)`, 'iu')
  return [...entered, ...pressed].some((text) => spelt.test(text)) || pressed.some((text) => Number(text) === date)
}

export const saidIn = ({ entered, pressed = [] }: Choices): string => [...entered, ...pressed].join('\n')

/** How a field is known again: by its value, and by anything that names its record. */
export function marksOf(record: JsonObject, key: string): string[] {
  const names = [record.id, record.slug, record.title, record.name].filter((one) => one !== undefined)
  return (names.length > 0 ? names : ['']).map((name) => JSON.stringify([name, key, record[key]]))
}

/** The marks of every date in what an app holds. Storage keeps its JSON as text. */
export function datesIn(held: unknown): string[] {
  const value = typeof held === 'string' && /^[[{]/.test(held) ? parseOrUndefined(held) : held
  if (Array.isArray(value)) return value.flatMap(datesIn)
  if (!isRecord(value)) return []
  return Object.entries(value).flatMap(([key, inner]) =>
    (momentOf(inner) ?? epochMomentOf(inner)) ? marksOf(value as JsonObject, key) : datesIn(inner),
  )
}

/** No matcher reads such a spelling, so what is planned keeps its very day. Null unless it was just read from the clock. */
function ofOtherSpelling(text: string, name: string, now: number): { expected: Json | undefined } | null {
  const age = now - Date.parse(text)
  if (OF_EDIT.test(name) && Math.abs(age) < DAY_MS) return { expected: undefined }
  const [, day] = /^(.*?)[, T]+\d\d?:\d\d/.exec(text) ?? []
  if (!day || !(age >= 0 && age < HOUR_MS)) return null
  return { expected: OF_PLAN.test(name) ? { $contains: day } : undefined }
}

/** Whether its time of day came from the clock, as a "Today" button or a date picker may take it. */
function isByClock({ kind, wall }: Moment, local: number, now: number, said: string): boolean {
  if (kind === 'date' || (wall + 1000) % 60_000 < 1000) return false
  if (wall % 60_000 !== 0) return true
  const [hours, minutes] = [new Date(local).getUTCHours(), new Date(local).getUTCMinutes()]
  const named = new RegExp(`(?<!\\d)(0?${hours}|0?${hours % 12 || 12})([:.]0?${minutes}(?!\\d)| ?[ap]m)`, 'i')
  const isMidnight = wall % DAY_MS === 0 || local % DAY_MS === 0
  return now >= local && now - local < HOUR_MS && !isMidnight && !named.test(said)
}

const between = (first: number, last: number): JsonObject =>
  first === last ? { $today: first } : { $min: { $today: first }, $max: { $today: last } }

function sameTime(value: Json, { kind, wall }: Moment, local: number): JsonObject {
  if (kind === 'date') return {}
  // Midnight in UTC stands for a day, and does not move with summer time.
  if (typeof value === 'string' && /^.{10}[T ]00:00/.test(value) && wall % DAY_MS === 0)
    return { $matches: `${literally(value.slice(10))}$` }
  const time = new Date(local)
    .toISOString()
    .slice(11, 23)
    .replace(/(:00)?\.000$/, '')
  return { $min: time, $max: time }
}

/**
 * Null if the value is no date or time. `expected` is undefined for the app's own stamp. `isOld`: the record had it
 * before the job, so it may be fixed, or counted from the day on which the app is set up.
 */
export function expectedOfDate(
  value: Json,
  key: string,
  choices: Choices,
  isOld = false,
): { expected: Json | undefined } | null {
  const { scope = scopeNow() } = choices
  const [name, said, instant] = [wordsOf(key), saidIn(choices), Date.parse(scope.startedAt)]
  const moment = momentOf(value) ?? (isTimeNamed(key) ? epochMomentOf(value) : null)
  if (!moment) return typeof value === 'string' && isTimeNamed(key) ? ofOtherSpelling(value, name, instant) : null
  if (moment.kind === 'time') return null

  const now = wallIn(scope.timezone, instant)
  const local = moment.instant === null ? moment.wall : wallIn(scope.timezone, moment.instant)
  const [day, daysAway] = [dayText(local), (local - now) / DAY_MS]
  const [offset, isClock] = [offsetOf(day, scope), isByClock(moment, local, now, said)]
  // An app may count its days in UTC, whatever the zone.
  const isToday = offset === 0 || dayText(moment.wall) === dayText(instant)
  if (OF_EDIT.test(name) && (isClock || isToday || Math.abs(daysAway) < 1)) return { expected: undefined }

  const isNamed = !isOld && [day, dayText(moment.wall)].some((one) => isDayNamed(one, choices))
  const isSpoken = !isOld && isSpokenOf(day, said, scope)
  const isOfEvent = !OF_PLAN.test(name) && (OF_EVENT.test(name) || !isTimeNamed(key))
  if (isClock && isOfEvent && (Math.abs(daysAway) < 0.5 || !(isNamed || isSpoken))) return { expected: undefined }

  const fixed = isClock ? { $min: day, $max: day } : value
  const whole = Math.round(daysAway) || 0
  const isWholeDays = Math.abs(daysAway - whole) * DAY_MS < HOUR_MS
  let expected: Json = fixed
  if (isNamed) return { expected }
  if (isClock && (isSpoken || isWholeDays)) expected = { $today: isSpoken ? offset : whole }
  // Some hours from now, which may be tomorrow; or an earlier stamp that is only sent back.
  else if (isClock) expected = { $one_of: [fixed, between(Math.floor(daysAway), Math.ceil(daysAway) || 0)] }
  else if (isSpoken || offset === 0) expected = { $today: offset, ...sameTime(value, moment, local) }
  else if (isToday && moment.wall % DAY_MS === 0) expected = between(Math.min(0, offset), Math.max(0, offset))
  if (isOld && expected !== fixed && !Object.hasOwn(expected as JsonObject, '$one_of'))
    expected = { $one_of: [fixed, expected] }
  return { expected }
}
