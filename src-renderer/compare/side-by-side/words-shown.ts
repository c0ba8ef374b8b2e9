import type { WordRun } from '../../../src-shared/results/diff/words.ts'

/**
 * One side's words, within `budget` characters. Long stretches that both sides share lose their middle first,
 * so that the differences stay in view. `start` is a part's place in that side's text.
 */
export function wordsShown(
  runs: readonly WordRun[],
  own: 'added' | 'removed',
  budget: number,
): { parts: (WordRun & { start: number })[]; hidden: number } {
  const context = Math.floor(budget / 16)
  const parts: (WordRun & { start: number })[] = []
  let [length, shown] = [0, 0]
  for (const { change, text } of runs) {
    if (change !== 'same' && change !== own) continue
    const [start, room] = [length, budget - shown]
    length += text.length
    if (room <= 0) continue
    const isFolded = change === 'same' && text.length > 3 * context
    const kept = isFolded ? `${text.slice(0, context)} … ${text.slice(-context)}` : text.slice(0, room)
    shown += isFolded ? 2 * context : kept.length
    parts.push({ change, text: kept, start })
  }
  return { parts, hidden: length - shown }
}
