import { create } from 'zustand'
import { subscribe } from '../api/client.ts'

/** A second crash this soon was probably caused by reloading after the first, so it waits for the user. */
const CRASH_LOOP_MS = 5000

interface EngineState {
  crashed: boolean
  /** Goes up when all that the screens hold may be out of date. They load again when it does. */
  generation: number
}

export const useEngine = create<EngineState>(() => ({ crashed: false, generation: 0 }))

export function reloadScreens(): void {
  useEngine.setState(({ generation }) => ({ generation: generation + 1 }))
}

let lastCrashAt = Number.NEGATIVE_INFINITY

subscribe((events) => {
  if (!events.some(({ type }) => type === 'engine.crashed')) return
  useEngine.setState({ crashed: true })
  if (performance.now() - lastCrashAt > CRASH_LOOP_MS) reloadScreens()
  lastCrashAt = performance.now()
})
