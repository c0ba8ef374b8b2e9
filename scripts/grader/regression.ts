const [ROUNDS, STEP, SCALE] = [200, 0.15, 20]
/** A sign is kept if this many questions have it, and if its first weight is not next to nothing. */
const [FEWEST_QUESTIONS, LEAST_WEIGHT] = [3, 0.12]
/** How hard each weight is pulled to zero. One word's own weight is pulled less, since few replies speak for it. */
const shrinkageOf = (sign: string): number => (/^(?:word|near|earlier|later|pair) \p{L}/u.test(sign) ? 5 : 14)

export interface Example {
  question: string
  mentions: { isTrue: boolean; signs: string[] }[]
  isRight: boolean
  /** How many replies it counts as. */
  count: number
}

/**
 * Conditional logistic regression, by AdaGrad: a reply chooses one of its mentions, or none, with odds of e to the
 * score. Its label only says whether it chose a true one.
 */
function regress(examples: Example[], signs: string[]): Float64Array {
  const places = new Map(signs.map((sign, place) => [sign, place]))
  const rows = examples.map(({ mentions }) =>
    mentions.map((one) => one.signs.flatMap((sign) => places.get(sign) ?? [])),
  )
  const [weights, squares] = [new Float64Array(signs.length), new Float64Array(signs.length)]
  const shrinkages = signs.map(shrinkageOf)
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight, place) => -(shrinkages[place] ?? 0) * weight)
    examples.forEach(({ mentions, isRight, count }, index) => {
      const row = rows[index] ?? []
      const odds = row.map((held) => Math.exp(held.reduce((sum, place) => sum + (weights[place] ?? 0), 0)))
      const fitting = odds.map((one, at) => (mentions[at]?.isTrue === isRight ? one : 0))
      const [all, labelled] = [odds.reduce((a, b) => a + b, 1), fitting.reduce((a, b) => a + b, isRight ? 0 : 1)]
      row.forEach((held, at) => {
        const error = count * ((fitting[at] ?? 0) / labelled - (odds[at] ?? 0) / all)
        for (const place of held) slopes[place] = (slopes[place] ?? 0) + error
      })
    })
    slopes.forEach((slope, place) => {
      squares[place] = (squares[place] ?? 0) + slope ** 2
      weights[place] = (weights[place] ?? 0) + (STEP * slope) / Math.sqrt(squares[place] + 1)
    })
  }
  return weights
}

export function fit(examples: Example[]): Map<string, number> {
  const questions = new Map<string, Set<string>>()
  for (const { question, mentions } of examples) {
    for (const sign of mentions.flatMap(({ signs }) => signs)) {
      questions.set(sign, (questions.get(sign) ?? new Set<string>()).add(question))
    }
  }
  const common = [...questions].flatMap(([sign, { size }]) => (size >= FEWEST_QUESTIONS ? sign : [])).sort()
  const first = regress(examples, common)
  const kept = common.filter((_, place) => Math.abs(first[place] ?? 0) >= LEAST_WEIGHT)
  const weights = regress(examples, kept)
  return new Map(kept.map((sign, place) => [sign, Math.round((weights[place] ?? 0) * SCALE)]))
}
