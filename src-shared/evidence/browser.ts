import type { Find, Step } from '../checks/browser/schema.ts'
import type { Json, JsonObject } from '../json.ts'

/** Stands in the evidence for what was typed into a password field or shown under a mask. */
export const MASKED = '[masked]'

/** What a test said of a value before that was masked, so that a checkpoint on it can still be graded. */
export interface Tested {
  test: JsonObject
  holds: boolean
  /** Where it did not hold, with values that are masked too. */
  miss?: { path: string[]; expected: Json | undefined; actual: Json | undefined } | undefined
}

/** The bytes of a file to upload. Text stays text, so that secrets in it can be hidden. Neither: it was too large. */
export interface FileContent {
  text?: string | undefined
  base64?: string | undefined
}

/** A file is stored with its task, or with the attempt that uploaded it. */
export const MAX_UPLOAD_BYTES = 4 * 1024 * 1024

export type Upload = FileContent & { name: string }

/** One element that a find matched. */
export interface Match {
  /** Tells the elements of one frame apart. */
  id: number
  visible: boolean
  /** Its visible text, with spaces normalised. */
  text: string
  /** The same, where a style such as `uppercase` changes it. */
  styled_text?: string
  /** Absent for an element that has none. */
  value?: string
  /** The label of a list's chosen option. */
  option?: string
  checked?: boolean
  /** Those that checkpoints name. Null for one that it lacks. */
  attributes?: Record<string, string | null> | undefined
  /** The find's words are only a part of its name or text. */
  partial?: true
  /** Present when `text` or `value` is masked or cut short. */
  tested?: Tested[]
}

/** What was done to the page: a step as packs write it, or something that only an agent does. */
export type Action =
  | Step
  | { submit: Find }
  | { reload: string }
  /** Back or forward, to this address. */
  | { history: string }
  | { dialog: 'accept' | 'dismiss'; with?: string }

/** Tabs count from 0 in the order in which they opened. So do frames, across all tabs. */
interface InFrame {
  tab: number
  frame: number
}

/** Where a page shows a text: in this element, with so many characters on either side. */
export interface Copied {
  from: Find
  before: number
  after: number
}

export interface ActionEvent extends InFrame {
  type: 'action'
  action: Action
  /** `script`: a script made the event. `inferred`: a field changed with no event at all. */
  source: 'input' | 'script' | 'inferred'
  /** It was done to what a variant added, such as the button of a pop-up. */
  injected?: true
  /** The frame's address, when it is not the tab's own page. */
  frame_url?: string
  /** Where exactly an element was pressed, if the step does not need to say. */
  position?: { x: number; y: number } | undefined
  /** What was typed is masked, and the page showed it here. */
  copied?: Copied | undefined
  /** What was typed is masked, and is nothing that the reference types. */
  own_value?: true | undefined
  /** What was uploaded. */
  files?: Upload[] | undefined
}

/** What has changed in one frame. Each `find` is a place in `Timeline.finds`. */
export interface StateEvent extends InFrame {
  type: 'state'
  changes: { find: number; matches: Match[] }[]
  /** The first look at a tab's new page. */
  loaded?: true
  /** It changed while the page was handling an input event, and so not on an answer or a timer. */
  direct?: true
}

/** A frame's DOM has changed. Without a `document`, it is unknown from here until the frame's next snapshot. */
export interface SnapshotEvent extends InFrame {
  type: 'snapshot'
  /** The SHA-256 of the nodes that changed, in `Evidence.documents`. */
  document: string | null
  /** Why the page was left out, if it passed a limit. */
  note?: string
  /** For a frame within a page: the element that shows it, or null if that could not be learnt. */
  owner?: { frame: number; element: number } | null
  /** It is of the same look as the frame's last `state`. */
  with_state?: true
  /** As in a `state`. */
  direct?: true
}

/** What regrading read from the snapshots for a checkpoint that could not be judged by what was watched. */
export type Recalled = { checkpoint: string } & (
  | { changes: { /** Counts the timeline's snapshots. */ snapshot: number; matches: Match[] }[] }
  | { /** Why the snapshots cannot tell. */ unknown: string }
)

