import type { ApiEvent, Outcome } from './api.ts'

/** `engine.crashed`: the engine's process died. The next call starts another. */
export type StudioEvent = ApiEvent | { type: 'engine.crashed' }

/** All that the studio can ask of the program that hosts it. The desktop app exposes one as `window.checkride`. */
export interface Bridge {
  call(method: string, input: unknown): Promise<Outcome<unknown>>
  /** Events come in batches, in the order in which they happened. */
  onEvents(listener: (events: StudioEvent[]) => void): void
  /** Lets the user choose another folder, and loads the studio afresh on it. */
  openFolder(): Promise<void>
}
