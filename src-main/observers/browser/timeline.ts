import { checkpointChanges } from '../../../src-shared/checks/browser/grade-browser.ts'
import type { ScopedCheckpoint, Step } from '../../../src-shared/checks/browser/schema.ts'
import { MASKED, type Timeline, type TimelineEvent } from '../../../src-shared/evidence/browser.ts'
import { compact } from './compact.ts'
import { Concealer, wholeTexts } from './conceal.ts'
import type { Session } from './session.ts'

interface SessionRecord {
  timeline: Timeline
  /** What was typed into masked fields, or expected of them. */
  passwords: string[]
  /** All that the timeline hides, which other evidence must hide too. */
  masked: string[]
  hide(text: string): string
}

function expectedOfMaskedFields(event: TimelineEvent): string[] {
  const matches = event.type === 'state' ? event.changes.flatMap((change) => change.matches) : []
  const tests = matches.flatMap(({ value, tested = [] }) => (value === MASKED ? tested : []))
  return tests.flatMap(({ test }) => (typeof test.value === 'string' ? test.value : []))
}

/** Notes, for people to read, where each checkpoint came to hold or ceased to. */
export function withCheckpointEvents(timeline: Timeline, checkpoints: readonly ScopedCheckpoint[]): Timeline {
  const changes = Map.groupBy(checkpointChanges(checkpoints, timeline), ({ index }) => Math.max(index, 0))
  let at = 0
  const events = timeline.events.flatMap((event, index): TimelineEvent[] => {
    // Events are in the order of their arrival, which the clocks of several processes do not always agree with.
    at = Math.max(at, event.at)
    return [
      { ...event, at },
      ...(changes.get(index) ?? []).map(({ id, holds }) => ({ at, type: 'checkpoint' as const, id, holds })),
    ]
  })
  return { ...timeline, events }
}

/** What a session saw, fit to be kept. */
export function recordOf(
  { log, finds, startUrl, contextId }: Session,
  seen: readonly TimelineEvent[],
  checkpoints: readonly ScopedCheckpoint[],
  ended: Timeline['ended'],
  reference: readonly Step[] = [],
): SessionRecord {
  const known = reference.flatMap((step) => ('fill' in step ? step.with : []))
  const isOwnValue = (event: TimelineEvent): boolean =>
    known.length > 0 && event.type === 'action' && 'fill' in event.action && !known.includes(event.action.with)
  const concealer = new Concealer(log.concealed, checkpoints, finds)
  const events = compact(
    seen.map((event) => {
      const isMasked = log.maskedActions.has(event)
      return { ...concealer.event(event, isMasked), ...(isMasked && isOwnValue(event) && { own_value: true as const }) }
    }),
  )
  const lent = contextId === undefined || undefined
  const timeline: Timeline = { start_url: startUrl, finds, events, ended, downloads: true, lent }
  const typed = seen.flatMap((event) =>
    log.maskedActions.has(event) && event.type === 'action' && 'fill' in event.action ? event.action.with : [],
  )
  return {
    timeline: withCheckpointEvents(timeline, checkpoints),
    passwords: [...new Set([...wholeTexts(typed), ...events.flatMap(expectedOfMaskedFields)])],
    masked: wholeTexts(log.concealed),
    hide: concealer.hide,
  }
}
