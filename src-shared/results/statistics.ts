export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length
}

export interface Tally {
  passed: number
  graded: number
}

export type Interval = [low: number, high: number]

const Z_95 = 1.959963984540054

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

export function sumOf(tallies: readonly Tally[]): Tally {
  return { passed: sum(tallies.map(({ passed }) => passed)), graded: sum(tallies.map(({ graded }) => graded)) }
}

function wilson(rate: number, size: number): Interval {
  const spread = Z_95 ** 2 / size
  const centre = (rate + spread / 2) / (1 + spread)
  const half = (Z_95 * Math.sqrt((rate * (1 - rate)) / size + spread / (4 * size))) / (1 + spread)
  return [rate === 0 ? 0 : centre - half, rate === 1 ? 1 : centre + half]
}

/**
 * A 95% Wilson interval on the effective sample size, so that repeats of one task do not pass for
 * independent evidence. Where the data cannot show how alike the repeats are (one task, or a rate of
 * 0% or 100%), each task counts once.
 */
export function clusteredInterval(clusters: readonly Tally[]): Interval | null {
  const total = sum(clusters.map(({ graded }) => graded))
  if (total === 0) return null
  const rate = sum(clusters.map(({ passed }) => passed)) / total
  const fewest = total ** 2 / sum(clusters.map(({ graded }) => graded ** 2))
  if (clusters.length === 1 || rate === 0 || rate === 1) return wilson(rate, fewest)

  const residuals = sum(clusters.map(({ passed, graded }) => (passed - rate * graded) ** 2))
  const variance = (clusters.length / (clusters.length - 1)) * (residuals / total ** 2)
  const effective = (rate * (1 - rate)) / variance
  return wilson(rate, Math.min(total, Math.max(fewest, effective)))
}

/** For each k, the chance that k attempts at a cell all pass: C(passed, k) / C(graded, k), averaged over cells. */
export function passK(cells: readonly Tally[]): Record<string, number> {
  const totals: { chance: number; cells: number }[] = []
  for (const { passed, graded } of cells) {
    let chance = 1
    for (let drawn = 0; drawn < graded; drawn++) {
      chance *= Math.max(0, passed - drawn) / (graded - drawn)
      totals[drawn] = { chance: (totals[drawn]?.chance ?? 0) + chance, cells: (totals[drawn]?.cells ?? 0) + 1 }
    }
  }
  return Object.fromEntries(totals.map((total, drawn) => [drawn + 1, total.chance / total.cells]))
}

/** Nearest rank, so the result is always a value that was measured. */
export function percentile(sorted: ArrayLike<number>, share: number): number {
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN
}
