import { setMaxListeners } from 'node:events'
import type { Redis } from 'ioredis'
import { messageOf, UserError } from '../../src-shared/problem.ts'
import type { Sighting } from '../../src-shared/results/events.ts'
import { Executor } from '../engine/attempt/execute.ts'
import { NeverReached } from '../engine/attempt/reachability.ts'
import type { ProjectEnv } from '../engine/run/project-env.ts'
import { withAllowedHosts } from '../net/allowed-hosts.ts'
import { secretsInEnvironment } from '../secrets/find.ts'
import { Secrets } from '../secrets/secrets.ts'
import { queueFor, unpackOrder } from './orders.ts'
import { packObservation } from './parcel.ts'
import { KEYS, type Order, type Outcome, type Progress, type QueueName, type SessionState } from './protocol.ts'

/** A session's key is missing for a moment after Redis has restarted, too. */
const MISSES_BEFORE_ENDING = 4

/** Lets Redis clear away what a coordinator that died never read. */
const MESSAGE_SECONDS = 600

/** What a worker keeps for one session, so that its agent's processes and browsers stay warm. */
interface Station {
  state: SessionState
  misses: number
  /** The newest order's word, since it knows best what is left. */
  toCome?: number
  stop: AbortController
  executor?: Executor
  underWay: Set<Promise<unknown>>
}

/** Carries out orders, and sends each coordinator what came of them. */
export class Workshop {
  readonly #redis: Redis
  readonly #env: NodeJS.ProcessEnv
  readonly #ownSecrets: string[]
  readonly #queues: readonly QueueName[]
  readonly #stations = new Map<string, Station>()

  constructor(redis: Redis, { env, envFile }: ProjectEnv, queues: readonly QueueName[]) {
    this.#redis = redis
    this.#env = env
    this.#ownSecrets = secretsInEnvironment(env, envFile)
    this.#queues = queues
  }

  async carryOut(order: Order): Promise<void> {
    const station = await this.#stationOf(order.session)
    if (station === null) return
    const work = withAllowedHosts(order.hosts, () => this.#outcomeOf(order, station))
    station.underWay.add(work)
    const outcome = await work.finally(() => station.underWay.delete(work))
    if (!station.stop.signal.aborted) await this.#send(order, outcome)
  }

  /** Ends the work of coordinators that have gone, and learns what the others want. */
  async checkSessions(): Promise<void> {
    for (const [session, station] of this.#stations) {
      const state = await this.#stateOf(session)
      station.state = state ?? station.state
      station.misses = state ? 0 : station.misses + 1
      if (station.misses >= MISSES_BEFORE_ENDING) await this.#dismantle(session, station)
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#stations].map(([session, station]) => this.#dismantle(session, station)))
  }

  async #stateOf(session: string): Promise<SessionState | null> {
    return JSON.parse((await this.#redis.get(KEYS.session(session))) ?? 'null') as SessionState | null
  }

  async #stationOf(session: string): Promise<Station | null> {
    const state = await this.#stateOf(session)
    if (state === null) return null
    const station = this.#stations.get(session) ?? {
      state,
      misses: 0,
      stop: new AbortController(),
      underWay: new Set(),
    }
    setMaxListeners(0, station.stop.signal)
    this.#stations.set(session, station)
    return station
  }

  async #dismantle(session: string, station: Station): Promise<void> {
    this.#stations.delete(session)
    station.stop.abort()
    await Promise.allSettled(station.underWay)
    await station.executor?.close()
  }

  async #send({ session, ticket }: Order, message: Outcome | Progress): Promise<void> {
    const key = KEYS.messages(session)
    await this.#redis
      .multi()
      .rpush(key, JSON.stringify({ ticket, ...message }))
      .expire(key, MESSAGE_SECONDS)
      .exec()
  }

  async #outcomeOf(order: Order, station: Station): Promise<Outcome> {
    let secrets = new Secrets(this.#ownSecrets)
    try {
      const { job, target, env, ...unpacked } = unpackOrder(order, this.#env, this.#ownSecrets)
      secrets = unpacked.secrets
      // Whichever queue it came by, since anyone who reaches Redis can write to either.
      if (!this.#queues.includes(queueFor(target.use)) || job.task.browser?.reset) {
        throw new UserError({ message: 'a worker refused to run code', fix: 'start it with --allow-commands' })
      }
      const tell = (progress: Progress): void => void this.#send(order, progress).catch(() => {})
      const report = (seen: Sighting): void =>
        tell({ type: 'sighting', sighting: seen.type === 'attempt.frame' ? seen : secrets.redact(seen) })
      station.toCome = order.toCome
      const toCome = (): number => Math.min(order.toCome, station.toCome ?? 0)
      station.executor ??= new Executor(target, env)
      const observation = await station.executor.execute(
        job,
        station.stop.signal,
        Object.assign(report, { wantsFrames: () => station.state.wantsFrames, toCome }),
        { spend: (usd) => tell({ type: 'spent', usd }), refusal: () => station.state.refusal },
      )
      return { type: 'done', parcel: packObservation(observation, secrets, order.recipient) }
    } catch (error) {
      if (!(error instanceof UserError)) return { type: 'failed', message: secrets.redact(messageOf(error)) }
      return { type: 'stopped', problems: secrets.redact(error.problems), unreached: error instanceof NeverReached }
    }
  }
}
