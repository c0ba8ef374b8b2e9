import type { BrowserSettings } from '../../../../src-shared/checks/browser/schema.ts'
import { describeAction } from '../../../../src-shared/checks/browser/words.ts'
import { type FileContent, MASKED, type Timeline } from '../../../../src-shared/evidence/browser.ts'
import type { Shortfall } from '../../../../src-shared/results/replay.ts'
import { sleep } from '../../../system/time.ts'
import { BrowserFault } from '../cdp.ts'
import type { Session } from '../session.ts'
import { type Cue, cuesOf, dialogAnswersOf, maskedValue, movedAddress } from './cues.ts'
import { eventually, type Replaying, redo } from './redo.ts'

function withoutMask(event: Cue['event'], settings: BrowserSettings, timeline: Timeline): Cue['event'] {
  if (event.type !== 'action') return event
  const { action } = event
  if (!('fill' in action) || action.with !== MASKED) return event
  const hints = event.own_value ? { ...settings, reference: [] } : settings
  return { ...event, action: { ...action, with: maskedValue(action.fill, hints, timeline) } }
}

/** What the agent did that no action of the record can do again. */
function gapIn({ events }: Timeline): string | undefined {
  if (events.some((event) => event.type === 'action' && JSON.stringify(event.action).includes(MASKED))) {
    return 'The agent typed a value that is masked in the record, so the replay may have typed another.'
  }
  const isLost = ({ text, base64 }: FileContent): boolean => (text ?? base64 ?? MASKED).includes(MASKED)
  if (events.some((event) => event.type === 'action' && 'upload' in event.action && (event.files ?? [{}]).some(isLost)))
    return 'The agent uploaded a file that is not on record, so the replay sent another of that name.'
  const wentAround = events.some((event) => event.type === 'request' && event.outside)
  return wentAround ? 'The agent also sent requests without the browser, and those are not replayed.' : undefined
}

async function follow(event: Cue['event'], replaying: Replaying): Promise<string | null> {
  const { session, signal } = replaying
  const { root } = session.browser
  const find = () => session.tabs.find(({ number }) => number === event.tab)
  if (event.type === 'tab_closed') {
    const tab = find()
    if (tab && session.tabs.length > 1) await root.tell('Target.closeTarget', { targetId: tab.id })
    return null
  }
  if (event.type === 'tab' && !find()) {
    await root.send('Target.createTarget', { url: 'about:blank', browserContextId: session.contextId })
  }
  const tab = await eventually(find, signal)
  if (!tab) return `tab ${event.tab + 1} never opened`
  await tab.ready
  return event.type === 'action' ? redo(event, tab, replaying) : null
}

/** Does again what an agent was seen to do, and answers dialogs as it did. Nothing is done on its behalf. */
export async function replayTimeline(
  session: Session,
  timeline: Timeline,
  settings: BrowserSettings,
  signal: AbortSignal,
): Promise<Shortfall> {
  const over = new AbortController()
  const replaying: Replaying = {
    session,
    signal: AbortSignal.any([signal, over.signal]),
    move: (url) => movedAddress(url, timeline.start_url, session.startUrl),
  }
  const cutOff = Promise.withResolvers<undefined>()
  const answers = dialogAnswersOf(timeline)
  session.answerDialog = () => {
    const answer = answers.length === 0 ? { accept: false } : (answers.shift() ?? null)
    // The agent left this one open, which stopped the page and everything after it.
    if (answer === null) cutOff.resolve(undefined)
    return answer
  }

  async function followAll(): Promise<string | undefined> {
    const { cues, lastPauseMs } = cuesOf(timeline)
    let last = performance.now()
    const pause = (ms: number): Promise<void> => sleep(Math.max(0, last + ms - performance.now()), replaying.signal)
    for (const { event, number, pauseMs } of cues) {
      await pause(pauseMs)
      const problem = await follow(withoutMask(event, settings, timeline), replaying).catch((error: unknown) =>
        error instanceof BrowserFault ? error.message : Promise.reject(error),
      )
      const what = event.type === 'action' ? `Action ${number}, ${describeAction(event.action)},` : 'Opening a tab'
      if (problem) return `${what} could not be done again: ${problem}.`
      last = performance.now()
    }
    await pause(lastPauseMs)
    return undefined
  }

  // A page that hangs answers nothing, so the signal must be able to end the wait.
  const stop = (): void => cutOff.reject(signal.reason)
  signal.addEventListener('abort', stop)
  try {
    return { stopped: await Promise.race([followAll(), cutOff.promise]), guessed: gapIn(timeline) }
  } finally {
    signal.removeEventListener('abort', stop)
    over.abort()
  }
}
