import type { ApiEvent } from '../../src-shared/api.ts'

type Listener = (event: ApiEvent) => void

/** Everyone who follows the engine's events over HTTP. */
export class Audience {
  readonly #listeners = new Set<Listener>()

  readonly emit: Listener = (event) => {
    for (const listener of this.#listeners) listener(event)
  }

  /** Gives the function that leaves again. */
  join(listener: Listener): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }
}
