import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { Outcome } from '../../src-shared/api.ts'
import type { Bridge, StudioEvent } from '../../src-shared/bridge.ts'

const RECONNECT_MS = 1000

/** Reaches the engine that served this page, with the token from its address. */
export function webBridge(): Bridge {
  const token = new URLSearchParams(location.search).get('token')
  const headers: Record<string, string> = token === null ? {} : { authorization: `Bearer ${token}` }

  async function follow(listener: (events: StudioEvent[]) => void): Promise<void> {
    const { ok, body } = await fetch('/studio/events', { headers })
    if (!ok || body === null) return
    // Whatever happened while nobody listened is in the store.
    listener([{ type: 'store.changed' }])
    const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader()
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      listener(JSON.parse(next.value.data) as StudioEvent[])
    }
  }

  return {
    async call(method, input) {
      const response = await fetch('/studio/call', { method: 'POST', headers, body: JSON.stringify({ method, input }) })
      if (response.ok) return (await response.json()) as Outcome<unknown>
      throw new Error(((await response.json()) as { detail: string }).detail)
    },
    async onEvents(listener) {
      for (;;) {
        await follow(listener).catch(() => {})
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS))
      }
    },
  }
}
