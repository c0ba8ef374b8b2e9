import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import type { TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import type { Snapshot } from '../../../../src-shared/evidence/state.ts'
import { datesIn } from './days.ts'
import { downloadProposals } from './downloads.ts'
import { guardProposals } from './guards.ts'
import { type ListsOfTab, listChecks } from './lists.ts'
import { type Documents, servedChecks } from './served-state.ts'
import { holdsEntered, type Knowledge, wordsIn } from './steady.ts'
import { OF_VIEW, storageChecks } from './storage.ts'
import { type Proposal, requestProposals, type Write, writesIn } from './writes.ts'

/** What was seen of one job, with its passwords still in it. */
export interface Traces {
  events: readonly TimelineEvent[]
  startUrl: string
  /** Readings of `STORAGE_SCRIPT`. */
  storage: { before: Snapshot | undefined; after: Snapshot | undefined }
  lists?: readonly ListsOfTab[]
  /** The start page's HTML. */
  markup?: string | undefined
  served?: { before: Documents; after: Documents }
}

export const MARKUP_SCRIPT = 'document.documentElement.outerHTML'

/** What a job left behind, as the checks that demand it however the job is done. */
export interface Outcome {
  proposals: Proposal[]
  state: StateCheck[]
  writes: Write[]
  /** What was stored, sent or saved says what was done, and not only that something was. */
  isTelling: boolean
}

export function outcomeOf(
  { events, startUrl, storage, lists, served, markup }: Traces,
  given: Omit<Knowledge, 'known'>,
): Outcome {
  const held = [markup, storage.before, [...(served?.before.values() ?? [])]]
  const knowledge = { ...given, known: new Set(wordsIn(held)), oldDates: new Set(datesIn(held)) }
  const writes = writesIn(events, startUrl, knowledge)
  const { checks = [], covered = new Set() } = served
    ? servedChecks(served.before, served.after, writes, knowledge)
    : {}
  const isRead = (write: Write): boolean => covered.has(write)
  const proposals = [
    ...requestProposals(writes, knowledge, isRead),
    ...guardProposals(writes, events, knowledge, isRead),
    ...downloadProposals(events, knowledge),
  ]
  const state = [...checks, ...storageChecks(storage.before, storage.after, knowledge, writes.length > 0)]
  const tells = ({ checkpoint: { request, count } }: Proposal): boolean =>
    count !== 0 &&
    (request?.method !== 'POST' || Boolean(request.json ?? request.form) || /\d/.test(request.path ?? ''))
  // An id that may be a new one does not say which record was meant.
  const isVague = ({ checkpoint: { request, count } }: Proposal): boolean =>
    count !== 0 && Boolean(request?.path?.includes('*')) && !holdsEntered(request?.json ?? request?.form, knowledge)
  const isTelling = state.some(({ id }) => !OF_VIEW.test(id)) || (proposals.some(tells) && !proposals.some(isVague))
  const shown = isTelling ? [] : listChecks(lists ?? [], events, startUrl, knowledge)
  return { proposals, state: [...state, ...shown], writes, isTelling }
}
