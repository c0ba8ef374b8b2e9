import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import type { JsonObject } from '../../src-shared/json.ts'
import type { Sighting } from '../../src-shared/results/events.ts'
import type { Session } from '../browser/session.ts'
import type { Job } from './job.ts'

/** Takes what a rig sees as it happens, secrets and all. */
export interface Report {
  (sighting: Sighting): void
  /** Whether anyone is looking at the screen just now. Frames cost too much to be sent to nobody. */
  wantsFrames?(): boolean
  /** The evidence will be graded and thrown away, so pictures would be wasted. */
  isForGradeOnly?: boolean
}

/** Something that the harness sets up for one attempt and watches for itself, so that the agent need not be believed. */
export interface Rig {
  /** Added to the request's `context`. */
  context: JsonObject
  /** The browser, for an agent that runs in this process. */
  session?: Session
  /** Whether the agent has acted on it. From then on a busy agent is not tried again. */
  touched(): boolean
  /** Called before the agent begins, with the time on the browser's timeline, so that what both see can be ordered. */
  setClock?(ms: number): void
  /** Called before each question of a conversation, counted from 0. */
  beginTurn?(index: number): void
  /** Stops watching, frees what it holds, and gives what it saw. Called once, with no `result` if the attempt was cut off. */
  finish(result?: Partial<Evidence>): Promise<Partial<Evidence>>
}

/** Makes one kind of rig for the attempts of a run. */
export interface Rigging {
  /** Null for a job that needs none. */
  open(job: Job, signal: AbortSignal, report: Report): Promise<Rig | null>
  close(): Promise<void>
}

/** Does `work` with the job's rigs in place, and adds what they saw to its result. */
export async function withRigs<T extends Partial<Evidence>>(
  riggings: readonly Rigging[],
  job: Job,
  signal: AbortSignal,
  report: Report,
  work: (rigs: readonly Rig[]) => Promise<T>,
): Promise<T> {
  const rigs: Rig[] = []
  const finishAll = (result?: T): Promise<Partial<Evidence>[]> =>
    Promise.all(rigs.splice(0).map((rig) => rig.finish(result)))
  try {
    for (const rigging of riggings) {
      const rig = await rigging.open(job, signal, report)
      if (rig) rigs.push(rig)
    }
    const log = rigs.find(({ session }) => session)?.session?.log
    if (log) for (const rig of rigs) rig.setClock?.(log.timeOf(Date.now()))
    const result = await work([...rigs])
    return Object.assign(result, ...(await finishAll(result)))
  } catch (error) {
    await finishAll().catch(() => {})
    throw error
  }
}
