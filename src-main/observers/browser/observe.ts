import { checkpointChanges, testableNow } from '../../../src-shared/checks/browser/grade-browser.ts'
import type { ScopedCheckpoint } from '../../../src-shared/checks/browser/schema.ts'
import { isLookingAround, type Timeline } from '../../../src-shared/evidence/browser.ts'
import type { Evidence } from '../../../src-shared/evidence/evidence.ts'
import type { Snapshot } from '../../../src-shared/evidence/state.ts'
import { mapStrings } from '../../../src-shared/json.ts'
import { withVariables } from '../../../src-shared/pack/variables.ts'
import { sha256 } from '../../system/hash.ts'
import { NotReady } from '../../system/not-ready.ts'
import type { Job } from '../job.ts'
import type { Observation } from '../observation.ts'
import type { Observing, Report } from '../observer.ts'
import { scopeNow } from '../scope.ts'
import { Camera } from './camera.ts'
import { BrowserFault, within } from './cdp.ts'
import { maySaveLate } from './late-saves.ts'
import { PageState } from './page-state.ts'
import type { BrowserPool } from './pool.ts'
import type { Session } from './session.ts'
import { withSnapshots } from './snapshots/keep.ts'
import { Stage } from './stage.ts'
import { recordOf } from './timeline.ts'

export interface BrowserUse {
  /** The agent is another process, and is lent a whole browser. */
  isOutside: boolean
  headed: boolean
  env: NodeJS.ProcessEnv
}

interface Opening {
  job: Job
  pool: BrowserPool
  use: BrowserUse
  signal: AbortSignal
  report: Report
}

const CRASH = { verdict: 'harness_error', detail: 'The browser crashed.' } as const
const REGRADE_MS = 100
const EXIT_MS = 5000

/** Grades as the page changes, and reports every checkpoint at first, then each that changes. Returns a last look. */
function streamCheckpoints(session: Session, checkpoints: readonly ScopedCheckpoint[], report: Report): () => void {
  const reported = new Map<string, boolean>()
  let timer: NodeJS.Timeout | undefined
  let costMs = 0
  function look(): void {
    clearTimeout(timer)
    timer = undefined
    const began = performance.now()
    const { startUrl, finds } = session
    // Only what is being masked is marked so far, and the real values are still at hand.
    const events = session.events.map((event) =>
      event.type === 'state'
        ? {
            ...event,
            changes: event.changes.map(({ find, matches }) => ({
              find,
              matches: matches.map(({ tested, ...match }) => match),
            })),
          }
        : event,
    )
    const changes = checkpointChanges(checkpoints, {
      start_url: startUrl,
      finds,
      events,
      ended: 'quiet',
      downloads: true,
    })
    const latest = new Map(changes.map(({ id, holds }) => [id, holds]))
    for (const { id } of checkpoints) {
      const holds = latest.get(id) ?? false
      if (holds !== reported.get(id)) report({ type: 'attempt.checkpoint', id, holds })
      reported.set(id, holds)
    }
    costMs = performance.now() - began
  }
  session.log.onStir(() => {
    if (!session.log.isClosed) timer ??= setTimeout(look, Math.max(REGRADE_MS, costMs * 20))
  })
  look()
  return look
}

async function endOf(session: Session, isTimedOut: boolean): Promise<Timeline['ended']> {
  const isQuiet = !isTimedOut && (await session.settle())
  await session.flush()
  const { browser } = session
  // A dying browser drops its tabs a moment before it is known to have died.
  if (session.tabs.length === 0) await within(EXIT_MS, browser.root.send('Browser.getVersion'))
  const exit = browser.isGone ? await within(EXIT_MS, browser.exited) : undefined
  if (session.hasCrashed || exit === 'crashed') return 'crashed'
  if (isTimedOut) return 'timeout'
  return session.tabs.length === 0 ? 'closed' : isQuiet ? 'quiet' : 'busy'
}

/** A page's outline is named by its hash only once it has been masked. */
function withOutlines(timeline: Timeline, outlines: Record<string, string>): Pick<Evidence, 'browser' | 'documents'> {
  const documents: Evidence['documents'] = {}
  const events = timeline.events.map((event) => {
    if (event.type !== 'capture') return event
    const outline = event.snapshot === null ? undefined : outlines[event.snapshot]
    if (outline === undefined) return { ...event, snapshot: null }
    const snapshot = sha256(outline)
    documents[snapshot] = outline
    return { ...event, snapshot }
  })
  return { browser: { ...timeline, events }, documents }
}

