import {
  ArrowLeftRight,
  CircleCheck,
  CircleX,
  Flag,
  Globe,
  type LucideIcon,
  MessageSquare,
  MousePointerClick,
  PanelTop,
  Terminal,
  Wrench,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { Timeline } from '../../../../src-shared/evidence/browser.ts'
import { describeRequest } from '../../../../src-shared/grading/browser/traffic.ts'
import { describeAction } from '../../../../src-shared/grading/browser/words.ts'
import { callText } from '../../../../src-shared/grading/trajectory/steps.ts'
import { capitalised } from '../../../ui/format.ts'
import type { Tone } from '../../../ui/status.tsx'
import { Phrase } from '../../../ui/text.tsx'
import { type Listed, pathOf } from './story.ts'

const ENDINGS: Record<Timeline['ended'], string> = {
  quiet: 'The agent had finished',
  busy: 'The agent had finished; the page was still busy',
  timeout: 'Time ran out',
  closed: 'The agent closed the browser',
  crashed: 'The browser crashed',
}

interface Wording {
  icon: LucideIcon
  text: string
  tone?: Tone
}

export function wordingOf(event: Listed): Wording {
  switch (event.type) {
    case 'action':
      return { icon: MousePointerClick, text: capitalised(describeAction(event.action)), tone: 'active' }
    case 'request':
      return {
        icon: ArrowLeftRight,
        text: describeRequest(event),
        tone: (event.status ?? 400) >= 400 ? 'warning' : undefined,
      }
    case 'checkpoint':
      return event.holds
        ? { icon: CircleCheck, text: `${event.id} holds`, tone: 'good' }
        : { icon: CircleX, text: `${event.id} no longer holds`, tone: 'bad' }
    case 'page':
      return { icon: Globe, text: `Showed ${pathOf(event.url)}` }
    case 'tab':
      return { icon: PanelTop, text: `Tab ${event.tab + 1} opened` }
    case 'tab_closed':
      return { icon: PanelTop, text: `Tab ${event.tab + 1} closed` }
    case 'dialog':
      return { icon: MessageSquare, text: `${event.kind}: ${event.message}` }
    case 'console':
      return { icon: Terminal, text: event.text, tone: 'warning' }
    case 'call':
      return { icon: Wrench, text: callText(event.call), tone: event.call.status === 'error' ? 'warning' : 'active' }
    case 'end':
      return { icon: Flag, text: ENDINGS[event.why] }
  }
}

export function clock(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`
}

export function LineRow({
  event,
  isLater,
  isFailure,
}: {
  event: Listed
  isLater: boolean
  isFailure: boolean
}): ReactNode {
  const { icon: Icon, text, tone = 'neutral' } = wordingOf(event)
  return (
    <>
      <Icon className="status-icon" data-tone={isFailure ? 'bad' : isLater ? 'neutral' : tone} />
      <span className={isLater ? 'truncate muted' : 'truncate'}>
        {isFailure && <span className="visually-hidden">Failure: </span>}
        <Phrase text={text} />
      </span>
      <span className="muted numeric">{clock(event.at)}</span>
    </>
  )
}
