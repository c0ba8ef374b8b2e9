import type { Usage } from '../evidence/evidence.ts'
import type { Citation, ToolCall, Turn } from '../evidence/turn.ts'
import type { JsonObject } from '../json.ts'
import type { TextEntry } from './entry.ts'

export type Moment = TextEntry | { kind: 'call'; call: ToolCall }

export interface DeclaredTool {
  name: string
  description?: string
  parameters?: JsonObject
}

/** What a conversation's model calls used up. Null where that was not recorded, or only for some of them. */
export type TranscriptUsage = Omit<Usage, 'requests'>

/** One conversation of an agent, whatever format it was kept in. */
export interface Transcript {
  format: string
  moments: Moment[]
  /** For a trace. It `lacksCalls` if it shows that the model called tools, and has none of those calls. */
  trace?: NonNullable<Turn['trace']> & { lacksCalls: boolean }
  /** The tools that the agent was offered, where the file lists them. */
  tools: DeclaredTool[]
  /** What it was read from, in which a log may say which task it was an attempt at. */
  records: Record<string, unknown>[]
  started_at: string | null
  duration_ms: number | null
  usage: TranscriptUsage
}

/** What an agent was asked, and all that it did about it. */
export interface Exchange {
  question: string | null
  /** What it said last, unless it went on to call a tool or was cut off. */
  answer: string | null
  /** Its last message, if that stops short. */
  cutOff: { text: string; detail: string } | null
  /** All else that it said. */
  earlier: string[] | undefined
  citations: Citation[]
  calls: ToolCall[]
}

export function exchangeOf(moments: readonly Moment[]): Exchange {
  const last = moments.findLast(({ kind }) => kind !== 'user')
  const earlier = moments.flatMap((moment) => (moment.kind === 'said' && moment !== last && moment.text) || [])
  const said = last?.kind === 'said' ? last : undefined
  const whole = said?.cutOff === undefined ? said : undefined
  return {
    earlier: earlier.length > 0 ? earlier : undefined,
    question: moments.find((moment) => moment.kind === 'user')?.text ?? null,
    answer: whole?.text ?? null,
    cutOff: said?.cutOff === undefined ? null : { text: said.text, detail: `The model's reply was ${said.cutOff}.` },
    citations: whole?.citations ?? [],
    calls: moments.flatMap((moment) => (moment.kind === 'call' ? [moment.call] : [])),
  }
}

/** Splits a conversation where the user speaks again. Last words that got no reply make no turn. */
export function turnsOf(moments: readonly Moment[]): Moment[][] {
  const turns: Moment[][] = []
  let current: Moment[] = []
  let isAsked = false
  for (const moment of moments) {
    if (moment.kind === 'user' && isAsked && current.at(-1)?.kind !== 'user') {
      turns.push(current)
      current = []
    }
    isAsked ||= moment.kind === 'user'
    current.push(moment)
  }
  return turns.length > 0 && current.every(({ kind }) => kind === 'user') ? turns : [...turns, current]
}
