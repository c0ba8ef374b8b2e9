import { setImmediate } from 'node:timers/promises'

/** Past this the process is busy in any case, and more waiting would only hold finished work in memory. */
const MAX_WAITING = 128

let waiting = 0
let last: Promise<void> = Promise.resolve()

/** Lets callers go on one at a time, with a look at the network before each. */
export async function afterIo(): Promise<void> {
  if (waiting >= MAX_WAITING) return
  waiting++
  last = last.then(() => setImmediate())
  await last
  waiting--
}
