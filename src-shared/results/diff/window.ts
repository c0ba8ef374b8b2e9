/** A stretch of a list that is too long to show whole. */
export interface Window<T> {
  items: T[]
  /** How many are left out before it, which is also the index of its first item. */
  skipped: number
  /** How many are left out after it. */
  remaining: number
}

/** At most `size` items, placed so that `focus` is among them with some of what led up to it. */
export function windowAround<T>(all: readonly T[], focus: number, size: number): Window<T> {
  const skipped = Math.max(0, Math.min(focus - Math.floor(size / 3), all.length - size))
  const items = all.slice(skipped, skipped + size)
  return { items, skipped, remaining: all.length - skipped - items.length }
}
