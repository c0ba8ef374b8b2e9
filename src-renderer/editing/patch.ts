import { splice } from '../../src-shared/pack/editing/part.ts'

/** The one stretch in which two texts differ. */
export interface Patch {
  start: number
  removed: string
  inserted: string
}

export function patchBetween(before: string, after: string): Patch {
  const most = Math.min(before.length, after.length)
  let start = 0
  while (start < most && before.charCodeAt(start) === after.charCodeAt(start)) start++
  // Never between the halves of an emoji.
  if (start > 0 && /[\ud800-\udbff]/.test(before.charAt(start - 1))) start--
  let tail = 0
  while (
    tail < most - start &&
    before.charCodeAt(before.length - tail - 1) === after.charCodeAt(after.length - tail - 1)
  )
    tail++
  if (tail > 0 && /[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--
  // A plain slice would keep the whole of each text in memory for as long as it can be undone.
  const copy = (text: string): string => structuredClone(text.slice(start, text.length - tail))
  return { start, removed: copy(before), inserted: copy(after) }
}

export function patched(text: string, { start, removed, inserted }: Patch): string {
  return splice(text, start, start + removed.length, inserted)
}

export function inverse({ start, removed, inserted }: Patch): Patch {
  return { start, removed: inserted, inserted: removed }
}
