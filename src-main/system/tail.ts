/** Keeps the end of a stream of text, so that a process that prints for ever costs bounded memory. */
export class Tail {
  readonly #limit: number
  #text = ''

  constructor(limit: number) {
    this.#limit = limit
  }

  add(text: string): void {
    this.#text += text
    if (this.#text.length > this.#limit * 2) this.#text = this.text
  }

  get text(): string {
    return this.#text.slice(-this.#limit)
  }
}

/** Where programs put the reason that they failed. Node follows it with a stack and its version. */
export function lastLine(text: string): string {
  const lines = text.split('\n').map((line) => line.trim())
  return lines.findLast((line) => /\w/.test(line) && !/^(at |Node\.js v)/.test(line)) ?? ''
}
