import type { Tally } from '../statistics.ts'
import { add, chanceOfAtMost, type Distribution, hypergeometric, logChoose } from './distribution.ts'

/** One cell in two runs. Every test here asks whether `after` passes less often than chance explains. */
export interface Pair {
  before: Tally
  after: Tally
}

export interface CellTest {
  /** One-sided Fisher. */
  p_value: number
  /** The chance that some cell, of all those compared, would look at least this bad. */
  adjusted_p_value: number
}

/** Equal p-values that were summed in different orders must still count as equal. */
const ROUNDING = 1 + 1e-9

export function isAtMost(p: number, limit: number): boolean {
  return p <= limit * ROUNDING
}

function marginsKey({ before, after }: Pair): string {
  return `${before.graded} ${after.graded} ${before.passed + after.passed}`
}

/** Cells with the same sizes and total of passes share a distribution, and a large run has few such kinds. */
function kindsOf(pairs: readonly Pair[]): Map<string, { byChance: Distribution; cells: number }> {
  const kinds = new Map<string, { byChance: Distribution; cells: number }>()
  for (const pair of pairs) {
    const { before, after } = pair
    const kind = kinds.get(marginsKey(pair)) ?? {
      byChance: hypergeometric(before.graded + after.graded, before.passed + after.passed, after.graded),
      cells: 0,
    }
    kind.cells++
    kinds.set(marginsKey(pair), kind)
  }
  return kinds
}

/** The exact test stratified by cell: the chance of so few passes in all, were each cell's dealt between the runs. */
export function stratifiedP(pairs: readonly Pair[]): number {
  let total: Distribution = { first: 0, chances: Float64Array.of(1), cut: 0 }
  for (const { byChance, cells } of kindsOf(pairs).values()) {
    // A cell in which every attempt ended alike only shifts the sum.
    if (byChance.chances.length === 1) total.first += byChance.first * cells
    else for (let added = 0; added < cells; added++) total = add(total, byChance)
  }
  return chanceOfAtMost(
    total,
    pairs.reduce((sum, { after }) => sum + after.passed, 0),
  )
}

/** The chance that a cell's p-value comes out at `p` or below. For a steady cell that is none at all. */
function chanceOfReaching({ chances, cut }: Distribution, p: number): number {
  let reached = cut
  for (const chance of chances) {
    if (!isAtMost(reached + chance, p)) break
    reached += chance
  }
  return Math.min(1, reached)
}

/**
 * Tests each cell, and adjusts by the exact distribution of the smallest p-value. Bonferroni would charge for
 * steady cells, which cannot raise an alarm, and so miss one dead task among twenty.
 */
export function cellTests(pairs: readonly Pair[]): CellTest[] {
  const kinds = kindsOf(pairs)
  const adjust = (p: number): number => {
    let logOfNone = 0
    for (const { byChance, cells } of kinds.values()) logOfNone += cells * Math.log1p(-chanceOfReaching(byChance, p))
    return Math.max(p, -Math.expm1(logOfNone))
  }
  const known = new Map<string, CellTest>()
  return pairs.map((pair) => {
    const key = `${marginsKey(pair)} ${pair.after.passed}`
    const byChance = kinds.get(marginsKey(pair))?.byChance
    const p_value = known.get(key)?.p_value ?? (byChance ? chanceOfAtMost(byChance, pair.after.passed) : 1)
    const test = known.get(key) ?? { p_value, adjusted_p_value: adjust(p_value) }
    known.set(key, test)
    return test
  })
}

/**
 * Null when runs of these sizes could give a p-value of `limit`, as they would if every attempt went from passing
 * to failing. Otherwise the number of repeats, on both sides, that could.
 */
export function repeatsNeeded(pairs: readonly Pair[], limit: number): number | null {
  const reaches = (logOfWays: number): boolean => isAtMost(Math.exp(-logOfWays), limit)
  const ways = pairs.reduce((sum, { before, after }) => sum + logChoose(before.graded + after.graded, after.graded), 0)
  if (pairs.length === 0 || reaches(ways)) return null
  let repeats = 1
  while (!reaches(pairs.length * logChoose(2 * repeats, repeats))) repeats++
  return repeats
}

export function reversed(pairs: readonly Pair[]): Pair[] {
  return pairs.map(({ before, after }) => ({ before: after, after: before }))
}
