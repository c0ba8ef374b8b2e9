import Big from 'big.js'
import { canonicalJson, isRecord, type Json, type JsonObject, parseOrUndefined } from '../json.ts'
import { messageOf } from '../problem.ts'
import { collapseSpaces, quoted } from '../text/excerpt.ts'
import { compilePattern } from '../text/pattern.ts'
import { compareMoments, epochMomentOf, momentOf } from './dates.ts'
import { asMatcher, hasMatcher, type Matcher, type MatcherKey } from './keys.ts'
import { valuesOf } from './operands.ts'
import { firstUnpaired } from './pair-up.ts'
import { CannotJudge, type Scope } from './scope.ts'

export interface Manner {
  /** Objects may have more fields than are expected. */
  isOpen?: boolean
  /** There is only text, as in a form or a page, so a plain decimal is a number. */
  isText?: boolean
  /** It is what a pattern or selector found: one text, or a list if it found several. */
  isFound?: boolean
  /** A file or blob that was too large, or no text, stands as `{sha256: HASH}`, and a link as `{link: TARGET}`. */
  hasHashes?: boolean
  /** It describes what must not be sent. A value then also fits with more fields, or in a type that a tool would convert. */
  isForbidden?: boolean
}

/** The first place at which a value does not fit. Undefined stands for a field that is not there. */
export interface Miss {
  path: string[]
  expected: Json | undefined
  actual: Json | undefined
}

interface Setting extends Manner {
  scope: Scope
  /** Keys that begin with `$` are data. */
  isLiteral?: boolean
  /** A fit counts against the value, since it stands under `$not`. */
  isNegated?: boolean
}

type Test = (operand: Json, actual: Json, setting: Setting, matcher: Matcher) => boolean | Miss | null

const DECIMAL = /^[-+]?\d+(?:\.\d+)?$/
/** What a double would round is kept as text: whole numbers wherever JSON is read, and a database's decimals. */
const LONG_NUMBER = /^-?(?=(?:\d\.?){16})(?:0|[1-9]\d*)(?:\.\d+)?$/

function numberOf(value: Json, { isText }: Manner): Big | null {
  if (typeof value === 'number') return Number.isFinite(value) ? new Big(value) : null
  const isNumber = typeof value === 'string' && (isText ? DECIMAL.test(value.trim()) : LONG_NUMBER.test(value))
  return isNumber ? new Big(value.trim().replace('+', '')) : null
}

const isWide = ({ isForbidden, isNegated }: Setting): boolean => Boolean(isForbidden && !isNegated)

/** Text as the number, flag, list or object that it spells, and a number or flag as text. */
function converted(value: Json | undefined): Json | undefined {
  if (typeof value !== 'string')
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined
  if (value.trim() !== '' && Number.isFinite(Number(value)) && !LONG_NUMBER.test(value)) return Number(value)
  return parseOrUndefined(/^\s*(true|false)\s*$/i.test(value) ? value.toLowerCase() : value) as Json | undefined
}

/** The miss of the value as it is, unless it may be converted and then has none. */
function inEitherType(actual: Json | undefined, setting: Setting, missAs: (value?: Json) => Miss | null): Miss | null {
  const miss = missAs(actual)
  const other = miss && isWide(setting) ? converted(actual) : undefined
  return other !== undefined && !missAs(other) ? null : miss
}

function compare(actual: Json, bound: Json, setting: Setting): number | null {
  const [number, edge] = [numberOf(actual, setting), numberOf(bound, setting)]
  if (number && edge) return number.cmp(edge)
  const [moment, limit] = [momentOf(actual) ?? epochMomentOf(actual), momentOf(bound)]
  return moment && limit ? compareMoments(moment, limit, setting.scope.timezone) : null
}

const ordered =
  (holds: (order: number) => boolean): Test =>
  (bound, actual, setting) =>
    valuesOf(bound, setting.scope).some((one) => holds(compare(actual, one, setting) ?? Number.NaN))

