import type { BrowserPool } from '../browser/pool.ts'
import type { Rigging } from './rig.ts'

export interface BrowserUse {
  /** The agent is another process, and is lent a whole browser. */
  isOutside: boolean
  headed: boolean
  env: NodeJS.ProcessEnv
}

/** Loads nothing of the browser until a task needs one. */
export function browserRigging(use: BrowserUse): Rigging {
  let pool: BrowserPool | undefined
  return {
    async open(job, signal, report) {
      if (!job.task.browser) return null
      const [{ openBrowserRig }, pools] = await Promise.all([import('./browser-rig.ts'), import('../browser/pool.ts')])
      pool ??= new pools.BrowserPool(use)
      return openBrowserRig({ job, pool, use, signal, report })
    },
    close: async () => pool?.close(),
  }
}
