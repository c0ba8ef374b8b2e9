import type { Timeline, TimelineEvent } from '../../../src-shared/evidence/browser.ts'
import { shortAddress } from '../../../src-shared/grading/browser/addresses.ts'
import { describeRequest } from '../../../src-shared/grading/browser/traffic.ts'
import { describeAction } from '../../../src-shared/grading/browser/words.ts'
import { counted, excerpt, quoted } from '../../../src-shared/text/excerpt.ts'
import { paint } from '../terminal.ts'
import { columns, oneLine } from './layout.ts'

/** Of a longer timeline, this many lines are shown from each end. */
const LINES_AT_EACH_END = 60

const ENDINGS: Record<Timeline['ended'], string> = {
  quiet: 'the page was quiet',
  busy: 'the page was still changing when watching ended',
  timeout: 'the time ran out',
  closed: 'the agent closed the browser',
  crashed: 'the browser crashed',
}

/** Null for what a person reading along would only skip. */
function lineOf(event: TimelineEvent, origin: string): [kind: string, text: string] | null {
  const near = (url: string): string => (url.startsWith(`${origin}/`) ? shortAddress(url) : url)
  switch (event.type) {
    case 'action':
      return [
        'action',
        `${describeAction(event.action)}${event.frame_url ? `, in the frame ${near(event.frame_url)}` : ''}`,
      ]
    case 'page':
      return event.url === 'about:blank'
        ? null
        : ['page', `${near(event.url)}${event.tab === 0 ? '' : `, in tab ${event.tab + 1}`}`]
    case 'request': {
      const isRoutine = event.method === 'GET' && !/^(fetch|xhr)$/.test(event.kind) && (event.status ?? 400) < 400
      return isRoutine && !event.outside ? null : ['request', describeRequest(event)]
    }
    case 'checkpoint':
      return [event.holds ? paint.green('✓ holds') : paint.red('✗ lost'), event.id]
    case 'dialog':
      return ['dialog', `${event.kind} ${quoted(event.message)}`]
    case 'console':
      return ['error', excerpt(event.text, 200)]
    case 'tab':
    case 'tab_closed':
      return event.at === 0 || (event.type === 'tab' && event.tab === 0)
        ? null
        : ['tab', `${event.tab + 1} ${event.type === 'tab' ? 'opened' : 'closed'}`]
    default:
      return null
  }
}

export function timelineLines({ start_url, events, ended }: Timeline): string {
  const [origin = ''] = /^https?:\/\/[^/]*/.exec(start_url) ?? []
  const time = (at: number): string => paint.dim(`${(at / 1000).toFixed(2).padStart(7)} s`)
  const rows = events.flatMap((event) => {
    const line = lineOf(event, origin)
    return line ? [[time(event.at), line[0], oneLine(line[1])]] : []
  })
  const hidden = rows.length - 2 * LINES_AT_EACH_END
  if (hidden > 1)
    rows.splice(LINES_AT_EACH_END, hidden, ['', '…', `${counted(hidden, 'more line')}; --json has them all`])
  const screenshots = events.filter((event) => event.type === 'capture' && event.screenshot).length
  rows.push([time(events.at(-1)?.at ?? 0), 'end', `${ENDINGS[ended]}; ${counted(screenshots, 'screenshot')} kept`])
  return columns(rows)
}
