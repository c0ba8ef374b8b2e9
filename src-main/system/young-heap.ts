import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8'

/** Node 22's limit. Node 24 goes on to 128 MB on a large machine, which makes a long run no faster. */
const ENOUGH_BYTES = 32 * 2 ** 20

const LOOK_EVERY_MS = 50

/**
 * Stops V8's young generation from growing once it is large enough. Its limit can be set only on Node's own command
 * line, and any flag set at start-up would void the compile cache.
 */
export function capYoungHeap(): void {
  const timer = setInterval(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')
    if ((young?.space_size ?? 0) < ENOUGH_BYTES) return
    setFlagsFromString('--semi-space-growth-factor=1')
    clearInterval(timer)
  }, LOOK_EVERY_MS).unref()
}