const patterns = new Map<string, RegExp>()

function isFound(source: string, text: string, { regex }: Scope): boolean {
  try {
    if (patterns.size >= 1000) patterns.clear()
    const pattern = patterns.get(source) ?? compilePattern(source)
    patterns.set(source, pattern)
    return regex(pattern, text)
  } catch (error) {
    // Under `$not`, calling it a miss would be a pass.
    throw new CannotJudge(`The pattern ${quoted(source, 60)} could not be tested: ${messageOf(error)}.`)
  }
}

const plain = (text: string): string => collapseSpaces(text).toUpperCase().toLowerCase().normalize('NFC')

const textsOf = (operand: Json, { scope }: Setting): string[] =>
  valuesOf(operand, scope).flatMap((one) => (typeof one === 'object' ? [] : String(one)))

function unorderedMiss(wanted: Json[], actual: Json[], setting: Setting): Miss | null {
  if (wanted.length !== actual.length) return { path: [], expected: { $count: wanted.length }, actual }
  // An item that only its equals fit can take any of them, which spares long plain lists the search.
  const isExact = (item: Json): boolean =>
    !setting.isText && !isWide(setting) && !hasMatcher(item) && (!setting.isOpen || typeof item !== 'object')
  const equals = Map.groupBy(actual, (item) => canonicalJson(item))
  const loose = wanted.filter((item) => !isExact(item))
  const lacking = wanted.find((item) => isExact(item) && equals.get(canonicalJson(item))?.pop() === undefined)
  if (lacking !== undefined) return { path: [], expected: { $contains: lacking }, actual }
  const rest = [...equals.values()].flat()
  const unpaired = firstUnpaired(loose.length, (one, other) => !missIn(loose[one], rest[other], setting))
  return unpaired === null ? null : { path: [], expected: { $contains: loose[unpaired] as Json }, actual }
}

const TESTS: Record<Exclude<MatcherKey, '$present' | '$one_of' | '$within'>, Test> = {
  $min: ordered((order) => order >= 0),
  $max: ordered((order) => order <= 0),
  $about: (centre, actual, setting, { $within }) =>
    valuesOf(centre, setting.scope).some((one) => {
      const [number, middle] = [numberOf(actual, setting), numberOf(one, setting)]
      return number && middle && typeof $within === 'number' && number.minus(middle).abs().lte($within)
    }),
  $matches: (source, actual, { scope }) => typeof actual === 'string' && isFound(String(source), actual, scope),
  $text: (text, actual, setting) =>
    typeof actual === 'string' && textsOf(text, setting).some((one) => plain(one) === plain(actual)),
  $contains: (part, actual, setting) =>
    Array.isArray(actual)
      ? actual.some((item) => !missIn(part, item, setting))
      : typeof actual === 'string' && textsOf(part, setting).some((one) => one !== '' && actual.includes(one)),
  $not: (other, actual, setting) => missIn(other, actual, { ...setting, isNegated: !setting.isNegated }) !== null,
  $has: (fields, actual, setting) => isRecord(actual) && missIn(fields, actual, { ...setting, isOpen: true }),
  $unordered: (items, actual, setting) =>
    Array.isArray(items) && Array.isArray(actual) && unorderedMiss(items, actual, setting),
  $each: (item, actual, setting) =>
    Array.isArray(actual) && firstMiss(actual.keys(), (index) => missIn(item, actual[index], setting)),
  $count: (count, actual, setting) => Array.isArray(actual) && !missIn(count, actual.length, setting),
  $today: (days, actual, setting) =>
    valuesOf({ $today: days }, setting.scope).some((day) => compare(actual, day, setting) === 0),
  $from: (reference, actual, setting) =>
    valuesOf({ $from: reference }, setting.scope).some((one) => !missIn(one, actual, literally(setting))),
  $literal: (value, actual, setting) => missIn(value, actual, literally(setting)),
}

