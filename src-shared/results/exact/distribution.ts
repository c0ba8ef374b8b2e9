/** The chances of the whole numbers from `first` up. */
export interface Distribution {
  first: number
  chances: Float64Array
  /** The chance of the far tails that were cut off. It is added to every p-value, which errs towards no alarm. */
  cut: number
}

/** Cutting tails below this keeps a sum over 100,000 cells a few thousand values wide. */
const NEGLIGIBLE = 1e-22

const logFactorials = [0]

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++) {
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next))
  }
  return logFactorials[n] ?? 0
}

export function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k)
}

function withoutFarTails({ first, chances, cut }: Distribution): Distribution {
  let [start, end, lost] = [0, chances.length, cut]
  while (end - start > 1 && (chances[start] ?? 0) < NEGLIGIBLE) lost += chances[start++] ?? 0
  while (end - start > 1 && (chances[end - 1] ?? 0) < NEGLIGIBLE) lost += chances[--end] ?? 0
  return { first: first + start, chances: chances.subarray(start, end), cut: lost }
}

/** How many of `passes` land among `drawn` attempts out of `total`, if chance alone deals them. */
export function hypergeometric(total: number, passes: number, drawn: number): Distribution {
  const first = Math.max(0, drawn - (total - passes))
  const chances = Float64Array.from({ length: Math.min(drawn, passes) - first + 1 }, (_, index) => {
    const count = first + index
    return Math.exp(logChoose(passes, count) + logChoose(total - passes, drawn - count) - logChoose(total, drawn))
  })
  return withoutFarTails({ first, chances, cut: 0 })
}

/** The distribution of the sum of two independent counts. */
export function add(wide: Distribution, narrow: Distribution): Distribution {
  const from = wide.chances
  const chances = new Float64Array(from.length + narrow.chances.length - 1)
  narrow.chances.forEach((weight, shift) => {
    for (let index = 0; index < from.length; index++) {
      chances[index + shift] = (chances[index + shift] ?? 0) + (from[index] ?? 0) * weight
    }
  })
  return withoutFarTails({ first: wide.first + narrow.first, chances, cut: wide.cut + narrow.cut })
}

export function chanceOfAtMost({ first, chances, cut }: Distribution, count: number): number {
  if (count >= first + chances.length - 1) return 1
  const tail = chances.subarray(0, Math.max(0, count - first + 1)).reduce((sum, chance) => sum + chance, cut)
  return Math.min(1, tail)
}
