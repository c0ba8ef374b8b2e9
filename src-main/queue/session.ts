import { randomBytes } from 'node:crypto'
import type { Queue } from 'bullmq'
import type { Redis } from 'ioredis'
import { repeatedly } from '../system/time.ts'
import {
  ALIVE_SECONDS,
  KEYS,
  type Message,
  type Order,
  type Outcome,
  type Progress,
  type SessionState,
  TICK_MS,
} from './protocol.ts'
import { briefly } from './redis.ts'

interface Pending {
  follow(progress: Progress): void
  /** Null when the order is gone with no outcome: its worker died, or Redis lost it. */
  settle(outcome: Outcome | null): void
  fail(error: unknown): void
  isQueued: boolean
}

/** One coordinator's orders for one run, from placing each to its outcome or its loss. */
export class Session {
  readonly #id = randomBytes(8).toString('hex')
  readonly #redis: Redis
  readonly #inbox: Redis
  readonly #queue: Queue<Order>
  readonly #pending = new Map<string, Pending>()
  readonly #ended = new AbortController()
  readonly #opened: Promise<unknown>
  readonly #state: () => SessionState
  #placed = 0

  constructor(redis: Redis, queue: Queue<Order>, state: () => SessionState) {
    this.#state = state
    this.#redis = redis
    this.#queue = queue
    this.#inbox = redis.duplicate({ lazyConnect: false }).on('error', () => {})
    this.#opened = this.#stayAlive().catch(() => {})
    void repeatedly(TICK_MS, this.#ended.signal, async () => {
      await this.#stayAlive()
      await this.#lookForLosses()
    })
    void repeatedly(TICK_MS, this.#ended.signal, () => this.#listen())
  }

  place(
    order: Omit<Order, 'session' | 'ticket'>,
    follow: Pending['follow'],
    signal: AbortSignal,
  ): Promise<Outcome | null> {
    signal.throwIfAborted()
    // Never used twice, so that a late outcome cannot be taken for that of a later try.
    const ticket = `${this.#id}-${this.#placed++}`
    const { promise, resolve, reject } = Promise.withResolvers<Outcome | null>()
    const pending: Pending = { follow, settle: resolve, fail: reject, isQueued: false }
    const abort = (): void => {
      this.#queue.remove(ticket).catch(() => {})
      reject(signal.reason)
    }
    this.#pending.set(ticket, pending)
    signal.addEventListener('abort', abort)
    const options = { jobId: ticket, removeOnComplete: true, removeOnFail: true }
    this.#opened
      .then(() => this.#queue.add('attempt', { ...order, session: this.#id, ticket }, options))
      .then(() => (pending.isQueued = true), reject)
    return promise.finally(() => {
      this.#pending.delete(ticket)
      signal.removeEventListener('abort', abort)
    })
  }

  abandon(error: unknown): void {
    for (const { fail } of this.#pending.values()) fail(error)
  }

  async close(): Promise<void> {
    this.#ended.abort()
    this.#inbox.disconnect()
    await briefly(this.#redis.del(KEYS.session(this.#id), KEYS.messages(this.#id)))
  }

  async #stayAlive(): Promise<void> {
    await this.#redis.set(KEYS.session(this.#id), JSON.stringify(this.#state()), 'EX', ALIVE_SECONDS)
  }

  async #listen(): Promise<void> {
    while (!this.#ended.signal.aborted) {
      const [, text] = (await this.#inbox.blpop(KEYS.messages(this.#id), 5)) ?? []
      if (text === undefined) continue
      const message = JSON.parse(text) as Message | { ticket: string; type: 'gone' }
      const pending = this.#pending.get(message.ticket)
      if (message.type === 'sighting' || message.type === 'spent') pending?.follow(message)
      else pending?.settle(message.type === 'gone' ? null : message)
    }
  }

  /**
   * A worker sends its outcome before its job is removed. So a note sent behind it, once the job is seen to be gone,
   * arrives first only if there is no outcome.
   */
  async #lookForLosses(): Promise<void> {
    const tickets = [...this.#pending].flatMap(([ticket, { isQueued }]) => (isQueued ? ticket : []))
    const checks = await this.#redis.pipeline(tickets.map((ticket) => ['exists', this.#queue.toKey(ticket)])).exec()
    const gone = tickets.filter((ticket, index) => checks?.[index]?.[1] === 0 && this.#pending.has(ticket))
    if (gone.length === 0) return
    await this.#redis.rpush(KEYS.messages(this.#id), ...gone.map((ticket) => JSON.stringify({ ticket, type: 'gone' })))
  }
}
