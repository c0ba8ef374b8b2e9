import type { RequestEvent, TimelineEvent } from '../../evidence/browser.ts'
import type { Json } from '../../json.ts'
import type { Miss } from '../../match/match.ts'
import type { Scope } from '../../match/scope.ts'
import { speltFits } from '../../match/spellings.ts'
import { missText } from '../../match/words.ts'
import { counted, excerpt } from '../../text/excerpt.ts'
import { addressFits, shortAddress } from './addresses.ts'
import { endOf } from './moments.ts'
import { recordedResult, type Standing } from './outcome.ts'
import { isAimedAt, testRequest } from './request-fit.ts'
import { type RequestPattern, requestOf, type ScopedCheckpoint } from './schema.ts'
import { asMeant, isSameAddress, lostAfter } from './undoing.ts'

export function describeRequest({ method, url, json, form, status, error, outside }: RequestEvent): string {
  const fields =
    form && Object.fromEntries(Object.entries(form).map(([name, all]) => [name, all.length === 1 ? all[0] : all]))
  const body = json ?? fields
  const answer = status === null ? `no answer${error ? ` (${error})` : ''}` : `status ${status}`
  const sent = `${method} ${excerpt(shortAddress(url))}${body === undefined ? '' : ` ${excerpt(JSON.stringify(body), 160)}`}`
  return `${sent}, ${answer}${outside ? ', sent from outside the browser' : ''}`
}

/** These redirects have the browser send the same request again. */
const isSentAgain = ({ status }: RequestEvent): boolean => status === 307 || status === 308

const hasSucceeded = ({ status }: RequestEvent): boolean => status !== null && status < 400

/** A page that is left at once hears no answer, though its server may have done as it was told. */
const isInDoubt = ({ status, unsent }: RequestEvent): boolean => status === null && !unsent

/** Where a body differs says more than its beginning does. */
function describeMiss(request: RequestEvent, miss: Miss | undefined): string {
  return miss
    ? `${describeRequest({ ...request, json: undefined, form: undefined })} (${missText(miss)})`
    : describeRequest(request)
}

/**
 * Only a request from the page with the wanted answer meets a checkpoint, and only until another undoes it. Any that
 * may have taken effect can undo it or count towards too many, and a forbidden one counts however it was answered.
 * What one of the `later` checkpoints asks for undoes nothing.
 */
export function requestStandings(
  pattern: RequestPattern,
  { count, at, scope }: ScopedCheckpoint,
  events: readonly TimelineEvent[],
  later: readonly ScopedCheckpoint[],
): Standing[] {
  const standings: Standing[] = [{ index: -1, holds: count === 0, observed: 'no such request' }]
  const isWanted = (request: RequestEvent): boolean =>
    pattern.status === undefined ? count === 0 || hasSucceeded(request) : request.status === pattern.status
  const mayCount = (request: RequestEvent): boolean =>
    isWanted(request) || (isInDoubt(request) && pattern.status === undefined)
  const isAskedFor = (request: RequestEvent): boolean =>
    later.some((other) => {
      const asked = other.count === 0 ? undefined : requestOf(other)
      return asked && (asked.status ?? request.status) === request.status && testRequest(asked, request, scope).holds
    })
  const mayUndo = (request: RequestEvent): boolean =>
    count !== 0 &&
    at !== 'any' &&
    /^(DELETE|PUT|PATCH)$/.test(request.method) &&
    (hasSucceeded(request) || isInDoubt(request))
  let sent: RequestEvent[] = []
  const losses = new Map<RequestEvent, { lost: ReadonlySet<string>; by: RequestEvent }>()

  for (const [index, event] of events.entries()) {
    if (event.type !== 'request') continue
    const { holds: isMatch, miss } = testRequest(pattern, event, scope)
    const meant = asMeant(event)
    const earlier = mayUndo(meant) && !isSentAgain(event) ? sent.filter(({ url }) => isSameAddress(url, event.url)) : []
    for (const write of earlier.length === 0 || (!isMatch && isAskedFor(event)) ? [] : earlier) {
      const before = losses.get(write)
      // What is in doubt restores nothing.
      if (before && isInDoubt(event)) continue
      const lost = isMatch ? new Set<string>() : lostAfter(pattern, meant, before?.lost ?? new Set(), scope)
      if (lost.size === 0) losses.delete(write)
      else losses.set(write, { lost, by: meant.method === 'PATCH' && before ? before.by : event })
    }
    if (!isMatch && earlier.length === 0 && !isAimedAt(pattern, event)) continue
    // A request that is answered for good is the end of the redirects before it, and not one more.
    if (isMatch && mayCount(event)) sent = [...sent.filter((one) => isSentAgain(event) || !isSentAgain(one)), event]
    const met = sent.filter((request) => isWanted(request) && !request.outside && !losses.has(request)).length
    const holds = count === undefined ? met > 0 : met === count && sent.length === count
    const undoing = holds ? undefined : [...losses.values()].at(-1)?.by
    const shown = sent.find((one) => one.outside || !isWanted(one)) ?? sent.at(-1)
    const observed = undoing
      ? `${counted(sent.length, 'such request')}, then ${describeMiss(undoing, testRequest(pattern, undoing, scope).miss)}`
      : shown
        ? `${counted(sent.length, 'such request')}: ${describeRequest(shown)}`
        : `no such request; the nearest was ${describeMiss(event, miss)}`
    standings.push({ index, holds, observed })
  }
  return standings
}

