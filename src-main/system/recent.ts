const MAX_CHARACTERS = 48_000_000

/** Remembers the texts that were asked for last, so that one which many attempts share is loaded once. */
export class RecentTexts {
  readonly #texts = new Map<string, string>()
  readonly #load: (key: string) => Promise<string | undefined>
  #characters = 0

  constructor(load: (key: string) => Promise<string | undefined>) {
    this.#load = load
  }

  /** Leaves out those that cannot be loaded. */
  async all(keys: readonly string[]): Promise<Record<string, string>> {
    const found: [string, string][] = []
    for (const key of keys) {
      const text = this.#texts.get(key) ?? (await this.#load(key))
      if (text === undefined) continue
      this.#keep(key, text)
      found.push([key, text])
    }
    return Object.fromEntries(found)
  }

  #keep(key: string, text: string): void {
    // A Map keeps the order of insertion, which makes its first entry the one used longest ago.
    if (!this.#texts.delete(key)) this.#characters += text.length
    this.#texts.set(key, text)
    for (const [oldKey, old] of this.#texts) {
      if (this.#characters <= MAX_CHARACTERS || oldKey === key) break
      this.#texts.delete(oldKey)
      this.#characters -= old.length
    }
  }
}
