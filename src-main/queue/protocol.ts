// What coordinators and workers say to each other through Redis. No secret can be read in it, and no oracle's
// value but one written in the pack, for a built-in target.
import type { Problem } from '../../src-shared/problem.ts'
import type { Sighting } from '../../src-shared/results/events.ts'
import type { Target } from '../../src-shared/results/run.ts'
import type { Job } from '../observers/job.ts'
import type { Parcel } from './parcel.ts'

/** Has the protocol's version in it, so that releases that cannot understand each other never meet. */
export const PREFIX = 'checkride:2'

/** `local` holds the attempts whose target is a function or a command, which only some workers take. */
export type QueueName = 'remote' | 'local'

export interface Order {
  /** One coordinator's go at one run. Orders of a session that has ended are dropped. */
  session: string
  ticket: string
  job: Job
  /** As written. */
  target: Target
  /** The variables that it and the job refer to, as far as the coordinator has them. */
  variables: Record<string, string>
  /** The secret ones, each with the token that stands for it here. */
  secrets: Record<string, string>
  hosts: readonly string[] | null
  /** Each worker's share of the later attempts that need a browser like this one's. */
  toCome: number
  /** The coordinator's public key. */
  recipient: string
}

export type Outcome =
  | { type: 'done'; parcel: Parcel }
  /** The run cannot go on. `unreached`: this worker has never got through to the agent. */
  | { type: 'stopped'; problems: Problem[]; unreached: boolean }
  | { type: 'failed'; message: string }

export type Progress = { type: 'sighting'; sighting: Sighting } | { type: 'spent'; usd: number }

export type Message = { ticket: string } & (Outcome | Progress)

/** What a coordinator keeps under its session's key for as long as it lives. */
export interface SessionState {
  /** Why no more may be spent, once that is so. */
  refusal: { detail: string } | null
  wantsFrames: boolean
}

export interface Presence {
  concurrency: number
  queues: QueueName[]
}

export const KEYS = {
  session: (session: string): string => `${PREFIX}:session:${session}`,
  messages: (session: string): string => `${PREFIX}:messages:${session}`,
  worker: (id: string): string => `${PREFIX}:worker:${id}`,
  workers: `${PREFIX}:workers`,
}

/** How often each side says that it is alive, and how long that is believed. */
export const TICK_MS = 1000
export const ALIVE_SECONDS = 15
