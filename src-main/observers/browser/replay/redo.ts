import { type Find, findOfStep, type Step } from '../../../../src-shared/checks/browser/schema.ts'
import { type Action, type ActionEvent, isLookingAround } from '../../../../src-shared/evidence/browser.ts'
import { sleep } from '../../../system/time.ts'
import { BrowserFault } from '../cdp.ts'
import type { Session } from '../session.ts'
import { pressKey, strokeOf } from '../steps/keys.ts'
import { runSteps } from '../steps/run-steps.ts'
import type { Frame } from '../watch/frame.ts'
import type { Tab } from '../watch/tab.ts'

export interface Replaying {
  session: Session
  signal: AbortSignal
  /** A recorded address, as it is in this replay. */
  move(url: string): string | null
}

const PATIENCE_MS = 10_000
const FRAME_PATIENCE_MS = 3000
const STILL_MS = 1000
const RETRY_MS = 25

/** Asks until there is an answer, or until time is up. A page on its way to another gives none. */
export async function eventually<T>(
  ask: () => T | undefined | false | Promise<T | undefined | false>,
  signal: AbortSignal,
  patienceMs = PATIENCE_MS,
): Promise<T | undefined> {
  for (const began = performance.now(); ; await sleep(RETRY_MS, signal)) {
    try {
      const answer = await ask()
      if (answer) return answer
    } catch (error) {
      if (!(error instanceof BrowserFault)) throw error
    }
    if (performance.now() - began >= patienceMs) return undefined
  }
}

/** A recorded find is unique only in its own frame. Frames are known by address, as they load in any order. */
async function frameOf(
  { frame_url, frame }: ActionEvent,
  tab: Tab,
  { move, signal }: Replaying,
): Promise<Frame | undefined> {
  if (frame_url === undefined) return eventually(() => tab.top, signal)
  const wanted = move(frame_url) ?? frame_url
  const among = async (fits: (address: string) => boolean): Promise<Frame | undefined> => {
    const inner = [...tab.frames.values()].filter((one) => one !== tab.top)
    const addresses = await Promise.all(inner.map((one) => one.evaluate<string>('location.href')))
    const fitting = inner.filter((_, index) => fits(addresses[index] ?? ''))
    return fitting.find(({ number }) => number === frame) ?? fitting[0]
  }
  const withoutQuery = (address: string): string => address.replace(/[?#].*/s, '')
  return (
    (await eventually(() => among((address) => address === wanted), signal, FRAME_PATIENCE_MS)) ??
    eventually(() => among((address) => withoutQuery(address) === withoutQuery(wanted)), signal)
  )
}

async function navigate(action: Action, { channel }: Tab, { move }: Replaying): Promise<string | null> {
  if ('reload' in action) return channel.send('Page.reload').then(() => null)
  const url = move(String(Object.values(action)[0]))
  if (url === null) return 'it is not a web address'
  if ('goto' in action) return channel.send('Page.navigate', { url }).then(() => null)
  const { entries, currentIndex } = await channel.send('Page.getNavigationHistory')
  const away = (entry: (typeof entries)[number]): number => Math.abs(entries.indexOf(entry) + 0.25 - currentIndex)
  const [entry] = entries
    .filter((one, index) => one.url === url && index !== currentIndex)
    .sort((a, b) => away(a) - away(b))
  if (!entry) return "it is not in the tab's history"
  return channel.send('Page.navigateToHistoryEntry', { entryId: entry.id }).then(() => null)
}

async function byScript(
  find: Find,
  event: ActionEvent,
  tab: Tab,
  frameId: string,
  { signal }: Replaying,
): Promise<string | null> {
  const act = (): Promise<boolean> | undefined =>
    tab.frames.get(frameId)?.ask((probe, ...args) => probe.actByScript(...args), find, event.action, event.source)
  return (await eventually(act, signal)) ? null : 'it matches nothing'
}

/** With what the page shows now, where the agent copied a masked value from it. */
async function withCopied(event: ActionEvent, frame: Frame): Promise<ActionEvent> {
  const { action, copied } = event
  const text = copied && (await frame.ask((probe, place) => probe.readCopied(place), copied))
  return text && 'fill' in action ? { ...event, action: { ...action, with: text } } : event
}

/** Does one recorded action, by the same means as the agent. Says why if it cannot be done. */
export async function redo(event: ActionEvent, tab: Tab, replaying: Replaying): Promise<string | null> {
  const { session, signal } = replaying
  const { action, source, injected, position } = event
  if ('goto' in action || 'reload' in action || 'history' in action) {
    const problem = await navigate(action, tab, replaying)
    await session.settle()
    await eventually(() => !tab.isLoading, signal)
    return problem
  }
  const frame = await frameOf(event, tab, replaying)
  if (!frame) return 'its frame never appeared'
  const find = findOfStep(action as Step)?.find
  if ('press' in action && (!find || injected)) {
    const stroke = strokeOf(typeof action.press === 'string' ? action.press : (action.with ?? ''))
    // A key that has no stroke here, such as Caps Lock, does nothing to a page.
    if (stroke) await pressKey(tab.channel, stroke)
    return null
  }
  const manner = { signal, closesPopups: false, tab: tab.number, frameId: frame.id }
  // What these were for shows in the next action, which will say if it cannot be done.
  if (isLookingAround(action))
    return runSteps(session, [action as Step], { ...manner, stillMs: STILL_MS }).then(() => null)
  const whole = await withCopied(event, frame)
  if (find && (injected || source !== 'input')) return byScript(find, whole, tab, frame.id, replaying)
  const names = 'upload' in action ? [action.with].flat() : []
  const files = names.map((path, index) => ({ path, ...(event.files?.[index] ?? {}) }))
  const exactly = position && { ...(action as Step), position }
  if (exactly && !(await runSteps(session, [exactly], { ...manner, stillMs: STILL_MS }))) return null
  const stuck = await runSteps(session, [whole.action as Step], { ...manner, files })
  return stuck ? stuck.problem.slice(stuck.problem.lastIndexOf(': it ') + 2) : null
}
