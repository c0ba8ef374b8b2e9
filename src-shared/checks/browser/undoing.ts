// What a later request does to a write that met a checkpoint.
import { MASKED, type RequestEvent } from '../../evidence/browser.ts'
import { isRecord, type Json, type JsonObject } from '../../json.ts'
import { asMatcher } from '../../match/keys.ts'
import { fits } from '../../match/match.ts'
import type { Scope } from '../../match/scope.ts'
import { addressOf } from './addresses.ts'
import { recordedResult } from './outcome.ts'
import { formMiss, testRequest } from './request-fit.ts'
import type { RequestPattern } from './schema.ts'

/** Fields of a query that change from one request to the next, and name no other thing. */
const PASSING = /^(_\w*|t|ts|v|time(stamp)?|rev(ision)?|version|nonce|etag|rand(om)?|.*(csrf|token).*)$/i

/** `/notes?id=1` is not `/notes?id=2`, but `/notes/1?force=1` is `/notes/1`. */
export function isSameAddress(one: string, other: string): boolean {
  const [a, b] = [addressOf(one), addressOf(other)]
  const isOtherwise = ([name, value]: [string, string]): boolean =>
    !PASSING.test(name) &&
    b.query.some(([key]) => key === name) &&
    !b.query.some(([key, its]) => key === name && its === value)
  return a.origin === b.origin && a.path.replace(/\/$/, '') === b.path.replace(/\/$/, '') && !a.query.some(isOtherwise)
}

/** A form can only POST, so Rails, Laravel and their like name the method that is meant in a field. */
export function asMeant(request: RequestEvent): RequestEvent {
  const [meant] = request.form?._method ?? []
  return request.method === 'POST' && meant ? { ...request, method: meant.toUpperCase() } : request
}

export interface CheckedField {
  keys: string[]
  wanted: Json
}

function fieldsBelow(expected: Json, keys: string[]): CheckedField[] {
  const matcher = asMatcher(expected)
  if (matcher?.$has !== undefined) return fieldsBelow(matcher.$has, keys)
  if (matcher || !isRecord(expected)) return keys.length === 0 ? [] : [{ keys, wanted: expected }]
  return Object.entries(expected).flatMap(([key, inner]) => fieldsBelow(inner, [...keys, key]))
}

export const checkedFields = ({ json, form }: RequestPattern): CheckedField[] => fieldsBelow(json ?? form ?? {}, [])

type Given = { value: Json | undefined } | null

function givenIn(value: Json | undefined, [key, ...rest]: readonly string[], isWhole: boolean): Given {
  if (key === undefined) return { value }
  if (!isRecord(value)) return { value: undefined }
  return Object.hasOwn(value, key) ? givenIn(value[key], rest, isWhole) : isWhole ? { value: undefined } : null
}

/** What a PATCH gives a field, as a merge or as a list of operations. Null if it leaves the field alone. */
function givenBy({ json, form }: RequestEvent, keys: readonly string[]): Given {
  if (form) return Object.hasOwn(form, keys[0] ?? '') ? { value: form[keys[0] ?? ''] } : null
  if (!Array.isArray(json)) return isRecord(json) ? givenIn(json, keys, false) : null
  const effects = json.flatMap((step) => {
    if (!isRecord(step) || typeof step.path !== 'string' || step.op === 'test') return []
    const path = step.path
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    if (!path.slice(0, keys.length).every((key, at) => key === keys[at])) return []
    return path.length > keys.length ? { value: undefined } : (givenIn(step.value, keys.slice(path.length), true) ?? [])
  })
  return effects.at(-1) ?? null
}

/** The test itself, on a PATCH that is not masked. */
export function patchKeeps({ keys, wanted }: CheckedField, patch: RequestEvent, scope: Scope): boolean {
  const given = givenBy(patch, keys)
  if (!given) return true
  if (patch.form) return !formMiss(patch, { [keys[0] ?? '']: wanted }, scope)
  return fits(wanted, given.value, scope, { isOpen: true })
}

export const patchTest = ({ keys, wanted }: CheckedField): JsonObject => ({ patched: keys, wanted })

/** The whole write, where anything else is the name of one of its fields. */
const WHOLE = ''

/** What is lost of a write after `later`, a request to its address that took effect. `lost` is what was before. */
export function lostAfter(
  pattern: RequestPattern,
  later: RequestEvent,
  lost: ReadonlySet<string>,
  scope: Scope,
): ReadonlySet<string> {
  const wasDeletion = pattern.method?.toUpperCase() === 'DELETE'
  if (later.method === 'DELETE') return new Set(testRequest(pattern, later, scope).holds && wasDeletion ? [] : [WHOLE])
  if (later.method === 'PUT') {
    const stillFits = !wasDeletion && testRequest({ ...pattern, method: undefined }, later, scope).holds
    return new Set(stillFits ? [] : [WHOLE])
  }
  if (later.method !== 'PATCH') return lost
  const now = new Set(lost)
  for (const field of checkedFields(pattern)) {
    const given = givenBy(later, field.keys)
    const isHidden = given ? JSON.stringify(given).includes(MASKED) : !later.json && !later.form
    const keeps =
      later.tested && isHidden ? recordedResult(later.tested, patchTest(field)) : patchKeeps(field, later, scope)
    if (!keeps) now.add(field.keys.join('.'))
    else if (given) now.delete(field.keys.join('.'))
  }
  return now
}
