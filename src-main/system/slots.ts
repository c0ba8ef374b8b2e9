/** A counting semaphore. */
export class Slots {
  #free: number
  readonly #waiting: (() => void)[] = []
  readonly #inRounds: boolean
  #returned = 0

  /** With `inRounds`, the slots that come back in one look at the network are handed on together. */
  constructor(count: number, { inRounds = false } = {}) {
    this.#free = count
    this.#inRounds = inRounds
  }

  get waiting(): number {
    return this.#waiting.length
  }

  /** Waits for a slot and returns the function that gives it back, which may be called more than once. */
  async take(): Promise<() => void> {
    if (this.#free > 0) this.#free--
    else await new Promise<void>((resolve) => this.#waiting.push(resolve))
    let held = true
    return () => {
      if (!held) return
      held = false
      if (!this.#inRounds) this.#giveBack()
      else if (this.#returned++ === 0) setImmediate(() => this.#endRound())
    }
  }

  #giveBack(): void {
    const next = this.#waiting.shift()
    if (next) next()
    else this.#free++
  }

  #endRound(): void {
    for (; this.#returned > 0; this.#returned--) this.#giveBack()
  }
}
