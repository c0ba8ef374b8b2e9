import { isRecord, type Json } from '../json.ts'

export const MATCHER_KEYS = [
  /** A number, or an ISO date or time, that is at least this. The bound may be `$today` or `$from`. */
  '$min',
  /**
   * The same, at most this. A date as a bound covers all of that day. Against a date or time, a number counts as seconds
   * or milliseconds since 1970.
   */
  '$max',
  /** A number near this one, as in `{$about: 35, $within: 0.01}`. */
  '$about',
  /** How far from `$about` the number may be. */
  '$within',
  /**
   * Text in which this regular expression is found, ignoring case. A pattern that runs for a second skips the attempt
   * as `harness_error`, because under `$not` a miss would be a pass.
   */
  '$matches',
  /** The same text, apart from case and spacing. */
  '$text',
  /** Text that has this substring, or a list with an item that fits this. */
  '$contains',
  /** A value that fits any item of this list. */
  '$one_of',
  /** A value that is present and does not fit this. */
  '$not',
  /** An object with at least these fields. Objects inside it, in lists too, may also have more. It does not search. */
  '$has',
  /** A list of exactly these items in any order, paired one to one. */
  '$unordered',
  /** A list in which every item fits this. */
  '$each',
  /** A list whose length fits this. */
  '$count',
  /** With `true`, a field that is there. With `false`, one that is not: no other matcher holds for an absent field. */
  '$present',
  /**
   * The date this many days after the attempt began, in the task's `timezone`. The start is stored, so `regrade` and
   * `verify` get the same date.
   */
  '$today',
  /** The value at `TOOL.PATH` in the result of an earlier successful call, as in `{$from: search.hotels.0.id}`. */
  '$from',
  /** Exactly this value. Use it for data whose own keys begin with `$`. */
  '$literal',
] as const

export type MatcherKey = (typeof MATCHER_KEYS)[number]
export type Matcher = { [Key in MatcherKey]?: Json }

const KEYS: ReadonlySet<string> = new Set(MATCHER_KEYS)

export const isMatcherKey = (key: string): key is MatcherKey => KEYS.has(key)

/** The value as a matcher, or null if it is data. */
export function asMatcher(value: unknown): Matcher | null {
  if (!isRecord(value)) return null
  const keys = Object.keys(value)
  return keys.length > 0 && keys.every(isMatcherKey) ? (value as Matcher) : null
}

/** Whether a matcher stands anywhere in it, or one with this `key`. */
export function hasMatcher(value: unknown, key?: MatcherKey): boolean {
  if (typeof value !== 'object' || value === null) return false
  const matcher = asMatcher(value)
  if (matcher && (key === undefined || key in matcher)) return true
  return Object.entries(value).some(([name, inner]) => name !== '$literal' && hasMatcher(inner, key))
}
