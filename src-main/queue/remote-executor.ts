import { parseRate } from '../../src-shared/pack/rate.ts'
import { UserError } from '../../src-shared/problem.ts'
import { Unreachable } from '../agents/agent.ts'
import type { Allowance } from '../agents/meter.ts'
import { skipIfNotReady } from '../engine/attempt/execute.ts'
import { Reachability } from '../engine/attempt/reachability.ts'
import { AttemptLost } from '../engine/run/dispatcher.ts'
import type { Plan } from '../engine/run/plan.ts'
import { allowedHosts } from '../net/allowed-hosts.ts'
import type { Job } from '../observers/job.ts'
import type { Observation } from '../observers/observation.ts'
import type { Report } from '../observers/observer.ts'
import { NotReady } from '../system/not-ready.ts'
import { Pacer } from '../system/time.ts'
import { newKeyPair } from './envelope.ts'
import { packOrder } from './orders.ts'
import { unpackObservation } from './parcel.ts'
import type { Progress } from './protocol.ts'
import type { Session } from './session.ts'

/** An attempt that takes down one worker after another is given up. */
const MAX_LOSSES = 3

/** One worker that cannot reach the agent has never done so, but the run as a whole may have. */
function failIfUnreachable(error: unknown): Observation {
  if (!(error instanceof Unreachable)) return skipIfNotReady(error)
  const failure = { verdict: 'agent_error', detail: error.message } as const
  return { turns: [{ reply: null, failure, latency_ms: 0, log: '' }], skip: null }
}

/** Does for a run what `Executor` does, by way of the workers, and keeps to the limits that span them all. */
export class RemoteExecutor {
  readonly #plan: Plan
  readonly #session: Session
  readonly #pacer: Pacer | null
  readonly #reachability = new Reachability()
  readonly #keys = newKeyPair()
  readonly #losses = new Map<string, number>()
  /** How many take its orders. */
  workers = 1

  constructor(plan: Plan, session: Session) {
    const perSecond = plan.target.rate_limit === undefined ? null : parseRate(plan.target.rate_limit)
    this.#plan = plan
    this.#session = session
    this.#pacer = perSecond ? new Pacer(1000 / perSecond) : null
  }

  async execute(job: Job, signal: AbortSignal, report?: Report, allowance?: Allowance): Promise<Observation> {
    try {
      await this.#pacer?.wait(signal)
      const observation = await this.#reachability.watch(this.#order(job, signal, report, allowance))
      if (observation) return observation
    } catch (error) {
      return failIfUnreachable(error)
    }
    const losses = (this.#losses.get(job.attempt_id) ?? 0) + 1
    this.#losses.set(job.attempt_id, losses)
    if (losses <= MAX_LOSSES) throw new AttemptLost()
    return skipIfNotReady(new NotReady(`The attempt was lost ${losses} times, with its worker or by Redis.`))
  }

  async #order(job: Job, signal: AbortSignal, report?: Report, allowance?: Allowance): Promise<Observation | null> {
    const { contents, named } = packOrder(job, this.#plan)
    const follow = (progress: Progress): void =>
      progress.type === 'spent' ? allowance?.spend(progress.usd) : report?.(named.restore(progress.sighting))
    const toCome = Math.floor((report?.toCome?.() ?? 0) / Math.max(1, this.workers))
    const outcome = await this.#session.place(
      { ...contents, toCome, hosts: allowedHosts(), recipient: this.#keys.getPublicKey('base64') },
      follow,
      signal,
    )
    if (outcome === null) return null
    if (outcome.type === 'done') return unpackObservation(outcome.parcel, this.#keys)
    if (outcome.type === 'failed') throw new Error(outcome.message)
    const [problem] = outcome.problems
    throw outcome.unreached && problem ? new Unreachable(problem.message, problem.fix) : new UserError(outcome.problems)
  }
}
