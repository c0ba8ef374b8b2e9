import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import type { TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import type { Snapshot } from '../../../../src-shared/evidence/state.ts'
import { downloadProposals } from './downloads.ts'
import { guardProposals } from './guards.ts'
import { type Documents, servedChecks } from './served-state.ts'
import { type Knowledge, wordsIn } from './steady.ts'
import { OF_VIEW, storageChecks } from './storage.ts'
import { type Proposal, requestProposals, type Write, writesIn } from './writes.ts'

/** What was seen of one job, with its passwords still in it. */
export interface Traces {
  events: readonly TimelineEvent[]
  startUrl: string
  /** Readings of `STORAGE_SCRIPT`. */
  storage: { before: Snapshot | undefined; after: Snapshot | undefined }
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
  /** It says what was done, and not only that something was. */
  isTelling: boolean
}

export function outcomeOf(
  { events, startUrl, storage, served, markup }: Traces,
  given: Omit<Knowledge, 'known'>,
): Outcome {
  const knowledge = {
    ...given,
    known: new Set(wordsIn([markup, storage.before, [...(served?.before.values() ?? [])]])),
  }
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
  return { proposals, state, writes, isTelling: state.some(({ id }) => !OF_VIEW.test(id)) || proposals.some(tells) }
}
