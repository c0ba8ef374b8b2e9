import { interruptible } from './interrupt.ts'

/** For work that undoes itself when stopped. Null when Ctrl+C did that. */
export function unlessInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | null> {
  return interruptible((signal) =>
    work(signal).catch((error: unknown) => {
      if (signal.aborted) return null
      throw error
    }),
  )
}
