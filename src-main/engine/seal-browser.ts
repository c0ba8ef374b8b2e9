import type { Timeline, TimelineEvent } from '../../src-shared/evidence/browser.ts'
import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import type { Secrets } from '../secrets/secrets.ts'
import { sha256 } from '../system/hash.ts'

type Seen = Partial<Pick<Evidence, 'browser' | 'images' | 'documents'>>

/** Replaces the secrets in what the browser showed. A snapshot is named by its hash only after that. */
export function sealBrowser({ browser, images, documents: outlines = {} }: Seen, secrets: Secrets): Seen {
  if (!browser) return {}
  const documents: Evidence['documents'] = {}
  const sealed = (event: TimelineEvent): TimelineEvent => {
    // A password may be any word, even one of ours.
    if (event.type !== 'capture') return { ...secrets.redact(event), type: event.type } as TimelineEvent
    const outline = event.snapshot === null ? undefined : secrets.redact(outlines[event.snapshot])
    if (outline !== undefined) documents[sha256(outline)] = outline
    return { ...event, url: secrets.redact(event.url), snapshot: outline === undefined ? null : sha256(outline) }
  }
  const { start_url, finds, events, ended } = browser
  const timeline: Timeline = { ...secrets.redact({ start_url, finds }), events: events.map(sealed), ended }
  return { browser: timeline, images, documents }
}
