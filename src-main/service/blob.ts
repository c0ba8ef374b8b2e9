import { UserError } from '../../src-shared/problem.ts'
import { readDocuments } from '../store/blobs.ts'
import type { Store } from '../store/sqlite.ts'

export async function storedBlob(store: Store, sha256: string, as: 'utf8' | 'base64'): Promise<string> {
  const content = (await readDocuments(store, [sha256], as))[sha256]
  if (content !== undefined) return content
  throw new UserError({
    message: 'this part of the evidence is not in the store',
    fix: 'it may have been pruned, or left out of its bundle; run the task again to see it',
  })
}
