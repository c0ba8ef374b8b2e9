// What a page saved.
import type { DownloadEvent, TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { canonicalJson, type Json, type JsonObject, parseOrUndefined } from '../../../../src-shared/json.ts'
import { dayAfter } from '../../../../src-shared/match/dates.ts'
import { isSpokenOf } from '../../../../src-shared/match/relative-dates.ts'
import { steadyPartsOf } from '../../../../src-shared/text/fresh.ts'
import { literally } from '../../../../src-shared/text/literally.ts'
import { scopeNow } from '../../scope.ts'
import { isDayNamed, saidIn } from './days.ts'
import { type Knowledge, steady } from './steady.ts'
import { asObject, MAX_BODY_LENGTH, type Proposal } from './writes.ts'

const MAX_CONTENT_LENGTH = 2000
const START_LENGTH = 300

/** An id or a time, which cannot run on into the next field or row. */
const MADE_UP = '[\\w:.+ -]+'

/** Today's date is a gap too, unless the user named that day. */
function partsOf(text: string, knowledge: Knowledge): string[] {
  const { startedAt, timezone } = knowledge.scope ?? scopeNow()
  const stamped = [undefined, timezone]
    .map((zone) => dayAfter(startedAt, 0, zone))
    .filter((day) => !isDayNamed(day, knowledge))
  return stamped.reduce((parts, day) => parts.flatMap((part) => part.split(day)), steadyPartsOf(text))
}

/** The text itself, or a pattern with a gap wherever something was made up. */
function textOrPattern(text: string, knowledge: Knowledge): string | JsonObject {
  const parts = partsOf(text, knowledge)
  if (parts.length === 1) return text
  const { scope = scopeNow() } = knowledge
  const today = dayAfter(scope.startedAt, 0, scope.timezone)
  const isChosen = steadyPartsOf(text).join().includes(today) && isSpokenOf(today, saidIn(knowledge), scope)
  return {
    $matches: `^(?-i:${parts.map(literally).join(MADE_UP)})$`,
    ...(isChosen && !isDayNamed(today, knowledge) && { $contains: { $today: 0 } }),
  }
}

/** Too long for a pack to hold. A table with other rows tends to start otherwise, or to have more or fewer. */
function longContentOf(name: string, text: string, knowledge: Knowledge): JsonObject | undefined {
  const typed = knowledge.entered.find((one) => one.length >= 4 && text.includes(one))
  const start = partsOf(text, knowledge)[0]?.slice(0, START_LENGTH) ?? ''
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
  return text.length <= MAX_CONTENT_LENGTH ? textOrPattern(text, knowledge) : longContentOf(name, text, knowledge)
}

export function downloadProposals(events: readonly TimelineEvent[], knowledge: Knowledge): Proposal[] {
  const all = events.flatMap((event, place): Proposal[] => {
    if (event.type !== 'download') return []
    const content = contentOf(event, knowledge)
    // Where the content shows what was chosen, a date in the name is the day of saving.
    const isShown = content !== undefined && /\d{4}-\d\d-\d\d/.test(event.content ?? '')
    const name = textOrPattern(event.name, isShown ? { ...knowledge, entered: [], pressed: [] } : knowledge)
    const download = { name, ...(content !== undefined && { content }) }
    return [{ place, checkpoint: { id: 'saved file', download } }]
  })
  return [...new Map(all.map((one) => [canonicalJson(one.checkpoint), one])).values()]
}
