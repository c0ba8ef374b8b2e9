// What an app's server holds, read at the addresses from which its own page reads it.
import { pathTo } from '../../../../src-shared/checks/state/paths.ts'
import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import type { TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { valueIn } from '../../../../src-shared/evidence/state.ts'
import { canonicalJson, isRecord, type Json, type JsonObject } from '../../../../src-shared/json.ts'
import { readDocument } from '../../oracle/read-document.ts'
import { firmText, isCredential, isFree, isMadeUp, type Knowledge, steady, steadyChange } from './steady.ts'
import { isOwnSite, type Write } from './writes.ts'

const MAX_ADDRESSES = 20
const READ_MS = 5000
const MAX_LENGTH = 20_000
const MAX_NEW_ITEMS = 4
const CLOSED = { isClosed: true }

const STATIC = /\/(locales?|i18n|lang|static|assets|icons?|vendor)\/|\.(?!json$)\w+$/i

/** The JSON at each address. Those that need a login are left out, since a pack's read would have none. */
export type Documents = Map<string, Json>

export async function readDocuments(addresses: Iterable<string>): Promise<Documents> {
  const read = async (url: string): Promise<[string, Json | undefined]> => [
    url,
    valueIn(await readDocument({ method: 'http_json', url }, { folder: '.', env: {}, timeoutMs: READ_MS })),
  ]
  const all = await Promise.all([...addresses].map(read))
  return new Map(all.filter((entry): entry is [string, Json] => entry[1] !== undefined))
}

/** Those on its own site that the page has read by script. */
export function addressesReadIn(events: readonly TimelineEvent[], startUrl: string): string[] {
  const addresses = events.flatMap((event) => {
    if (event.type !== 'request' || event.method !== 'GET' || event.status !== 200 || !/^(fetch|xhr)$/.test(event.kind))
      return []
    const url = new URL(event.url)
    if (!isOwnSite(url.href, startUrl) || STATIC.test(url.pathname) || [...url.searchParams.keys()].some(isCredential))
      return []
    if (url.searchParams.has('_')) url.searchParams.delete('_')
    return url.href
  })
  return [...new Set(addresses)].slice(0, MAX_ADDRESSES)
}

const nameOf = (url: string): string =>
  new URL(url).pathname
    .replace(/\.json$|\/$/, '')
    .split('/')
    .at(-1) ?? ''

const isAbout = (url: string, write: Write): boolean => new URL(write.url).pathname.split(/[/.]/).includes(nameOf(url))

/** The server now holds just what was sent, so sending it twice does no more than once. */
function isWholeIn({ json }: Write, document: Json): boolean {
  const parts = (value: Json | undefined): string[] =>
    [value, ...(isRecord(value) ? Object.values(value).filter(Array.isArray) : [])].map(canonicalJson)
  return parts(json).some((part) => part.length > 4 && parts(document).includes(part))
}

type Changes = Required<Pick<StateCheck, 'changes' | 'ignore'>>

/** Field by field, so that a field which the job left alone must stay as it is, or absent. */
function changesOfItem(
  name: string,
  key: string,
  was: JsonObject,
  is: JsonObject | undefined,
  knowledge: Knowledge,
): Changes {
  if (is === undefined) return { changes: { [pathTo([name])]: { $present: false } }, ignore: [] }
  const expected = (Object.keys(was).length > 0 && steadyChange(was, is, knowledge)) || steady(is, knowledge, CLOSED)
  const fields = (isRecord(expected) ? (expected.$has ?? expected) : {}) as JsonObject
  const result: Changes = { changes: {}, ignore: [] }
  for (const field of new Set([...Object.keys(is), ...Object.keys(was)])) {
    const [path, value] = [pathTo([name, field]), fields[field]]
    if (!Object.hasOwn(is, field)) result.changes[path] = { $present: false }
    else if (value === undefined || isFree(value)) {
      if (field === key) result.changes[path] = { $present: true }
      else result.ignore.push(path)
    } else if (field === key || (is[field] !== was[field] && canonicalJson(value) !== canonicalJson(was[field])))
      result.changes[path] = value
  }
  return result
}

/** By the field that tells the items apart, so that what other tasks leave there does not matter. */
function keyedChanges(before: Json, after: Json, knowledge: Knowledge): (Changes & { key: string }) | null {
  if (!Array.isArray(before) || !Array.isArray(after) || ![...before, ...after].every(isRecord)) return null
  const lists = [before, after] as JsonObject[][]
  const key = ['id', 'slug', 'title', 'name'].find((name) =>
    lists.every(
      (list) =>
        new Set(list.map((item) => item[name])).size === list.length &&
        list.every(
          (item) => /string|number/.test(typeof item[name]) && !isMadeUp(String(item[name]), knowledge, name === 'id'),
        ),
    ),
  )
  if (!key) return null
  const [was, is] = lists.map((list) => new Map(list.map((item) => [String(item[key]), item]))) as [
    Map<string, JsonObject>,
    Map<string, JsonObject>,
  ]
  const changed = [...new Set([...was.keys(), ...is.keys()])].filter(
    (name) => canonicalJson(was.get(name)) !== canonicalJson(is.get(name)),
  )
  if (changed.length === 0) return null
  const each = changed.map((name) => changesOfItem(name, key, was.get(name) ?? {}, is.get(name), knowledge))
  const changes = Object.fromEntries(each.flatMap((one) => Object.entries(one.changes)))
  return { key, changes, ignore: each.flatMap(({ ignore }) => ignore) }
}

/** A check of each document that the writes changed, and which of the writes it leaves nothing to say about. */
export function servedChecks(
  before: Documents,
  after: Documents,
  writes: readonly Write[],
  knowledge: Knowledge,
): { checks: StateCheck[]; covered: Set<Write> } {
  const covered = new Set<Write>()
  const checks = [...after].flatMap(([url, document]): StateCheck[] => {
    const [was, own] = [before.get(url), writes.filter((write) => isAbout(url, write))]
    if (was === undefined || own.length === 0) return []
    const [id, read] = [nameOf(url), { method: 'http_json' as const, url }]
    const last = own.findLast(({ method }) => method === 'POST')
    if (last && !isWholeIn(last, document)) {
      // A list that is added to may hold more, unless the app is reset.
      const old = new Set([was].flat().map(canonicalJson))
      const added = Array.isArray(document) ? document.filter((item) => !old.has(canonicalJson(item))) : []
      return added.slice(0, MAX_NEW_ITEMS).flatMap((item) => {
        const expected = steady(item, { ...knowledge, known: new Set() }, CLOSED)
        return expected === undefined ? [] : { id, read, is: { $contains: expected } }
      })
    }
    const keyed = keyedChanges(was, document, knowledge)
    const is = keyed ? undefined : steadyChange(was, document, knowledge)
    const { key, changes, ignore = [] } = keyed ?? {}
    const check = keyed
      ? { id, read: { ...read, key }, changes, ...(ignore.length > 0 && { ignore }) }
      : { id, read, is }
    if ((!keyed && is === undefined) || firmText(check).length > MAX_LENGTH) return []
    for (const write of own) covered.add(write)
    return [check]
  })
  return { checks, covered }
}
