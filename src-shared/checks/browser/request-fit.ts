// Whether one request is what a pattern asks for.
import type { RequestEvent } from '../../evidence/browser.ts'
import type { Json, JsonObject } from '../../json.ts'
import { asMatcher } from '../../match/keys.ts'
import { fits, type Miss, missOf } from '../../match/match.ts'
import type { Scope } from '../../match/scope.ts'
import { addressFits, addressOf } from './addresses.ts'
import { NotRecorded, recordedTest } from './outcome.ts'
import type { RequestPattern } from './schema.ts'

/** A field may be sent several times. Matchers of lists see all of its values, and `$not` must hold for each. */
function fieldFits(wanted: Json, values: string[], scope: Scope): boolean {
  const test = (actual: Json | undefined): boolean => fits(wanted, actual, scope, { isText: true })
  const matcher = asMatcher(wanted) ?? {}
  if (values.length === 0) return test(undefined)
  if ('$unordered' in matcher || '$each' in matcher || '$count' in matcher) return test(values)
  return '$not' in matcher ? values.every(test) : values.some(test)
}

export function formMiss({ method, url, form = {} }: RequestEvent, wanted: JsonObject, scope: Scope): Miss | null {
  const sent =
    method === 'GET' ? addressOf(url).query.map(([name, one]) => [name, [one]] as const) : Object.entries(form)
  const valuesOf = (name: string): string[] =>
    sent.flatMap((field) => (field[0] === name ? field[1] : [])).map((one) => one.replaceAll('\r\n', '\n'))
  const shown = (name: string): Json | undefined => (valuesOf(name).length > 1 ? valuesOf(name) : valuesOf(name)[0])
  if (asMatcher(wanted)) {
    const fields = Object.fromEntries(sent.map(([name]) => [name, shown(name) ?? []]))
    return missOf(wanted, fields, scope, { isText: true, isOpen: true })
  }
  const [name, expected] = Object.entries(wanted).find(([one, value]) => !fieldFits(value, valuesOf(one), scope)) ?? []
  return name === undefined ? null : { path: [name], expected, actual: shown(name) }
}

function responseMiss(wanted: Json, { response, status, outside }: RequestEvent, scope: Scope): Miss | null {
  if (!response && status !== null && !outside) throw new NotRecorded("the server's answer was not kept")
  const miss = missOf(wanted, response?.json, scope, { isOpen: true })
  return miss && { ...miss, path: ['response', ...miss.path] }
}

/** The part of a pattern that masking can put out of reach. */
export const contentOf = ({ path, except, json, form, response }: RequestPattern): JsonObject =>
  ({ path, except, json, form, response }) as JsonObject

/** The test itself, on a request that is not masked. `miss` is where its body or its answer first differs. */
export function testContent(
  { path, except = [], json, form, response }: RequestPattern,
  request: RequestEvent,
  scope: Scope,
): { holds: boolean; miss?: Miss } {
  const isAt = (glob: string): boolean => addressFits(glob, request.url)
  if ((path && !isAt(path)) || except.some(isAt)) return { holds: false }
  const miss =
    (json && missOf(json, request.json, scope, { isOpen: true })) ??
    (form && formMiss(request, form, scope)) ??
    (response && responseMiss(response.json, request, scope))
  return miss ? { holds: false, miss } : { holds: true }
}

const isMethodOf = ({ method }: RequestPattern, request: Pick<RequestEvent, 'method'>): boolean =>
  method === undefined || method.toUpperCase() === request.method

export function isAimedAt(pattern: RequestPattern, request: Pick<RequestEvent, 'method' | 'url'>): boolean {
  return isMethodOf(pattern, request) && (!pattern.path || addressFits(pattern.path.replace(/\?.*/, ''), request.url))
}

/** By method, address, body and answer, whatever its status. */
export function testRequest(
  pattern: RequestPattern,
  request: RequestEvent,
  scope: Scope,
): { holds: boolean; miss?: Miss | undefined } {
  if (!isMethodOf(pattern, request)) return { holds: false }
  if (!request.tested) return testContent(pattern, request, scope)
  const isElsewhere = !addressOf(request.url).path.includes('[') && !isAimedAt(pattern, request)
  return isElsewhere ? { holds: false } : recordedTest(request.tested, contentOf(pattern))
}
