const [ROUNDS, STEP, SCALE] = [80, 0.15, 20]
/** A sign is kept if this many questions have it, and if its weight is not next to nothing. */
const [FEWEST_QUESTIONS, LEAST_WEIGHT] = [3, 3]
/** How hard each weight is pulled to zero. One word's own weight is pulled less, since few replies speak for it. */
const shrinkageOf = (sign: string): number =>
  /^(?:word|inside|near|earlier|later|pair|answers|phrase|without) /.test(sign) ? 2 : 5

export interface Example {
  question: string
  mentions: { isTrue: boolean; signs: string[] }[]
  isRight: boolean
  /** How many replies it counts as. */
  count: number
}

function commonSigns(examples: Example[]): string[] {
  const questions = new Map<string, Set<string>>()
  for (const { question, mentions } of examples) {
    for (const sign of mentions.flatMap(({ signs }) => signs)) {
      const known = questions.get(sign) ?? new Set<string>()
      if (known.size < FEWEST_QUESTIONS) questions.set(sign, known.add(question))
    }
  }
  return [...questions].flatMap(([sign, { size }]) => (size >= FEWEST_QUESTIONS ? sign : [])).sort()
}

function sumAt(values: Float64Array, places: Int32Array): number {
  let sum = 0
  for (let at = 0; at < places.length; at++) sum += values[places[at] as number] as number
  return sum
}

/** An example, with each sign as its place among the common ones. */
type Row = Example & { held: Int32Array[] }

/**
 * Conditional logistic regression, by AdaGrad: a reply chooses one of its mentions, or none, with odds of e to the
 * score. Its label only says whether it chose a true one.
 */
function regress(rows: Row[], signs: string[]): Map<string, number> {
  const [weights, squares] = [new Float64Array(signs.length), new Float64Array(signs.length)]
  const shrinkages = signs.map(shrinkageOf)
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight, place) => -(shrinkages[place] ?? 0) * weight)
    for (const { mentions, held, isRight, count } of rows) {
      const odds = held.map((own) => Math.exp(sumAt(weights, own)))
      let [all, labelled] = [1, isRight ? 0 : 1]
      for (const [at, one] of odds.entries()) {
        all += one
        if (mentions[at]?.isTrue === isRight) labelled += one
      }
      held.forEach((own, at) => {
        const error = count * (odds[at] ?? 0) * ((mentions[at]?.isTrue === isRight ? 1 / labelled : 0) - 1 / all)
        for (let next = 0; next < own.length; next++) (slopes[own[next] as number] as number) += error
      })
    }
    slopes.forEach((slope, place) => {
      squares[place] = (squares[place] ?? 0) + slope ** 2
      weights[place] = (weights[place] ?? 0) + (STEP * slope) / Math.sqrt(squares[place] + 1)
    })
  }
  const whole = signs.map((sign, place) => [sign, Math.round((weights[place] ?? 0) * SCALE)] as const)
  return new Map(whole.filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT))
}

/** Gives a function that fits whole-number weights to those of the examples that it is told to keep. */
export function weightsFitter(examples: Example[]): (keeps: (one: Example) => boolean) => Map<string, number> {
  const signs = commonSigns(examples)
  const places = new Map(signs.map((sign, place) => [sign, place]))
  const placesOf = (own: string[]): Int32Array => Int32Array.from(own.flatMap((sign) => places.get(sign) ?? []))
  const rows = examples.map((one) => ({ ...one, held: one.mentions.map((mention) => placesOf(mention.signs)) }))
  return (keeps) => regress(rows.filter(keeps), signs)
}
