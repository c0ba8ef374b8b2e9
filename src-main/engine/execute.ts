import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import type { AgentFailure, Reply, Turn } from '../../src-shared/evidence/turn.ts'
import { parseRate } from '../../src-shared/pack/rate.ts'
import type { Target } from '../../src-shared/results/run.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { duration } from '../../src-shared/text/units.ts'
import { type Agent, AgentFault, type AgentRequest, Busy } from '../agents/agent.ts'
import { createAgent } from '../agents/kinds.ts'
import { Tail } from '../system/tail.ts'
import { Pacer, sleep, TimedOut, withDeadline } from '../system/time.ts'
import { Contact } from './contact.ts'
import type { Job } from './job.ts'
import { requestFor } from './request.ts'
import { type Rig, type Rigging, withRigs } from './rig.ts'

/** The part of the evidence that comes from calling the agent. Its secrets are still in it. */
export type Observation = Pick<Evidence, 'turns' | 'skip'>

/** The pause before each retry of a busy agent that does not say how long to wait. */
const BACKOFF_MS = [500, 1000, 2000]

/** An agent that asks for a longer pause than this is down for the purposes of a run. */
const MAX_PAUSE_MS = 60_000

export const RAW_LOG_CHARACTERS = 72_000

function failureOf(error: unknown, { timeoutMs }: Job): AgentFailure {
  if (error instanceof AgentFault) return { verdict: 'agent_error', detail: error.message }
  if (!(error instanceof TimedOut)) throw error
  return { verdict: 'agent_timeout', detail: `The agent did not reply within ${duration(timeoutMs)}.` }
}

/** Does the I/O of attempts against one target. It knows nothing of oracles, grading or the store. */
export class Executor {
  readonly #agent: Agent
  readonly #target: Target
  readonly #pacer: Pacer | null
  readonly #contact = new Contact()
  readonly #riggings: Rigging[] = []

  /** `target` has its variables filled in. */
  constructor(target: Target, env: NodeJS.ProcessEnv) {
    const perSecond = target.rate_limit === undefined ? null : parseRate(target.rate_limit)
    this.#agent = createAgent(target, env)
    this.#target = target
    this.#pacer = perSecond ? new Pacer(1000 / perSecond) : null
  }

  /** Throws only when the run cannot go on: it was stopped, or its set-up is wrong. */
  execute(job: Job, signal: AbortSignal): Promise<Observation> {
    return withRigs(this.#riggings, job, signal, (rigs) => this.#ask(job, rigs, signal))
  }

  async close(): Promise<void> {
    await Promise.all([this.#agent, ...this.#riggings].map((owned) => owned.close()))
  }

  async #ask(job: Job, rigs: readonly Rig[], signal: AbortSignal): Promise<Observation> {
    const request = requestFor(job, rigs)
    for (let tries = 0; ; tries++) {
      try {
        return { turns: [await this.#turn(job, request, signal)], skip: null }
      } catch (error) {
        if (!(error instanceof Busy)) throw error
        const pause = error.retryAfterMs ?? BACKOFF_MS[tries] ?? 0
        if (tries === BACKOFF_MS.length || pause > MAX_PAUSE_MS || rigs.some((rig) => rig.touched())) {
          const detail = `Gave up after ${counted(tries + 1, 'try', 'tries')}. ${error.message}`
          return { turns: [], skip: { verdict: 'provider_error', detail } }
        }
        await sleep(pause, signal)
      }
    }
  }

  async #turn(job: Job, request: AgentRequest, signal: AbortSignal): Promise<Turn> {
    const log = new Tail(RAW_LOG_CHARACTERS)
    let latency = 0
    const call = async (): Promise<Reply> => {
      const conversation = await this.#agent.converse(signal)
      let began = performance.now()
      try {
        await this.#pacer?.wait(signal)
        began = performance.now()
        return await withDeadline(job.timeoutMs, signal, (inTime) =>
          conversation.ask(request, { signal: inTime, log: (text) => log.add(text) }),
        )
      } finally {
        latency = performance.now() - began
        conversation.end()
      }
    }
    const outcome = await this.#contact.watch(call()).then(
      (reply) => ({ reply, failure: null }),
      (error: unknown) => ({ reply: null, failure: failureOf(error, job) }),
    )
    signal.throwIfAborted()
    const cost_usd = outcome.reply?.cost_usd ?? this.#target.cost_per_attempt
    return { ...outcome, latency_ms: Math.round(latency * 10) / 10, cost_usd, log: log.text }
  }
}
