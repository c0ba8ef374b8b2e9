import { isLookingAround, type TimelineEvent } from '../../../src-shared/evidence/browser.ts'
import { canonicalJson } from '../../../src-shared/json.ts'

const APPROACH_MS = 2000

/** A driver scrolls a page to reach an element in one of its frames, which that page's probe cannot know. */
export function isApproach(events: readonly TimelineEvent[], index: number): boolean {
  const scroll = events[index]
  if (scroll?.type !== 'action' || !('scroll' in scroll.action) || scroll.source !== 'script') return false
  const isDeed = (event: TimelineEvent): boolean => event.type === 'action' && !isLookingAround(event.action)
  return [events.slice(0, index).findLast(isDeed), events.slice(index).find(isDeed)].some(
    (near) =>
      near?.type === 'action' &&
      near.frame_url &&
      near.frame !== scroll.frame &&
      Math.abs(near.at - scroll.at) < APPROACH_MS,
  )
}

/** Joins what was typed key by key into one action, which stands where the typing began. */
export function compact(events: readonly TimelineEvent[]): TimelineEvent[] {
  const kept: TimelineEvent[] = []
  let typing: { field: string; place: number } | null = null
  for (const [index, event] of events.entries()) {
    if (isApproach(events, index)) continue
    const action = event.type === 'action' ? event.action : null
    const field =
      event.type === 'action' && 'fill' in event.action ? `${event.frame} ${canonicalJson(event.action.fill)}` : null
    const first: TimelineEvent | undefined = typing && field === typing.field ? kept[typing.place] : undefined
    if (typing && event.type === 'action' && first?.type === 'action')
      kept[typing.place] = { ...first, action: event.action, copied: event.copied, own_value: event.own_value }
    else {
      if (action) typing = field === null ? null : { field, place: kept.length }
      kept.push(event)
    }
  }
  return kept
}
