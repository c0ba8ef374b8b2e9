import { isAimedAt } from '../../../src-shared/checks/browser/request-fit.ts'
import type { BrowserCheckpoint } from '../../../src-shared/checks/browser/schema.ts'
import { isLookingAround, type TimelineEvent } from '../../../src-shared/evidence/browser.ts'
import type { Task } from '../../../src-shared/pack/task.ts'

const isAboutSaving = ({ request, download }: BrowserCheckpoint): boolean =>
  request?.method ? !/^(GET|HEAD)$/i.test(request.method) : Boolean(download ?? request?.json ?? request?.form)

/**
 * Whether the page may yet save something that would be seen. `isServerWatched`: by more than the task's checkpoints.
 * A fixture keeps nothing, so there it is enough that the last action has been followed by what they ask about.
 */
export function maySaveLate(task: Task, events: readonly TimelineEvent[], isServerWatched: boolean): boolean {
  const { url, checkpoints = [] } = task.browser ?? {}
  if (task.state?.some(({ read }) => read.method === 'page')) return true
  if (url !== undefined && (isServerWatched || checkpoints.some(({ request }) => request))) return true
  const awaited = checkpoints.filter(isAboutSaving)
  const isAwaited = (event: TimelineEvent): boolean =>
    awaited.some(({ request }) =>
      request ? event.type === 'request' && isAimedAt(request, event) : event.type === 'download',
    )
  const lastDeed = events.findLastIndex((event) => event.type === 'action' && !isLookingAround(event.action))
  return awaited.length > 0 && !events.slice(lastDeed + 1).some(isAwaited)
}
