import { promisify } from 'node:util'
import { gunzipSync, gzip } from 'node:zlib'
import type { Store } from './sqlite.ts'
import type { Tables } from './tables.ts'

/** Below this, compressing saves less than it costs. */
const WORTH_COMPRESSING_BYTES = 1024

export async function packBlob(sha256: string, text: string): Promise<Tables['blobs']> {
  const bytes = Buffer.from(text)
  if (bytes.length < WORTH_COMPRESSING_BYTES) return { sha256, encoding: 'identity', bytes }
  return { sha256, encoding: 'gzip', bytes: await promisify(gzip)(bytes) }
}

export async function readDocuments(store: Store, hashes: readonly string[]): Promise<Record<string, string>> {
  if (hashes.length === 0) return {}
  const blobs = await store.selectFrom('blobs').selectAll().where('sha256', 'in', hashes).execute()
  return Object.fromEntries(
    blobs.map(({ sha256, encoding, bytes }) => [
      sha256,
      (encoding === 'gzip' ? gunzipSync(bytes) : Buffer.from(bytes)).toString(),
    ]),
  )
}
