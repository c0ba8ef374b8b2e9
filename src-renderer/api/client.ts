// With web-bridge.ts, the only module that knows how the studio reaches the engine.
import type { Input, Method, Outcome, Outputs } from '../../src-shared/api.ts'
import type { Bridge, DesktopHost, StudioEvent } from '../../src-shared/bridge.ts'
import { messageOf } from '../../src-shared/problem.ts'
import { webBridge } from './web-bridge.ts'

declare global {
  interface Window {
    /** Absent in a web browser. */
    checkride?: DesktopHost
  }
}

type Listener = (events: StudioEvent[]) => void

function desktopBridge(host: DesktopHost): Bridge {
  return {
    call: async (method, input) => JSON.parse(await host.call(method, input)),
    onEvents: (listener) => host.onEvents((events) => listener(JSON.parse(events))),
    desktop: host.desktop,
  }
}

const bridge = window.checkride ? desktopBridge(window.checkride) : webBridge()
const listeners = new Set<Listener>()

bridge.onEvents((events) => {
  for (const listener of listeners) listener(events)
})

/** Never throws: a failure comes back as problems to show. */
export async function call<M extends Method>(method: M, input: Input<M>): Promise<Outcome<Outputs[M]>> {
  try {
    return (await bridge.call(method, input)) as Outcome<Outputs[M]>
  } catch (error) {
    const message = `The engine could not be reached: ${messageOf(error)}`
    return { ok: false, problems: [{ message, fix: 'Try again, or restart Checkride.' }] }
  }
}

export function subscribe(listener: Listener): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** Absent in a web browser. */
export const { desktop } = bridge
