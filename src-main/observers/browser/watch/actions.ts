import type { ActionEvent, TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { contentOf } from '../../../system/file-content.ts'
import type { Message } from '../page/messages.ts'
import type { Frame } from './frame.ts'
import type { Log } from './log.ts'

/** Each document's actions, by their serial numbers. */
const told = new WeakMap<Frame, Map<number, TimelineEvent & ActionEvent>>()

/** Takes down what a probe says was done. `isTop`: the frame is its tab's own page. */
export function hearAction(log: Log, tab: number, frame: Frame, isTop: boolean, message: Message): void {
  if (!('serial' in message)) return
  const events = told.get(frame) ?? new Map<number, TimelineEvent & ActionEvent>()
  told.set(frame, events)
  const earlier = events.get(message.serial)
  if (message.type === 'correction' && earlier) log.correct(earlier, message.action)
  if (message.type === 'files' && earlier) {
    earlier.files = message.files.map(({ name, base64 }) => ({
      name,
      ...(base64 !== undefined && contentOf(Buffer.from(base64, 'base64'))),
    }))
  }
  if (message.type !== 'action') return
  const { action, source, injected, position, copied, url, masked, began, at } = message
  const frame_url = isTop ? undefined : url
  const event = log.add<ActionEvent>(
    { type: 'action', tab, frame: frame.number, action, source, injected, position, copied, frame_url },
    began ?? at,
  )
  events.set(message.serial, event)
  if (masked) log.maskedActions.add(event)
}