export async function observeBrowser(opening: Opening, mayRetry = true): Promise<Observing | null> {
  const { job, pool, use, signal, report } = opening
  const task = withVariables(job.task, job.variables)
  const settings = task.browser
  if (!settings) return null
  const stage = new Stage(pool)
  try {
    const { fixture, login, variant, seed, isReadOnly } = job
    const session = await stage.set(
      {
        settings,
        fixture,
        login,
        variant,
        seed,
        timezone: task.timezone,
        isReadOnly,
        isLent: use.isOutside,
        takesSnapshots: !report.isForGradeOnly,
      },
      signal,
    )
    // The processor is free while an outside agent thinks. With a built-in one, it is free only at the end.
    if (use.isOutside) stage.prepareNext(report.toCome?.())
    const reads = (task.state ?? []).flatMap(({ id, read }) => (read.method === 'page' ? { id, ...read } : []))
    const page = reads.length > 0 ? new PageState(session, reads) : null
    const before = (await page?.begin(signal)) ?? []
    // Of a reset, or a state that is read from outside, a worker is told only that there is one.
    const mayStillSave = (): boolean => maySaveLate(task, session.events, Boolean(job.isStateful))
    const isUnfit = before.some((one) => 'error' in one)
    const show = (jpeg: string): void => report({ type: 'attempt.frame', jpeg })
    const camera = report.isForGradeOnly ? null : new Camera(session, () => (report.wantsFrames?.() ? show : null))
    const checkpoints = testableNow(settings.checkpoints, scopeNow(task))
    const lookAgain = streamCheckpoints(session, checkpoints, report)
    // A quick agent leaves no other chance to picture the start. For a built-in's further repeats, the snapshot will do.
    if (use.isOutside || !job.repeat) await camera?.capture()

    async function finish({ turns = [] }: Partial<Evidence>): Promise<Partial<Observation>> {
      const isTimedOut = turns.at(-1)?.failure?.verdict === 'agent_timeout'
      if (!use.isOutside) stage.prepareNext(report.toCome?.())
      if (!isTimedOut && turns.length > 0) await session.linger(mayStillSave)
      const ended = await endOf(session, isTimedOut)
      const after = isUnfit ? [] : await page?.read()
      const state = reads.map(({ id, key }, at) => ({
        id,
        key,
        before: before[at] as Snapshot,
        after: after?.[at] ?? null,
      }))
      if (ended !== 'crashed') await camera?.capture()
      await session.snapshots.settled()
      session.log.isClosed = true
      lookAgain()
      const { timeline, hide, ...discovered } = recordOf(
        session,
        stage.events(),
        checkpoints,
        ended,
        settings?.reference,
      )
      const { snapshots: collector, concealed } = session
      const kept = withSnapshots(timeline, session.events, { collector, concealed, hide })
      const { browser, documents } = withOutlines(kept.timeline, mapStrings(camera?.documents ?? {}, hide))
      return {
        browser,
        documents: { ...documents, ...kept.documents },
        images: camera?.images ?? {},
        ...(page && { state }),
        discovered,
        ...(ended === 'crashed' && { skip: CRASH }),
      }
    }

    return {
      context: { browser: { cdp_url: session.browser.cdpUrl, start_url: session.startUrl } },
      session,
      isUnfit,
      touched: () =>
        session.events.some((event) => event.type === 'action' && !isLookingAround(event.action)) ||
        stage.wasCalledFromOutside,
      finish: (result) => (result ? finish(result) : Promise.resolve({})).finally(() => stage.strike()),
    }
  } catch (error) {
    // Another attempt's page can take the shared browser down before this one has begun.
    const triesAgain = mayRetry && !use.isOutside && !signal.aborted && (await stage.hasLostBrowser())
    await stage.strike()
    if (triesAgain) return observeBrowser(opening, false)
    throw error instanceof BrowserFault
      ? new NotReady(`The browser failed before the agent began: ${error.message}.`)
      : error
  }
}
