/** A semaphore whose size follows the workers that are there. One caller waits at a time. */
export class Window {
  #size = 1
  #held = 0
  #wake: (() => void) | null = null

  resize(size: number): void {
    this.#size = size
    this.#wake?.()
  }

  async take(): Promise<() => void> {
    while (this.#held >= this.#size) await new Promise<void>((resolve) => (this.#wake = resolve))
    this.#held++
    let isHeld = true
    return () => {
      if (isHeld) this.#held--
      isHeld = false
      this.#wake?.()
    }
  }
}
