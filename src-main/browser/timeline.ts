import type { Timeline, TimelineEvent } from '../../src-shared/evidence/browser.ts'
import { checkpointChanges } from '../../src-shared/grading/browser/grade-browser.ts'
import type { BrowserCheckpoint } from '../../src-shared/pack/browser.ts'
import { compact } from './compact.ts'
import { Concealer, hider } from './conceal.ts'
import type { Session } from './session.ts'

/** What a session saw, fit to be kept, and functions that hide in other text all that it masks, or only what was typed. */
export function recordOf(
  { log, finds, startUrl }: Session,
  seen: readonly TimelineEvent[],
  checkpoints: readonly BrowserCheckpoint[],
  ended: Timeline['ended'],
): { timeline: Timeline; hide(text: string): string; hideTyped(text: string): string } {
  const concealer = new Concealer(log.concealed, checkpoints, finds)
  const events = compact(seen.map((event) => concealer.event(event, log.maskedActions.has(event))))
  const timeline = { start_url: startUrl, finds, events, ended }
  const changes = Map.groupBy(checkpointChanges(checkpoints, timeline), ({ index }) => Math.max(index, 0))
  let at = 0
  const noted = events.flatMap((event, index): TimelineEvent[] => {
    // Events are in the order of their arrival, which the clocks of several processes do not always agree with.
    at = Math.max(at, event.at)
    return [
      { ...event, at },
      ...(changes.get(index) ?? []).map(({ id, holds }) => ({ at, type: 'checkpoint' as const, id, holds })),
    ]
  })
  const typed = seen.flatMap((event) =>
    log.maskedActions.has(event) && event.type === 'action' && 'fill' in event.action ? event.action.with : [],
  )
  return { timeline: { ...timeline, events: noted }, hide: concealer.hide, hideTyped: hider(typed) }
}
