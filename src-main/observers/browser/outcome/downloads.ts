// What a page saved.
import type { DownloadEvent, TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { canonicalJson, type Json, type JsonObject, parseOrUndefined } from '../../../../src-shared/json.ts'
import { steadyPartsOf } from '../../../../src-shared/text/fresh.ts'
import { literally } from '../../../../src-shared/text/literally.ts'
import { type Knowledge, steady } from './steady.ts'
import { asObject, MAX_BODY_LENGTH, type Proposal } from './writes.ts'

const MAX_CONTENT_LENGTH = 2000
const START_LENGTH = 300

/** An id or a time, which cannot run on into the next field or row. */
const MADE_UP = '[\\w:.+ -]+'

const partsOf = (text: string): string[] =>
  steadyPartsOf(text).flatMap((part) => part.split(new Date().toISOString().slice(0, 10)))

/** The text itself, or a pattern with a gap wherever something was made up. */
function textOrPattern(text: string): string | JsonObject {
  const parts = partsOf(text)
  return parts.length === 1 ? text : { $matches: `^(?-i:${parts.map(literally).join(MADE_UP)})$` }
}

/** Too long for a pack to hold. A table with other rows tends to start otherwise, or to have more or fewer. */
function longContentOf(name: string, text: string, { entered }: Knowledge): JsonObject | undefined {
  const typed = entered.find((one) => one.length >= 4 && text.includes(one))
  const start = partsOf(text)[0]?.slice(0, START_LENGTH) ?? ''
  if (!/\.([ct]sv|jsonl|ndjson)$/i.test(name)) return typed || start ? { $contains: typed ?? start } : undefined
  const rows = text.slice(start.length).trimEnd().split('\n').length - 1
  return {
    $matches: `^(?-i:${literally(start)})(?:[^\\n]*\\n){${rows}}[^\\n]+\\s*$`,
    ...(typed && { $contains: typed }),
  }
}

function contentOf({ name, content = '\0' }: DownloadEvent, knowledge: Knowledge): string | JsonObject | undefined {
  if (content.includes('\0') || knowledge.hidden.some((secret) => content.includes(secret))) return undefined
  const data = parseOrUndefined(content)
  const fields = typeof data === 'object' && data !== null ? steady(data as Json, knowledge) : undefined
  if (fields !== undefined && JSON.stringify(fields).length <= MAX_BODY_LENGTH) return asObject(fields)
  const text = content.replaceAll('\r\n', '\n')
  return text.length <= MAX_CONTENT_LENGTH ? textOrPattern(text) : longContentOf(name, text, knowledge)
}

export function downloadProposals(events: readonly TimelineEvent[], knowledge: Knowledge): Proposal[] {
  const all = events.flatMap((event, place): Proposal[] => {
    if (event.type !== 'download') return []
    const content = contentOf(event, knowledge)
    const download = { name: textOrPattern(event.name), ...(content !== undefined && { content }) }
    return [{ place, checkpoint: { id: 'saved file', download } }]
  })
  return [...new Map(all.map((one) => [canonicalJson(one.checkpoint), one])).values()]
}
