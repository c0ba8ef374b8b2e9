import { sql } from 'kysely'
import { inBatches } from './batches.ts'
import type { Store } from './sqlite.ts'

/** Deletes runs with their attempts, and every blob that no other run uses. Oracles' earlier values stay. */
export async function deleteRuns(store: Store, runIds: readonly string[]): Promise<void> {
  await store.transaction().execute(async (db) => {
    await inBatches(runIds, (ids) => db.deleteFrom('runs').where('id', 'in', ids).execute())
    await db.deleteFrom('blobs').where('sha256', 'not in', db.selectFrom('run_blobs').select('sha256')).execute()
  })
}

/** Gives the space of deleted rows back to the disk. */
export async function compact(store: Store): Promise<void> {
  await sql`vacuum`.execute(store)
  await sql`pragma wal_checkpoint(truncate)`.execute(store)
}

export async function storeBytes(store: Store): Promise<number> {
  const size = sql<{ bytes: number }>`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`
  return (await size.execute(store)).rows[0]?.bytes ?? 0
}
