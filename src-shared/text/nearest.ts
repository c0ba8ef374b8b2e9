import { closest } from 'fastest-levenshtein'

/** The known name that `typed` most resembles, for "did you mean" hints. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  return known.length === 0 ? undefined : closest(typed.slice(0, 200), known)
}
