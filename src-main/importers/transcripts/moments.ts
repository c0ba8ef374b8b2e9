import type { ToolCall } from '../../../src-shared/evidence/turn.ts'
import type { Entry, Message, ResultEntry } from './entry.ts'
import { formatOf } from './formats/index.ts'
import type { Moment } from './transcript.ts'
import { reportsError, responseOf } from './values.ts'

export function entriesOf(message: Message): Entry[] {
  return formatOf(message)?.read(message) ?? []
}

export function outcomeOf({
  output,
  failed,
}: Pick<ResultEntry, 'output' | 'failed'>): Pick<ToolCall, 'response' | 'status'> {
  const response = responseOf(output)
  return { response, status: (failed ?? reportsError(response)) ? 'error' : 'success' }
}

/** Calls that await their results. Ids get used again, so a result belongs to the latest message that has its id. */
class Awaited {
  readonly #byKey = new Map<string, { message: number; calls: ToolCall[] }>()
  readonly #answered = new Set<ToolCall>()

  add(call: ToolCall, id: string | null, message: number): void {
    for (const key of [id === null ? `unmarked ${call.tool_name}` : `id ${id}`, `name ${call.tool_name}`, 'any']) {
      const waiting = this.#byKey.get(key)
      if (waiting?.message === message) waiting.calls.push(call)
      else this.#byKey.set(key, { message, calls: [call] })
    }
  }

  answer(entry: ResultEntry): void {
    const { id, name } = entry
    const keys = id === null ? [name === null ? 'any' : `name ${name}`] : [`id ${id}`, `unmarked ${name}`]
    const open = keys.flatMap((key) => this.#byKey.get(key)?.calls ?? []).filter((call) => !this.#answered.has(call))
    const call = open.find(({ tool_name }) => tool_name === name) ?? open[0]
    if (call) this.#answered.add(Object.assign(call, outcomeOf(entry)))
  }
}

/** Joins each call with its result, and each message's pieces of text with one another. */
export function momentsOf(messages: readonly (readonly Entry[])[]): Moment[] {
  const moments: Moment[] = []
  const awaited = new Awaited()
  messages.forEach((entries, message) => {
    const before = moments.length
    // Frameworks add text of their own to the message that carries results. It is no new question.
    const carriesResults = entries.some(({ kind }) => kind === 'result')
    for (const entry of entries) {
      const last = moments.length > before ? moments.at(-1) : undefined
      if (entry.kind === 'result') awaited.answer(entry)
      else if (entry.kind === 'call') {
        const { name: tool_name, parameters } = entry
        const call: ToolCall = { tool_name, parameters, response: null, status: 'success', duration_ms: null }
        awaited.add(call, entry.id, message)
        moments.push({ kind: 'call', call })
      } else if (entry.kind === 'user' && carriesResults) continue
      else if (last?.kind === 'user' && entry.kind === 'user') last.text += `\n${entry.text}`
      else if (last?.kind === 'said' && entry.kind === 'said') {
        last.text += entry.text
        last.citations = [...last.citations, ...entry.citations]
      } else moments.push({ ...entry })
    }
  })
  return moments.filter((moment) => moment.kind === 'call' || moment.text.trim() !== '')
}