const literally = (setting: Setting): Setting => ({ ...setting, isOpen: false, isLiteral: true })

const READS_TEXT: readonly MatcherKey[] = ['$matches', '$text', '$contains']

const isHash = (value: Json | undefined): boolean =>
  isRecord(value) && typeof (value.sha256 ?? value.link) === 'string' && Object.keys(value).length === 1

function matcherMiss(matcher: Matcher, actual: Json | undefined, setting: Setting): Miss | null {
  for (const [key, operand] of Object.entries(matcher) as [MatcherKey, Json][]) {
    if (key === '$within') continue
    // What lies behind a hash is unknown, so it cannot be said to lack a text.
    if (setting.isNegated && setting.hasHashes && READS_TEXT.includes(key) && isHash(actual)) continue
    // A text that must not be there is no less there for being found twice.
    if (setting.isNegated && setting.isFound && READS_TEXT.includes(key) && Array.isArray(actual)) {
      if (actual.some((item) => !matcherMiss({ [key]: operand }, item, setting))) continue
    }
    const missAs = (value: Json | undefined): Miss | null => {
      const outcome =
        key === '$present'
          ? operand === (value !== undefined)
          : key === '$one_of'
            ? Array.isArray(operand) && operand.some((one) => !missIn(one, value, setting))
            : value !== undefined && TESTS[key](operand, value, setting, matcher)
      return outcome === false ? { path: [], expected: matcher, actual } : outcome === true ? null : outcome
    }
    // In another type, any value is "not" what it was.
    const miss = key === '$not' || key === '$one_of' ? missAs(actual) : inEitherType(actual, setting, missAs)
    if (miss) return miss
  }
  return null
}

function firstMiss<Key>(keys: Iterable<Key>, missAt: (key: Key) => Miss | null): Miss | null {
  for (const key of keys) {
    const miss = missAt(key)
    if (miss) return { ...miss, path: [String(key), ...miss.path] }
  }
  return null
}

export const fieldOf = (object: JsonObject, key: string): Json | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined

function isSame(expected: Json | undefined, actual: Json | undefined, { isText }: Manner): boolean {
  if (!isText || typeof actual !== 'string') return expected === actual
  if (typeof expected === 'number') return numberOf(actual, { isText })?.eq(expected) ?? false
  return (typeof expected === 'boolean' ? String(expected) : expected) === actual
}

function plainMiss(expected: Json | undefined, actual: Json | undefined, setting: Setting): Miss | null {
  if (Array.isArray(expected) && Array.isArray(actual)) {
    const longer = expected.length < actual.length ? actual : expected
    return firstMiss(longer.keys(), (index) => missIn(expected[index], actual[index], setting))
  }
  if (isRecord(expected) && isRecord(actual)) {
    const keys = new Set([...Object.keys(expected), ...(setting.isOpen || isWide(setting) ? [] : Object.keys(actual))])
    return firstMiss(keys, (key) => missIn(fieldOf(expected, key), fieldOf(actual, key), setting))
  }
  return isSame(expected, actual, setting) ? null : { path: [], expected, actual }
}

function missIn(expected: Json | undefined, actual: Json | undefined, setting: Setting): Miss | null {
  const matcher = setting.isLiteral ? null : asMatcher(expected)
  if (matcher) return matcherMiss(matcher, actual, setting)
  return inEitherType(actual, setting, (value) => plainMiss(expected, value, setting))
}

/** Null when `actual` fits. Throws `CannotJudge` when a pattern runs away. */
export function missOf(
  expected: Json | undefined,
  actual: Json | undefined,
  scope: Scope,
  manner?: Manner,
): Miss | null {
  return missIn(expected, actual, { ...manner, scope })
}

export function fits(expected: Json, actual: Json | undefined, scope: Scope, manner?: Manner): boolean {
  return missOf(expected, actual, scope, manner) === null
}