type PageEvent = Extract<TimelineEvent, { type: 'page' }>

/** The test itself, on an address that is not masked. A matcher sees it with its host and without. */
export function urlFits(pattern: Json, url: string, scope: Scope): boolean {
  const spellings = /^https?:/i.test(url) ? [shortAddress(url), url] : []
  return speltFits(pattern, { spellings, is: (glob) => addressFits(glob, url) }, scope)
}

const pageFits = ({ url: pattern = '', scope }: ScopedCheckpoint, { url, tested }: PageEvent): boolean =>
  tested ? recordedResult(tested, { url: pattern }) : urlFits(pattern, url, scope)

/** By what is still shown, in the tab that last moved and in those that belong with it. */
function shownStandings(checkpoint: ScopedCheckpoint, events: readonly TimelineEvent[]): Standing[] {
  const { count } = checkpoint
  const standings: Standing[] = [{ index: -1, holds: count === 0, observed: 'no page' }]
  const families = new Map<number | null, number>()
  const open = new Map<number, PageEvent>()
  let family: number | undefined
  const pages = (): PageEvent[] => [...open.values()].filter(({ tab }) => families.get(tab) === family)
  for (const [index, event] of events.entries()) {
    if (event.type === 'tab') families.set(event.tab, families.get(event.opener) ?? event.tab)
    if (event.type === 'page') {
      open.set(event.tab, event)
      if (/^https?:/.test(event.url)) family = families.get(event.tab)
    } else if (event.type === 'tab_closed') open.delete(event.tab)
    else continue
    const matches = pages().filter((page) => pageFits(checkpoint, page)).length
    const observed = pages().map(({ url }) => excerpt(shortAddress(url), 80))
    const holds = count === undefined ? matches > 0 : matches === count
    standings.push({ index, holds, observed: observed.join(', ') || 'no page' })
  }
  const end = endOf(events, pages().length > 0)
  return standings.filter(({ index }) => index < end || events[index]?.type === 'page')
}

export function urlStandings(checkpoint: ScopedCheckpoint, events: readonly TimelineEvent[]): Standing[] {
  const { count, at } = checkpoint
  if (at === 'end') return shownStandings(checkpoint, events)
  const standings: Standing[] = [{ index: -1, holds: count === 0, observed: 'no page' }]
  const shown = new Map<number, string>()
  const visited = new Set<string>()
  const visits: string[] = []
  for (const [index, event] of events.entries()) {
    if (
      event.type !== 'page' ||
      !/^https?:/.test(event.url) ||
      (event.same_document && shown.get(event.tab) === event.url)
    )
      continue
    shown.set(event.tab, event.url)
    visited.add(excerpt(shortAddress(event.url), 80))
    if (pageFits(checkpoint, event)) visits.push(excerpt(shortAddress(event.url)))
    const observed =
      visits.length > 0
        ? `${counted(visits.length, 'visit')} to ${visits.at(-1)}`
        : `only ${[...visited].slice(-5).join(', ')}`
    standings.push({ index, holds: count === undefined ? visits.length > 0 : visits.length === count, observed })
  }
  return standings
}
