// What a page must not have its server do besides the job.
import type { BrowserCheckpoint, RequestPattern } from '../../../../src-shared/checks/browser/schema.ts'
import { requestStandings } from '../../../../src-shared/checks/browser/traffic.ts'
import type { TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { canonicalJson, isRecord } from '../../../../src-shared/json.ts'
import { scopeNow } from '../../scope.ts'
import type { Knowledge } from './steady.ts'
import { type Group, groupsOf, mutationIn, type Proposal, type Write } from './writes.ts'

type Guard = BrowserCheckpoint & { request: RequestPattern }

/** The path up to a star for the record that it names, as 7 in /orders/7/cancel or Plan in /notes/Plan, and the rest. */
function anyRecordIn({ method, path, requests }: Group): { record: string; rest: string } | undefined {
  const segments = path.split('/')
  const numbered = segments.findLastIndex((segment) => /\d/.test(segment) && !/^v[\d.]+$/.test(segment))
  const isWhole = requests.some(({ request }) => request.path === path)
  const isNamed = method === 'DELETE' ? isWhole && segments.length > 2 : /s\/[^/*]+$/.test(path)
  const at = numbered === -1 && isNamed ? segments.length - 1 : numbered
  if (at === -1) return undefined
  return { record: [...segments.slice(0, at), '*'].join('/'), rest: ['', ...segments.slice(at + 1)].join('/') }
}

/** The same must be done to no other record. */
function othersSpared(group: Group, all: readonly Group[]): Guard[] {
  const { id, method, path, last, requests } = group
  const { record = path, rest = '' } = anyRecordIn(group) ?? {}
  const isByQuery = method !== 'POST' && requests.every(({ request }) => request.path !== path)
  if (record + rest === path && !isByQuery) return []
  const like = all.filter((one) => one.method === method)
  const except = [...new Set(like.flatMap((one) => one.requests.map(({ request }) => request.path ?? '')))]
  // Looking at another record may patch it too, as read.
  const [field] = method === 'PATCH' && isRecord(last.json) ? Object.keys(requests.at(-1)?.request.json ?? {}) : []
  const json = field === undefined || field.startsWith('$') ? {} : { json: { [field]: { $present: true } } }
  const request = { method, path: record + rest, except, ...json }
  return [{ id: `no other ${id}`, request, count: 0 }]
}

function noneMore({ id, method, path, last, requests, times }: Group): Guard[] {
  const isTold = requests.some(({ request }) => request.json ?? request.form ?? request.path !== path)
  if (!(method === 'POST' && isTold) && !(method === 'DELETE' && path.includes('*'))) return []
  // GraphQL reads at the address at which it writes.
  const json = mutationIn(last) && { json: { query: { $matches: '^\\s*mutation' } } }
  const status = requests.every(({ request }) => request.status === last.status) && { status: Number(last.status) }
  return [{ id: `no other ${id}`, request: { method, path, ...json, ...status }, count: times }]
}

/** What was saved may be deleted at another address. */
function noneDeleted(group: Group): Guard[] {
  const { method, path, last } = group
  if (path.endsWith('*') || last.kind === 'document') return []
  const own = method === 'POST' ? `${path.replace(/\/$/, '')}/**` : `**/${path.split('/').at(-1)}`
  return Object.entries({ 'not deleted': own, 'no other deleted': anyRecordIn(group)?.record }).flatMap(
    ([id, doomed]) => (doomed ? { id, request: { method: 'DELETE', path: doomed }, count: 0 } : []),
  )
}

/** Those that the job itself keeps to: an app may put its drafts, or its reads, where they would forbid them. */
export function guardProposals(
  writes: readonly Write[],
  events: readonly TimelineEvent[],
  knowledge: Knowledge,
  isRead: (write: Write) => boolean,
): Proposal[] {
  const groups = groupsOf(writes, knowledge)
  const hasDeleted = writes.some(({ method }) => method === 'DELETE')
  const isKept = (guard: Guard): boolean =>
    requestStandings(guard.request, { ...guard, scope: knowledge.scope ?? scopeNow() }, events, []).at(-1)?.holds ===
    true
  const all = groups.flatMap((group) => {
    if (isRead(group.last)) return []
    const guards = [...noneMore(group), ...othersSpared(group, groups), ...(hasDeleted ? [] : noneDeleted(group))]
    return guards.filter(isKept).map((checkpoint) => ({ place: group.last.place + 0.5, checkpoint }))
  })
  return [...new Map(all.map((one) => [canonicalJson(one.checkpoint.request), one])).values()]
}
