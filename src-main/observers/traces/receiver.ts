import type { IncomingMessage, ServerResponse } from 'node:http'
import { gunzipSync } from 'node:zlib'
import { LIMITS, megabytes } from '../../../src-shared/limits.ts'
import { messageOf, UserError } from '../../../src-shared/problem.ts'
import type { Span } from '../../../src-shared/transcripts/traces/spans.ts'
import {
  closeServer,
  createServer,
  isForeignOrigin,
  listenOnLoopback,
  readRequestBytes,
  sendJson,
} from '../../net/serve.ts'
import { spansOf } from './otlp.ts'

/** Where the spans of one turn go. */
export interface Inbox {
  take(spans: readonly Span[], bytes: number): void
  /** Spans that were meant for it could not be read. */
  lose(why: string): void
}

const ROUTE = /^(?:\/([\w-]+))?\/v1\/(traces|logs|metrics)\/?$/

/** How many traces' owners are remembered, so that a late span never goes to the next attempt. */
const MAX_TRACES = 100_000

/** Receives OTLP over HTTP on loopback, and hands each span to the turn that it belongs to. */
export class Receiver {
  /** By the key in the address that an agent's process was given: the turn that the process is working on. */
  readonly byKey = new Map<string, Inbox>()
  /** Spans that named no turn of ours. */
  strays = 0
  readonly origin: Promise<string>
  readonly #byTrace = new Map<string, Inbox>()
  readonly #server = createServer((request, response) => {
    this.#handle(request, response).catch(() => response.destroy())
  })

  constructor(port: number) {
    this.origin = listenOnLoopback(this.#server, port).catch((error: unknown) => {
      const fix = 'stop what listens there, or give another port with --traces PORT'
      throw new UserError({ message: `traces cannot be received on port ${port}: ${messageOf(error)}`, fix })
    })
    // Whoever needs the address hears of a failure.
    this.origin.catch(() => {})
  }

  expect(trace: string, inbox: Inbox): void {
    this.#byTrace.set(trace, inbox)
    if (this.#byTrace.size > MAX_TRACES) this.#byTrace.delete(this.#byTrace.keys().next().value as string)
  }

  close(): Promise<void> {
    return closeServer(this.#server)
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, key = '', signal] = ROUTE.exec(request.url ?? '') ?? []
    if (isForeignOrigin(request))
      return sendJson(response, 403, { message: 'Pages of other sites may not send spans.' })
    if (!signal || request.method !== 'POST') return sendJson(response, 404, { message: 'Send POST /v1/traces.' })
    const isJson = /json/i.test(request.headers['content-type'] ?? '')
    const sent = await readRequestBytes(request, LIMITS.traceBytes)
    try {
      if (sent === null) throw new RangeError()
      const body = /gzip/i.test(request.headers['content-encoding'] ?? '')
        ? gunzipSync(sent, { maxOutputLength: LIMITS.traceBytes })
        : sent
      if (signal === 'traces') this.#deliver(spansOf(body, isJson), body.length, key)
    } catch (error) {
      const isLarge = sent === null || (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE'
      const message = isLarge ? `it is over ${megabytes(LIMITS.traceBytes)}` : `it is no OTLP: ${messageOf(error)}`
      // Without a key, the lost spans may have been those of any turn under way.
      const losers = signal !== 'traces' ? [] : key === '' ? [...this.byKey.values()] : [this.byKey.get(key)]
      for (const inbox of losers) inbox?.lose(`A batch of spans was refused, since ${message}.`)
      return sendJson(response, isLarge ? 413 : 400, { message })
    }
    response
      .writeHead(200, { 'content-type': isJson ? 'application/json' : 'application/x-protobuf' })
      .end(isJson ? '{}' : '')
  }

  #deliver(spans: readonly Span[], bytes: number, key: string): void {
    for (const [trace, own] of Map.groupBy(spans, (span) => span.trace)) {
      const known = this.#byTrace.get(trace)
      const inbox = known ?? this.byKey.get(key)
      if (inbox && !known) this.expect(trace, inbox)
      if (inbox) inbox.take(own, (bytes * own.length) / spans.length)
      else this.strays += own.length
    }
  }
}

const shared = new Map<number, { receiver: Receiver; users: number }>()

/** The runs of a sweep, or of one studio, share a port. 0 takes a free one. */
export function borrowReceiver(port: number): { receiver: Receiver; giveBack(): Promise<void> } {
  const lent = shared.get(port) ?? { receiver: new Receiver(port), users: 0 }
  shared.set(port, lent)
  lent.users++
  return {
    receiver: lent.receiver,
    async giveBack() {
      if (--lent.users > 0) return
      shared.delete(port)
      await lent.receiver.close()
    },
  }
}
