import type { Timeline, TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import type { HostedCall } from '../../../../src-shared/evidence/tool-log.ts'
import { isAimedAt } from '../../../../src-shared/grading/browser/traffic.ts'
import { canonicalJson } from '../../../../src-shared/json.ts'
import type { BrowserCheckpoint } from '../../../../src-shared/pack/browser.ts'

export type Capture = Extract<TimelineEvent, { type: 'capture' }>
export type Listed =
  | Exclude<TimelineEvent, { type: 'capture' | 'state' | 'frame_gone' }>
  | { type: 'end'; at: number; why: Timeline['ended'] }
  | { type: 'call'; at: number; call: HostedCall }

/** `place` orders lines and frames among each other. */
export interface Line {
  place: number
  event: Listed
}

export interface Frame {
  place: number
  capture: Capture
}

/** A timeline as people read it: what happened, and what the screen showed. The last line is always the end. */
export interface Story {
  lines: Line[]
  frames: Frame[]
}

const OWN_REQUESTS = ['document', 'fetch', 'xhr', 'ping', 'other']

/** Styles, scripts and pictures that loaded are noise. So is a page that loaded, which has a line of its own. */
function isWorthALine(event: TimelineEvent): event is Exclude<Listed, { type: 'end' | 'call' }> {
  if (event.type === 'tab') return event.tab > 0
  if (event.type !== 'request') return !['capture', 'state', 'frame_gone'].includes(event.type)
  if (event.status === null || event.status >= 400 || event.method !== 'GET') return true
  return event.kind !== 'document' && OWN_REQUESTS.includes(event.kind) && !event.url.endsWith('/favicon.ico')
}

/** A call's place lies between those of the events around it. */
function callLines(events: readonly TimelineEvent[], calls: readonly HostedCall[]): Line[] {
  let next = 0
  return calls.map((call, index) => {
    while ((events[next]?.at ?? Number.POSITIVE_INFINITY) <= call.at_ms) next++
    return { place: next - 1 + (index + 1) / (calls.length + 1), event: { type: 'call', at: call.at_ms, call } }
  })
}

export function storyOf({ events, ended }: Timeline, calls: readonly HostedCall[] = []): Story {
  const lines = events.flatMap((event, place): Line[] => (isWorthALine(event) ? [{ place, event }] : []))
  for (const line of callLines(events, calls)) lines.push(line)
  lines.sort((a, b) => a.place - b.place)
  const at = Math.max(events.at(-1)?.at ?? 0, calls.at(-1)?.at_ms ?? 0)
  lines.push({ place: events.length, event: { type: 'end', at, why: ended } })
  return {
    lines,
    frames: events.flatMap((capture, place) => (capture.type === 'capture' ? [{ place, capture }] : [])),
  }
}

/** The index of the frame that shows what came of the event at `place`. */
export function frameAt({ frames }: Story, place: number): number {
  const next = frames.findIndex((frame) => frame.place >= place)
  return next === -1 ? frames.length - 1 : next
}

export function lineAt({ lines }: Story, place: number): Line | undefined {
  return lines.findLast((line) => line.place <= place) ?? lines[0]
}

export function pathOf(url: string): string {
  const address = URL.parse(url)
  return address?.host ? address.pathname + address.search + address.hash : url
}

function bearsOn({ find, request }: BrowserCheckpoint, event: Listed): boolean {
  if (event.type === 'action')
    return Object.values(event.action).some((part) => find && canonicalJson(part) === canonicalJson(find))
  return event.type === 'request' && request !== undefined && isAimedAt(request, event)
}

/** Where a checkpoint went wrong: where it was lost, else the last thing that was done about it, else the end. */
export function failureOf({ lines }: Story, checkpoint: BrowserCheckpoint): Line | undefined {
  const changes = lines.filter(({ event }) => event.type === 'checkpoint' && event.id === checkpoint.id)
  const lost = changes.length > 1 ? changes.at(-1) : undefined
  if (lost?.event.type === 'checkpoint' && !lost.event.holds) return lost
  return lines.findLast(({ event }) => bearsOn(checkpoint, event)) ?? lines.at(-1)
}

/** The ids of the checkpoints that held at `place`. */
export function heldAt({ lines }: Story, place: number): Set<string> {
  const held = new Set<string>()
  for (const { event } of lines.filter((line) => line.place <= place)) {
    if (event.type === 'checkpoint') held[event.holds ? 'add' : 'delete'](event.id)
  }
  return held
}