export interface RequestEvent {
  type: 'request'
  /** Null when no tab is known to have sent it. */
  tab: number | null
  method: string
  url: string
  /** `document`, `fetch`, `image` and so on. */
  kind: string
  json?: Json
  form?: Record<string, string[]>
  /** Null when no answer came; `error` then says why. */
  status: number | null
  error?: string
  /** Kept only where a checkpoint asks about it. Empty for one that is not JSON. */
  response?: { json?: Json | undefined } | undefined
  /** When the page got the answer, as `at` counts. */
  answered_at?: number
  /** It is known not to have reached a server. */
  unsent?: true
  /** It reached the fixture's server, but not from the browser. */
  outside?: true
  /** Present when the address or body is masked or was too large to keep. */
  tested?: Tested[]
}

/** A file that the browser has saved whole. */
export interface DownloadEvent {
  type: 'download'
  name: string
  bytes: number
  /** Its text. Absent if it is none, is long, or could not be read. */
  content?: string | undefined
  /** Present when the name or content is masked or was not kept. */
  tested?: Tested[] | undefined
}

export type Happening =
  | { type: 'tab'; tab: number; opener: number | null }
  | { type: 'tab_closed'; tab: number }
  /** The tab shows a new address. With `same_document`, the history API or a fragment changed it. */
  | { type: 'page'; tab: number; url: string; same_document: boolean; tested?: Tested[] }
  /** A frame within the page loaded another document, or its page `removed` it. */
  | ({ type: 'frame_gone'; removed: boolean } & InFrame)
  | ActionEvent
  | StateEvent
  | SnapshotEvent
  | RequestEvent
  | DownloadEvent
  | { type: 'dialog'; tab: number; kind: string; message: string }
  | { type: 'console'; tab: number; text: string }
  /** For people to read. Grading works these out for itself. */
  | { type: 'checkpoint'; id: string; holds: boolean }
  /** `screenshot` is the SHA-256 of a JPEG in `Evidence.images`, `snapshot` that of an outline in `documents`. */
  | { type: 'capture'; tab: number; url: string; screenshot: string | null; snapshot: string | null }

/** `at` is in milliseconds since watching began. */
export type TimelineEvent = Happening & { at: number }

/** All that the harness saw in the browser during one attempt. */
export interface Timeline {
  start_url: string
  /** The finds that were watched. */
  finds: Find[]
  events: TimelineEvent[]
  /** Downloads were watched for, so their absence says something. */
  downloads?: true
  /** The browser was lent to an outside agent. */
  lent?: true | undefined
  /** The style sheets, pictures and fonts of its snapshots, by their hashes in `Evidence.documents`. Empty if left out. */
  resources?: string[]
  recalled?: Recalled[] | undefined
  /** Why watching ended. `busy`: the page never became quiet. `closed`: the agent closed the browser. */
  ended: 'quiet' | 'busy' | 'timeout' | 'closed' | 'crashed'
}

/** What an attempt shows while it runs. `jpeg` is in base64, and masked like a screenshot. */
export type LiveEvent =
  { type: 'attempt.checkpoint'; id: string; holds: boolean } | { type: 'attempt.frame'; jpeg: string }

/** A fixture has a new port each time, so an address on the start page's server is given as a path. */
export function localAddress(url: string, { start_url }: Pick<Timeline, 'start_url'>): string {
  const [origin] = /^\w+:\/\/[^/?#]+/.exec(start_url) ?? []
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url
}

/** Moving the pointer or the page does nothing by itself that a checkpoint would be judged before. */
export const isLookingAround = (action: Action): boolean => 'hover' in action || 'scroll' in action

/** An agent that starts a browser of its own leaves the lent one as it found it. */
export function unusedBrowser(timeline: Timeline | undefined): { kind: 'unused_browser'; detail: string } | undefined {
  const isUse = (event: TimelineEvent): boolean =>
    (event.type === 'action' && event.source !== 'inferred') || (event.type === 'tab' && event.tab > 0)
  if (!timeline?.lent || timeline.events.some(isUse)) return undefined
  return {
    kind: 'unused_browser',
    detail: 'The lent browser was never used: nothing was done at context.browser.cdp_url.',
  }
}

/** The SHA-256 of each distinct screenshot. */
export function screenshotsIn({ events }: Timeline): string[] {
  return [...new Set(events.flatMap((event) => (event.type === 'capture' ? (event.screenshot ?? []) : [])))]
}
