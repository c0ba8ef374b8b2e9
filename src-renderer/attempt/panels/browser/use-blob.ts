import { useEffect, useState } from 'react'
import { call } from '../../../api/client.ts'

const KEPT = 200

/** By hash, so nothing in it goes out of date. Oldest first. */
const cache = new Map<string, string>()

/** A stored screenshot or outline: undefined until the first has come, and null if it is not in the store. */
export function useBlob(
  method: 'attempts.image' | 'attempts.document',
  sha256: string | null,
): string | null | undefined {
  // The last one stays until the next has come, so that scrubbing does not flash.
  const [last, setLast] = useState<string | null>()
  useEffect(() => {
    if (sha256 === null) return undefined
    if (cache.has(sha256)) return void setLast(cache.get(sha256))
    let wanted = true
    void call(method, { sha256 }).then((outcome) => {
      const blob = outcome.ok ? outcome.value : null
      if (blob) cache.set(sha256, blob)
      for (const oldest of [...cache.keys()].slice(0, -KEPT)) cache.delete(oldest)
      if (wanted) setLast(blob)
    })
    return () => {
      wanted = false
    }
  }, [method, sha256])
  return sha256 === null ? null : (cache.get(sha256) ?? last)
}
