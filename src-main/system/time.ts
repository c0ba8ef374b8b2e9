import { setTimeout } from 'node:timers/promises'

export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await setTimeout(ms, undefined, { signal })
}

export class TimedOut extends Error {}

/** Runs `work`, which must stop when its signal fires. Throws `TimedOut` if that was because time ran out. */
export async function withDeadline<T>(
  ms: number,
  parent: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  parent.throwIfAborted()
  const controller = new AbortController()
  const cancel = (): void => controller.abort(parent.reason)
  const timer = globalThis.setTimeout(() => controller.abort(new TimedOut()), ms)
  parent.addEventListener('abort', cancel)
  try {
    return await work(controller.signal)
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error
  } finally {
    clearTimeout(timer)
    parent.removeEventListener('abort', cancel)
  }
}

/** Spaces events at least `intervalMs` apart, in the order in which they asked. */
export class Pacer {
  readonly #intervalMs: number
  #next = 0

  constructor(intervalMs: number) {
    this.#intervalMs = intervalMs
  }

  async wait(signal: AbortSignal): Promise<void> {
    const now = performance.now()
    const turn = Math.max(now, this.#next)
    this.#next = turn + this.#intervalMs
    await sleep(turn - now, signal)
  }
}

/** Does `work` now and again `ms` after each time that it ends, until `signal`. A failure waits for the next time. */
export async function repeatedly(ms: number, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  while (!signal.aborted) {
    await work().catch(() => {})
    await sleep(ms, signal).catch(() => {})
  }
}
