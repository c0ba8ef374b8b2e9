import { screenshotsIn } from '../../src-shared/evidence/browser.ts'
import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import type { EarlierValue } from '../../src-shared/evidence/reading.ts'
import { UserError } from '../../src-shared/problem.ts'
import type { Attempt, AttemptRow } from '../../src-shared/results/attempt.ts'
import { readDocuments } from './blobs.ts'
import type { Store } from './sqlite.ts'
import type { Tables } from './tables.ts'

/** Evidence as it is stored: its documents are blobs, named here by their hashes. The timeline names its images. */
export type StoredEvidence = Omit<Evidence, 'documents' | 'images'> & { documents: string[] }

/** Small enough that a page of 8 MB replies still fits in memory. */
const RECORDS_PER_PAGE = 50

const EARLIER_VALUES = 20

function lightRow({ run_id, id, citation_supported, ...columns }: Tables['attempts']): AttemptRow {
  return {
    attempt_id: id,
    ...columns,
    citation_supported: citation_supported === null ? null : citation_supported === 1,
  }
}

export async function attemptRows(
  store: Store,
  runId: string,
  page?: { offset: number; limit: number },
): Promise<AttemptRow[]> {
  const all = store.selectFrom('attempts').selectAll().where('run_id', '=', runId).orderBy('position')
  const rows = await (page ? all.limit(page.limit).offset(page.offset) : all).execute()
  return rows.map(lightRow)
}

export async function cellRows(
  store: Store,
  runId: string,
  cell: { task_id: string; variant: string },
): Promise<AttemptRow[]> {
  const rows = await store
    .selectFrom('attempts')
    .selectAll()
    .where('run_id', '=', runId)
    .where('task_id', '=', cell.task_id)
    .orderBy('position')
    .execute()
  return rows.filter(({ variant }) => variant === cell.variant).map(lightRow)
}

export async function storedPositions(store: Store, runId: string): Promise<Set<number>> {
  const rows = await store.selectFrom('attempts').select('position').where('run_id', '=', runId).execute()
  return new Set(rows.map(({ position }) => position))
}

/** Every attempt of a run, in the order of its plan, without holding them all. */
export async function* attemptRecords(store: Store, runId: string): AsyncGenerator<Attempt> {
  for (let after: number | undefined = -1; after !== undefined; ) {
    const page: { position: number; record: string }[] = await store
      .selectFrom('attempt_records')
      .select(['position', 'record'])
      .where('run_id', '=', runId)
      .where('position', '>', after)
      .orderBy('position')
      .limit(RECORDS_PER_PAGE)
      .execute()
    for (const { record } of page) yield JSON.parse(record) as Attempt
    after = page.at(-1)?.position
  }
}

export async function getAttempt(
  store: Store,
  attemptId: string,
  { withDocuments = false } = {},
): Promise<{ attempt: Attempt; evidence: Evidence }> {
  const row = await store
    .selectFrom('attempts')
    .innerJoin('attempt_records as records', (join) =>
      join.onRef('records.run_id', '=', 'attempts.run_id').onRef('records.position', '=', 'attempts.position'),
    )
    .select(['record', 'evidence'])
    .where('id', '=', attemptId)
    .executeTakeFirst()
  if (!row)
    throw new UserError({ message: `there is no attempt ${attemptId}`, fix: 'open its run to see its attempts' })
  const stored = JSON.parse(row.evidence) as StoredEvidence
  const pictured = stored.browser && screenshotsIn(stored.browser)
  const images = pictured && withDocuments ? { images: await readDocuments(store, pictured, 'base64') } : {}
  const documents = withDocuments ? await readDocuments(store, stored.documents) : {}
  return { attempt: JSON.parse(row.record) as Attempt, evidence: { ...stored, documents, ...images } }
}

export function earlierValues(store: Store, oracleKey: string): Promise<EarlierValue[]> {
  return store
    .selectFrom('oracle_values')
    .select(['value', 'last_seen_at'])
    .where('oracle_key', '=', oracleKey)
    .orderBy('last_seen_at', 'desc')
    .limit(EARLIER_VALUES)
    .execute()
}
