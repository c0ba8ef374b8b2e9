import { getRun } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import type { Audience } from '../audience.ts'
import { eventStream } from '../event-stream.ts'
import { restRun } from './run-view.ts'

/** The totals come from the store, so that a run of another process can be followed too. */
const POLL_MS = 500

/** Attempts as they go, the run's totals when they change, and last the ended run. */
export function runEvents(store: Store, audience: Audience, runId: string): Response {
  return eventStream(({ send, end }) => {
    let timer: NodeJS.Timeout | undefined
    let isFollowed = true
    let completed = -1

    async function sendTotals(): Promise<void> {
      const run = await restRun(store, await getRun(store, runId))
      if (run.status !== 'running') {
        send(run, 'run.ended')
        return end()
      }
      if (run.completed !== completed) send(run, 'run.progress')
      completed = run.completed
      if (isFollowed) timer = setTimeout(poll, POLL_MS)
    }
    const poll = (): void => void sendTotals().catch(end)

    const leave = audience.join((event) => {
      if ('run_id' in event && event.run_id === runId) send(event, event.type)
    })
    poll()
    return () => {
      isFollowed = false
      clearTimeout(timer)
      leave()
    }
  })
}
