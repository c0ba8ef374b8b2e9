// What a page had its server do.
import { addressOf } from '../../../../src-shared/checks/browser/addresses.ts'
import type { BrowserCheckpoint, RequestPattern } from '../../../../src-shared/checks/browser/schema.ts'
import { isSameAddress } from '../../../../src-shared/checks/browser/undoing.ts'
import type { RequestEvent, TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { canonicalJson, isRecord, type Json, type JsonObject } from '../../../../src-shared/json.ts'
import { momentOf } from '../../../../src-shared/match/dates.ts'
import { holdsEntered, isMadeUp, type Knowledge, steady, UNSET } from './steady.ts'

/** A checkpoint with a wish for its id, and the index of the event at which it came to hold. */
export interface Proposal {
  checkpoint: BrowserCheckpoint
  place: number
}

export type Write = RequestEvent & { place: number }

/** What an app sends on the way, whatever the job is. */
const DRAFT = /draft|autosave|suggest|autocomplete|preview|validat/i
const BOOKKEEPING =
  /\$:\/|settings\/user|\b(ui|view)-?state|telemetry|analytics|\btrack(ing)?\b|beacon|heartbeat|\b(ping|search)$/i
/** In a calendar or a diary, these are the work. */
const PERHAPS_BOOKKEEPING = /metrics|\b(poll|logs?|events?)$/i

/** Fields of a query that say how the page was reached, or only get past a cache. */
const OF_THE_WAY = /^(t|rand(om)?|utm_.*|ref|referr?er|next|(redirect|return)_?(to|ur[il])?)$/i

export const MAX_BODY_LENGTH = 8000

const pathOf = ({ url }: RequestEvent): string =>
  addressOf(url).path.replace(/%2F/gi, '/').replace(/%24/g, '$').replace(/%3A/gi, ':')

const isQuery = ({ json }: RequestEvent): boolean =>
  isRecord(json) && typeof json.query === 'string' && /^\s*(query\b|\{)/.test(json.query)

/** The name of what a GraphQL request has the server do. */
export const mutationIn = ({ json }: RequestEvent): string | undefined =>
  isRecord(json) ? /^\s*mutation\b[^{]*\{\s*(\w+(?:\s*:\s*\w+)?)/.exec(String(json.query))?.[1] : undefined

/** An app's API may be on a host or port beside it. What is further away is analytics. */
export function isOwnSite(url: string, startUrl: string): boolean {
  const siteOf = (address: string): string => {
    const { hostname } = new URL(address)
    if (/^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname)) return 'localhost'
    return /^[\d.]+$/.test(hostname) ? hostname : hostname.split('.').slice(-2).join('.')
  }
  return siteOf(url) === siteOf(startUrl)
}

export function isWrite(event: TimelineEvent, startUrl: string): event is RequestEvent & TimelineEvent {
  if (event.type !== 'request' || /^(GET|HEAD|OPTIONS)$/.test(event.method) || event.kind === 'ping') return false
  return event.status !== null && event.status < 400 && isOwnSite(event.url, startUrl) && !isQuery(event)
}

/** The writes that the job was for. */
export function writesIn(events: readonly TimelineEvent[], startUrl: string, knowledge: Knowledge): Write[] {
  const first = events.findIndex(({ type }) => type === 'action')
  const all = events.flatMap((event, place) =>
    first >= 0 && place > first && isWrite(event, startUrl) ? { ...event, place } : [],
  )
  const likely = all.filter((write) => !DRAFT.test(pathOf(write)) && !BOOKKEEPING.test(pathOf(write)))
  const sure = likely.filter((write) => !PERHAPS_BOOKKEEPING.test(pathOf(write)))
  const carries = ({ json, form }: Write, entered: string[]): boolean =>
    holdsEntered(json ?? form, { ...knowledge, entered })
  const unsent = knowledge.entered.filter((text) => !sure.some((write) => carries(write, [text])))
  const meant = likely.filter((write) => sure.includes(write) || carries(write, unsent))
  return meant.length > 0 ? meant : all
}

/** An id in an address that has just been made will be another next time. */
export const withAnyIds = (path: string): string => path.replace(/(?<=\/)(\d+|(?=[^/]*\d)[\w-]{8,})(?=\/|$)/g, '*')

/** With a star for an id that was made just now. */
function globOf(write: Write, all: readonly Write[], knowledge: Knowledge): string {
  const segments = addressOf(write.url).path.split('/')
  const wasMadeHere = (at: number): boolean =>
    /^\d+$/.test(segments[at] ?? '') &&
    !knowledge.known.has(segments[at] ?? '') &&
    all.some(
      (one) =>
        one.place < write.place && one.method === 'POST' && addressOf(one.url).path === segments.slice(0, at).join('/'),
    )
  // A page that lists its records has their ids in itself, so one in a path is taken as old unless its body is new too.
  const isNew = (segment: string): boolean =>
    isMadeUp(segment, knowledge) &&
    (write.method === 'PUT' || all.some((one) => one.place < write.place && one.method === 'POST'))
  return segments.map((segment, at) => (wasMadeHere(at) || isNew(segment) ? '*' : segment)).join('/')
}

/** The part of an address's query that is the same each time. `hasMade`: a number may be the id of something new. */
export function steadyQuery(url: string, knowledge: Knowledge, hasMade: boolean): string {
  const isSteady = (name: string, value: string): boolean => {
    const expected = (steady({ [name]: value }, knowledge, { isOpen: true }) as JsonObject | undefined)?.[name]
    // An address takes no matcher, so a day that is to be checked stays as it is.
    return expected === value || (expected !== undefined && momentOf(value)?.kind === 'date')
  }
  const fields = addressOf(url).query.filter(
    ([name, value]) =>
      !OF_THE_WAY.test(name) &&
      !(hasMade && /^\d+$/.test(value) && !knowledge.known.has(value)) &&
      isSteady(name, value),
  )
  return fields.length > 0 ? `?${new URLSearchParams(fields)}` : ''
}

/** A pack's key for a body takes no list, so one stands in a matcher. */
export const asObject = (expected: Json): JsonObject =>
  Array.isArray(expected) ? { $one_of: [expected] } : (expected as JsonObject)

/** A box that is not ticked sends nothing, and a body may have more than is asked for, so this has to be said. */
function otherBoxesUnticked(sent: JsonObject, { form }: Write, { forms = [] }: Knowledge): JsonObject {
  const own = forms.filter(({ fields }) => fields.some((name) => Object.hasOwn(sent, name)))
  const demands = own
    .flatMap(({ boxes }) => boxes)
    .flatMap((name): [string, Json][] => {
      if (!Object.hasOwn(sent, name)) return [[name, form ? { $present: false } : UNSET]]
      return form?.[name]?.length === 1 ? [[name, { $unordered: form[name] }]] : []
    })
  return Object.fromEntries(demands)
}

function bodyOf(write: Write, knowledge: Knowledge): Pick<RequestPattern, 'json' | 'form'> {
  const { method, json, form } = write
  const single = Object.entries(form ?? {}).map(([name, values]) => [
    name,
    values.length === 1 ? values[0]?.replaceAll('\r\n', '\n') : values,
  ])
  const sent = (isRecord(json) || Array.isArray(json) ? json : Object.fromEntries(single)) as JsonObject
  const isExact = knowledge.hasMoved && method !== 'POST' && !holdsEntered(sent, knowledge)
  const expected = steady(sent, knowledge, { isOpen: true, isExact })
  if (expected === undefined) return {}
  const body = { ...asObject(expected), ...otherBoxesUnticked(sent, write, knowledge) }
  const mutation = mutationIn(write)
  // Two screens may ask for other fields in return.
  if (mutation && Object.keys(sent.variables ?? {}).length > 0) body.query = { $matches: `\\{\\s*${mutation}\\b` }
  const isShort = JSON.stringify(body).length <= MAX_BODY_LENGTH
  const kept = Object.entries(body).filter(
    ([, value]) => (isShort || holdsEntered(value, knowledge)) && !(form && Array.isArray(value)),
  )
  if (kept.length === 0) return {}
  return form
    ? { form: Object.fromEntries(kept) as RequestPattern['form'] }
    : { json: Object.fromEntries(kept) as JsonObject }
}

function replaces(later: Write, write: Write): boolean {
  if (later.place <= write.place || write.method === 'POST') return false
  // Some apps delete a record under another root than they save it.
  const tailOf = ({ url }: Write): string => url.replace(/^[^?]*(?=(?:\/[^/?]+){2}\/?(?:\?|$))/, '')
  if (later.method === 'DELETE') return isSameAddress(tailOf(later), tailOf(write))
  if (!isSameAddress(later.url, write.url)) return false
  const fields = (one: Write): string[] => Object.keys(one.json ?? one.form ?? {})
  const isPatchedOver = write.method === 'PATCH' && fields(write).every((name) => fields(later).includes(name))
  return later.method === 'PUT' || (later.method === 'PATCH' && isPatchedOver)
}

/** The writes of one method to one path. */
export interface Group {
  id: string
  method: string
  path: string
  last: Write
  times: number
  /** Each that differs in its query or body. */
  requests: { request: RequestPattern; place: number; times: number }[]
}

/** Without the writes that a later one replaced. */
export function groupsOf(writes: readonly Write[], knowledge: Knowledge): Group[] {
  const lasting = writes.filter((write) => !writes.some((later) => replaces(later, write)))
  const groups = Map.groupBy(lasting, (write) => `${write.method} ${globOf(write, writes, knowledge)}`)
  return [...groups.values()].map((same) => {
    const last = same.at(-1) as Write
    const [method, path] = [last.method, globOf(last, writes, knowledge)]
    const requestOf = (write: Write): RequestPattern => {
      const hasMade = writes.some((one) => one.place < write.place && one.method === 'POST')
      // A server that refuses a form often shows it again, with status 200.
      const status = /^30[23]$/.test(String(write.status)) && { status: Number(write.status) }
      return { method, path: path + steadyQuery(write.url, knowledge, hasMade), ...bodyOf(write, knowledge), ...status }
    }
    const requests = [...Map.groupBy(same, (write) => canonicalJson(requestOf(write))).values()].map((some) => {
      const write = some.at(-1) as Write
      return { request: requestOf(write), place: write.place, times: some.length }
    })
    const id = `${method} ${path.split('/').findLast((segment) => /\p{L}/u.test(segment)) ?? ''}`
    return { id, method, path, last, times: same.length, requests }
  })
}

/**
 * What the server must have accepted: each POST as often as it was sent, and of anything else the last word.
 * `isRead`: its state is checked too, so that how often it was told does not matter.
 */
export function requestProposals(
  writes: readonly Write[],
  knowledge: Knowledge,
  isRead: (write: Write) => boolean,
): Proposal[] {
  return groupsOf(writes, knowledge).flatMap(({ id, method, path, last, requests }): Proposal[] =>
    method === 'POST' && isRead(last)
      ? [{ place: last.place, checkpoint: { id, request: { method, path } } }]
      : requests.map(({ request, place, times }) => ({
          place,
          checkpoint: { id, request, ...(method === 'POST' && { count: times }) },
        })),
  )
}
