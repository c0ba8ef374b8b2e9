import type { Page } from 'playwright-core'

export interface Longest {
  /** Milliseconds. */
  wall: number
  /** The same in the thread's own time, which other load on the machine does not lengthen. */
  cpu: number
}

interface TraceEvent {
  name: string
  pid: number
  tid: number
  dur?: number
  tdur?: number
  args?: { name?: string }
}

/** The longest task on the page's main thread while `act` runs, from Chromium's own trace. */
export async function longestTask(page: Page, act: () => Promise<void>): Promise<Longest> {
  const session = await page.context().newCDPSession(page)
  const threads = new Map<string, Longest>()
  const renderers = new Set<string>()
  session.on('Tracing.dataCollected', ({ value }) => {
    for (const { name, pid, tid, dur = 0, tdur = 0, args } of value as unknown as TraceEvent[]) {
      const thread = `${pid} ${tid}`
      if (args?.name === 'CrRendererMain') renderers.add(thread)
      const { wall = 0, cpu = 0 } = threads.get(thread) ?? {}
      if (name === 'RunTask') threads.set(thread, { wall: Math.max(wall, dur / 1000), cpu: Math.max(cpu, tdur / 1000) })
    }
  })
  await session.send('Tracing.start', {
    traceConfig: { includedCategories: ['disabled-by-default-devtools.timeline'], excludedCategories: ['*'] },
  })
  await act()
  const complete = new Promise<{ dataLossOccurred: boolean }>((resolve) =>
    session.once('Tracing.tracingComplete', resolve),
  )
  await session.send('Tracing.end')
  const { dataLossOccurred } = await complete
  await session.detach()
  const [longest] = [...renderers].flatMap((thread) => threads.get(thread) ?? []).sort((a, b) => b.wall - a.wall)
  if (!longest || dataLossOccurred) throw new Error('The trace is incomplete. Try fewer attempts.')
  return longest
}
