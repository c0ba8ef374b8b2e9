import { UserError } from '../../src-shared/problem.ts'
import { interruptible } from './interrupt.ts'
import { print } from './terminal.ts'

export interface ByHandOptions {
  cdp?: boolean
  headless?: boolean
}

/** Without a window, only a script can drive the browser. */
export function windowOf({ cdp = false, headless = false }: ByHandOptions): { headed: boolean; outside: boolean } {
  if (!headless && process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new UserError({
      message: 'there is no display to open a browser window on',
      fix: 'run this on a desktop, or add --headless and drive the browser by script',
    })
  }
  return { headed: !headless, outside: cdp || headless }
}

export function printCdpUrl(url: string | null): void {
  if (url !== null) print(`CDP address: ${url}`)
}

/** Work that a person does in a browser. `done` fires at Enter or Ctrl+C, and `interrupted` at the latter only. */
export function byHand<T>(work: (done: AbortSignal, interrupted: AbortSignal) => Promise<T>): Promise<T> {
  return interruptible(async (interrupted) => {
    const enter = new AbortController()
    process.stdin.once('data', () => enter.abort())
    try {
      return await work(AbortSignal.any([interrupted, enter.signal]), interrupted)
    } finally {
      process.stdin.destroy()
    }
  })
}
