import { isRecord } from './json.ts'
import { excerpt } from './text/excerpt.ts'

export interface Difference {
  /** A dotted path. */
  field: string
  recorded: unknown
  computed: unknown
}

/** Whether a field is to be left out, given its name and what the record has there. */
export type Leniency = (key: string, recorded: unknown) => boolean

/** Sums and logarithms may differ in their last digits from one machine to another. */
const RELATIVE_ERROR = 1e-9

function isSame(recorded: unknown, computed: unknown): boolean {
  if (typeof recorded !== 'number' || typeof computed !== 'number') return recorded === computed
  if (Number.isInteger(recorded) && Number.isInteger(computed)) return recorded === computed
  return Math.abs(recorded - computed) <= RELATIVE_ERROR * Math.max(Math.abs(recorded), Math.abs(computed))
}

/** Where a record first departs from what was worked out again, in the order of the latter's fields. */
export function firstDifference(recorded: unknown, computed: unknown, ignores?: Leniency): Difference | null {
  const areLists = Array.isArray(recorded) && Array.isArray(computed)
  if (!areLists && !(isRecord(recorded) && isRecord(computed))) {
    return isSame(recorded, computed) ? null : { field: '', recorded, computed }
  }
  const [ours, theirs] = [new Map(Object.entries(computed as object)), new Map(Object.entries(recorded as object))]
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    if (!areLists && ignores?.(key, theirs.get(key))) continue
    const below = firstDifference(theirs.get(key), ours.get(key), ignores)
    if (below) return { ...below, field: below.field === '' ? key : `${key}.${below.field}` }
  }
  return null
}

function shown(value: unknown): string {
  return value === undefined ? 'absent' : excerpt(JSON.stringify(value), 100)
}

/** `basis` completes "but … gives". */
export function describeDifference({ field, recorded, computed }: Difference, basis: string): string {
  return `"${field}" is ${shown(recorded)}, but ${basis} gives ${computed === undefined ? 'none' : shown(computed)}`
}
