import { isLookingAround, type TimelineEvent } from '../../evidence/browser.ts'
import { addressFits } from './addresses.ts'

/** Of the tabs that have shown this address, the last in which something was done, or else the last to show it. */
export function tabAt(pattern: string, events: readonly TimelineEvent[]): { tab: number; url: string } | undefined {
  const shown = events.flatMap((event) => (event.type === 'page' && addressFits(pattern, event.url) ? event : []))
  const byTab = new Map(shown.map((page) => [page.tab, page]))
  const used = events.flatMap((event) => (event.type === 'action' && !isLookingAround(event.action) ? event.tab : []))
  return byTab.get(used.findLast((tab) => byTab.has(tab)) ?? -1) ?? shown.at(-1)
}
