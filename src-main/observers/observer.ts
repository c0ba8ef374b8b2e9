import { needsOf } from '../../src-shared/checks/kinds.ts'
import type { Evidence, SourceId } from '../../src-shared/evidence/evidence.ts'
import type { JsonObject } from '../../src-shared/json.ts'
import type { Sighting } from '../../src-shared/results/events.ts'
import type { Session } from './browser/session.ts'
import type { Job } from './job.ts'

/** Takes what an observer sees as it happens, secrets and all. */
export interface Report {
  (sighting: Sighting): void
  /** Whether anyone is looking at the screen just now. Frames cost too much to be sent to nobody. */
  wantsFrames?(): boolean
  /** How many attempts that need a browser like this one's have yet to begin here, if that is known. */
  toCome?(): number
  /** The evidence will be graded and thrown away, so pictures would be wasted. */
  isForGradeOnly?: boolean
}

/** What an observer has set up for one attempt and is watching, so that the agent need not be believed. */
export interface Observing {
  /** Added to the request's `context`. */
  context: JsonObject
  /** Added to the environment of an agent that is a command. */
  env?: NodeJS.ProcessEnv
  /** The browser, for an agent that runs in this process. */
  session?: Session
  /** What it saw at the start already rules out a verdict, so the agent is not called. */
  isUnfit?: boolean
  /** Whether the agent has acted on it. From then on a busy agent is not tried again. */
  touched(): boolean
  /** Called before the agent begins, with the time on the browser's timeline, so that what both see can be ordered. */
  setClock?(ms: number): void
  /** Called before each question of a conversation, counted from 0. */
  beginTurn?(index: number): void
  /** Called after each reply, to wait for what the agent set off and did not wait for. */
  endTurn?(): Promise<void> | undefined
  /** Stops watching, frees what it holds, and gives what it saw. Called once, with no `result` if the attempt was cut off. */
  finish(result?: Partial<Evidence>): Promise<Partial<Evidence>>
}

/** Records one source of evidence for the attempts of a run whose checks need it. */
export interface Observer {
  source: SourceId
  open(job: Job, signal: AbortSignal, report: Report): Promise<Observing | null>
  close(): Promise<void>
}

/** Does `work` while the job is observed, and adds what was seen to its result. */
export async function withObservers<T extends Partial<Evidence>>(
  observers: readonly Observer[],
  job: Job,
  signal: AbortSignal,
  report: Report,
  work: (observing: readonly Observing[]) => Promise<T>,
): Promise<T> {
  const observing: Observing[] = []
  const finishAll = (result?: T): Promise<Partial<Evidence>[]> =>
    Promise.all(observing.splice(0).map((one) => one.finish(result)))
  try {
    const needs = needsOf(job.task)
    for (const observer of observers) {
      const one = needs.has(observer.source) && (await observer.open(job, signal, report))
      if (one) observing.push(one)
    }
    const log = observing.find(({ session }) => session)?.session?.log
    if (log) for (const one of observing) one.setClock?.(log.timeOf(Date.now()))
    const result = await work([...observing])
    const seen = await finishAll(result)
    return Object.assign(result, ...seen, { documents: Object.assign({}, ...seen.map(({ documents }) => documents)) })
  } catch (error) {
    await finishAll().catch(() => {})
    throw error
  }
}
