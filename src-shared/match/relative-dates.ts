import type { JsonObject } from '../json.ts'
import { DAY_MS, dayAfter, momentOf } from './dates.ts'
import { fits } from './match.ts'
import type { Scope } from './scope.ts'

/** A date that is further off than this was hardly counted from the day of the attempt. */
const MAX_DAYS = 92

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ')
const COUNT = new RegExp(String.raw`\b(\d{1,3}|an?|${NUMBERS.join('|')}) (day|week)s?\b`, 'gi')
const NEAR_DAYS: [RegExp, number][] = [
  [/\b(today|tonight|this (morning|afternoon|evening))\b/i, 0],
  [/\btomorrow\b/i, 1],
  [/\bday after tomorrow\b/i, 2],
  [/\b(yesterday|last night)\b/i, -1],
  [/\bday before yesterday\b/i, -2],
]

/** With such a word, a date is no fixed number of days away. */
const CALENDAR =
  /\b((mon|tues|wednes|thurs|fri|satur|sun)day|weekend|(this|next|last) (week|month|year)|month|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may \d+|\d+\w* (of )?may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|christmas|easter|new year|\d{4}-\d\d-\d\d)\b/i

/** The distances from today, in days, that a text speaks of. */
function offsetsIn(said: string): number[] {
  const counted = [...said.matchAll(COUNT)].flatMap(([, count = '', unit = '']) => {
    const number = /^\d/.test(count) ? Number(count) : Math.max(NUMBERS.indexOf(count.toLowerCase()), 1)
    const days = number * (/week/i.test(unit) ? 7 : 1)
    return [days, -days]
  })
  return [...NEAR_DAYS.flatMap(([words, days]) => (words.test(said) ? days : [])), ...counted]
}

export function offsetOf(value: string, { startedAt, timezone }: Scope): number {
  return (Date.parse(value.slice(0, 10)) - Date.parse(dayAfter(startedAt, 0, timezone))) / DAY_MS
}

/** Whether the words give this date, as "tomorrow" does. */
export function isSpokenOf(value: string, said: string, scope: Scope): boolean {
  return momentOf(value) !== null && offsetsIn(said).includes(offsetOf(value, scope))
}

/**
 * A `$today` for a date that the agent must have worked out from the day of the attempt, else null. `said` is all
 * that it was told. Unless `isDayKnown`, the scope's day is only a guess, which the words must bear out.
 */
export function relativeDate(value: string, said: string, scope: Scope, isDayKnown: boolean): JsonObject | null {
  const [day, time] = [value.slice(0, 10), value.slice(10)]
  if ((momentOf(value)?.kind ?? 'time') === 'time' || said.includes(day)) return null
  const $today = offsetOf(value, scope)
  const isNamed = CALENDAR.test(said) || new RegExp(String.raw`(?<![\w-])0?${Number(day.slice(8))}(?![\d:])`).test(said)
  if (!isSpokenOf(value, said, scope) && (isNamed || !isDayKnown || Math.abs($today) > MAX_DAYS)) return null
  const matcher = { $today, ...(time && { $matches: `${time.replace(/[+.]/g, '\\$&')}$` }) }
  // A time in another zone may fall on another day.
  return fits(matcher, value, scope) ? matcher : null
}
