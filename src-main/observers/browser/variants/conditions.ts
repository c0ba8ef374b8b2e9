/** What the harness applies to an attempt's browser. */
export interface Conditions {
  /** Runs in the main world of every frame, before the page's own scripts. */
  script?: string
  viewport?: { width: number; height: number }
  /** How long each request is held up. */
  latencyMs?: number
  /** The zone of its clock. Default: the machine's. */
  timezone?: string | undefined
}

/** Choices that are the same for the same seed. */
export interface Dice {
  /** A whole number, both ends included. */
  between(low: number, high: number): number
  pick<T>(options: readonly [T, ...T[]]): T
}

export type MakeConditions = (dice: Dice, startUrl: string) => Conditions

/** SplitMix32. */
export function diceFor(seed: number): Dice {
  let state = seed
  function between(low: number, high: number): number {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return low + (((mixed ^ (mixed >>> 15)) >>> 0) % (high - low + 1))
  }
  return { between, pick: (options) => options[between(0, options.length - 1)] ?? options[0] }
}
