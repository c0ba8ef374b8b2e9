import { summarise } from '../../src-shared/results/summary.ts'
import type { Results } from './results.ts'

/** Several runs as one, for outputs that list attempts. */
export function mergedResults(parts: readonly [Results, ...Results[]]): Results {
  const [first] = parts
  if (parts.length === 1) return first
  const rows = parts.flatMap((part) => part.rows)
  return {
    run: null,
    target: parts.map(({ target }) => target).join(', '),
    rows,
    summary: summarise(first.summary.run_id, rows),
    async *attempts() {
      for (const part of parts) yield* part.attempts()
    },
    open: (id) => (parts.find((part) => part.rows.some(({ attempt_id }) => attempt_id === id)) ?? first).open(id),
    screenshot: first.screenshot,
  }
}
