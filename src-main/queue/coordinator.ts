import { Queue } from 'bullmq'
import type { Redis } from 'ioredis'
import { fillVariables } from '../../src-shared/pack/references.ts'
import { UserError } from '../../src-shared/problem.ts'
import type { AttemptQueue } from '../engine/run/dispatcher.ts'
import { repeatedly } from '../system/time.ts'
import { queueFor, requireSendable } from './orders.ts'
import { presentWorkers } from './presence.ts'
import { type Order, PREFIX, type Presence, type QueueName, TICK_MS } from './protocol.ts'
import { briefly, connectRedis } from './redis.ts'
import { RemoteExecutor } from './remote-executor.ts'
import { Session } from './session.ts'
import { Window } from './window.ts'

export interface Coordinator extends AttemptQueue {
  workers(): Promise<Presence[]>
  close(): Promise<void>
}

/** A run in a terminal gives up when no worker comes. A server's runs wait. */
export interface Patience {
  seconds: number
  onWaiting(): void
}

/** Long enough for a worker that was started together with the others to announce itself. */
const WRONG_WORKERS_MS = 5000

function noWorker(name: QueueName, others: number): UserError {
  if (name === 'local' && others > 0) {
    const fix = 'start one with --allow-commands, or give an HTTP or model target'
    return new UserError({ message: 'no worker takes a target that is a function or a command', fix })
  }
  const fix = 'check that Redis is up, start "checkride worker --redis URL", and resume the run'
  return new UserError({ message: 'no worker is taking attempts', fix })
}

function opener(redis: Redis, queues: Record<QueueName, Queue<Order>>, patience?: Patience): AttemptQueue['open'] {
  return (plan, { budget, wantsFrames }) => {
    requireSendable(plan)
    const name = queueFor(fillVariables(plan.target.use, plan.projectEnv.env))
    const state = () => ({ refusal: budget.refusal(), wantsFrames: wantsFrames?.() ?? false })
    const session = new Session(redis, queues[name], state)
    const executor = new RemoteExecutor(plan, session)
    const window = new Window()
    const ended = new AbortController()
    // A second attempt waiting for each slot hides the round trip, but could be spent past a limit.
    const depth = plan.settings.max_cost === null ? 2 : 1
    let [servedAt, others, hasWarned] = [Date.now(), 0, false]

    void repeatedly(TICK_MS, ended.signal, async () => {
      const workers = await presentWorkers(redis)
      const takers = workers.filter(({ queues }) => queues.includes(name))
      const slots = takers.reduce((sum, { concurrency }) => sum + concurrency, 0)
      executor.workers = takers.length
      window.resize(Math.max(1, slots * depth))
      others = workers.length
      if (slots > 0) servedAt = Date.now()
      else if (!hasWarned) patience?.onWaiting()
      hasWarned = slots === 0
    })
    // Apart from the look above, which never ends while Redis is down.
    void repeatedly(TICK_MS, ended.signal, async () => {
      const limit = name === 'local' && others > 0 && hasWarned ? WRONG_WORKERS_MS : (patience?.seconds ?? 0) * 1000
      if (patience && Date.now() - servedAt > limit) session.abandon(noWorker(name, others))
    })

    return {
      execute: (...attempt) => executor.execute(...attempt),
      takeTurn: () => window.take(),
      close() {
        ended.abort()
        return session.close()
      },
    }
  }
}

export async function connectCoordinator(url: string, patience?: Patience): Promise<Coordinator> {
  const redis = await connectRedis(url)
  const queueOf = (name: QueueName): Queue<Order> =>
    new Queue<Order>(name, { connection: redis, prefix: PREFIX }).on('error', () => {})
  const queues = { remote: queueOf('remote'), local: queueOf('local') }
  return {
    open: opener(redis, queues, patience),
    async workers() {
      if (redis.status !== 'ready') throw new Error('Redis is not connected')
      return presentWorkers(redis)
    },
    async close() {
      await briefly(Promise.all(Object.values(queues).map((queue) => queue.close())))
      redis.disconnect()
    },
  }
}
