import { create } from 'zustand'
import { call, subscribe } from '../api/client.ts'
import type { Tick } from '../ui/checkpoint-ticks.tsx'

export interface LivePage {
  ticks: Tick[]
  jpeg?: string
}

/** What the browsers of attempts under way show, by attempt id. Always listened for, so that no tick is missed. */
export const useLivePages = create<Record<string, LivePage>>(() => ({}))

function ticked(ticks: Tick[], { id, holds }: Tick): Tick[] {
  const isKnown = ticks.some((tick) => tick.id === id)
  return isKnown ? ticks.map((tick) => (tick.id === id ? { id, holds } : tick)) : [...ticks, { id, holds }]
}

subscribe((events) => {
  const pages = { ...useLivePages.getState() }
  if (Object.keys(pages).length === 0 && !events.some((event) => 'attempt_id' in event)) return
  for (const event of events) {
    if (event.type === 'attempt.finished') delete pages[event.attempt.attempt_id]
    if (event.type === 'run.ended') {
      for (const id of Object.keys(pages)) if (id.startsWith(event.run.run_id)) delete pages[id]
    }
    if (event.type !== 'attempt.checkpoint' && event.type !== 'attempt.frame') continue
    const page = pages[event.attempt_id] ?? { ticks: [] }
    pages[event.attempt_id] =
      event.type === 'attempt.frame' ? { ...page, jpeg: event.jpeg } : { ...page, ticks: ticked(page.ticks, event) }
  }
  useLivePages.setState(pages, true)
})

/** Frames cost the browsers time, so they are sent only until the returned function is called. */
export function watchFrames(): () => void {
  void call('runs.watch', { frames: true })
  return () => void call('runs.watch', { frames: false })
}
