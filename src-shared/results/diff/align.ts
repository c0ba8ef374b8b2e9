import { diffArrays } from 'diff'

export type Change = 'same' | 'changed' | 'removed' | 'added'

/** One row of two lists laid side by side. A side is null where it has nothing to match the other. */
export interface Aligned<T> {
  change: Change
  before: T | null
  after: T | null
}

type Key<T> = (item: T) => string
type Match = [before: number, after: number]

/** The search for the best alignment costs the square of this. */
const MAX_EDITS = 1000

/** Lists too unlike to search are matched place by place, which still finds where they first part. */
function matchesByPlace(before: readonly string[], after: readonly string[]): Match[] {
  return before.flatMap((key, index): Match[] => (key === after[index] ? [[index, index]] : []))
}

function matchesOf(before: string[], after: string[]): Match[] {
  // What only one side has can match nothing, so leaving it out keeps long unrelated stretches cheap.
  const sharedPlaces = (own: string[], other: Set<string>): number[] =>
    own.flatMap((key, index) => (other.has(key) ? [index] : []))
  const left = sharedPlaces(before, new Set(after))
  const right = sharedPlaces(after, new Set(before))
  const runs = diffArrays(
    left.map((index) => before[index]),
    right.map((index) => after[index]),
    { maxEditLength: MAX_EDITS },
  )
  if (!runs) return matchesByPlace(before, after)
  const matches: Match[] = []
  let [onLeft, onRight] = [0, 0]
  for (const { added, removed, count } of runs) {
    for (let offset = 0; offset < count && !added && !removed; offset++) {
      matches.push([left[onLeft + offset] ?? 0, right[onRight + offset] ?? 0])
    }
    if (!added) onLeft += count
    if (!removed) onRight += count
  }
  return matches
}

function alignBy<T>(before: readonly T[], after: readonly T[], keys: readonly Key<T>[], change: Change): Aligned<T>[] {
  const [key, ...looser] = keys
  if (!key || before.length === 0 || after.length === 0) {
    return [
      ...before.map((item): Aligned<T> => ({ change: 'removed', before: item, after: null })),
      ...after.map((item): Aligned<T> => ({ change: 'added', before: null, after: item })),
    ]
  }
  const parts: Aligned<T>[][] = []
  let [left, right] = [0, 0]
  for (const [onLeft, onRight] of matchesOf(before.map(key), after.map(key))) {
    parts.push(alignBy(before.slice(left, onLeft), after.slice(right, onRight), looser, 'changed'))
    parts.push([{ change, before: before[onLeft] ?? null, after: after[onRight] ?? null }])
    left = onLeft + 1
    right = onRight + 1
  }
  parts.push(alignBy(before.slice(left), after.slice(right), looser, 'changed'))
  return parts.flat()
}

/** Items equal by `identity` are the same. Between those, items equal by `likeness` are one item that changed. */
export function align<T>(before: readonly T[], after: readonly T[], identity: Key<T>, likeness?: Key<T>): Aligned<T>[] {
  const isSame = (row: Aligned<T>): boolean =>
    row.before !== null && row.after !== null && identity(row.before) === identity(row.after)
  return alignBy(before, after, likeness ? [identity, likeness] : [identity], 'same').map((row) =>
    row.change === 'changed' && isSame(row) ? { ...row, change: 'same' } : row,
  )
}
