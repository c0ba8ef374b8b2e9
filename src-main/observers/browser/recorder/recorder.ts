import { setTimeout as delay } from 'node:timers/promises'
import { watchedPart } from '../../../../src-shared/checks/browser/elements.ts'
import { findOfStep, type Step } from '../../../../src-shared/checks/browser/schema.ts'
import type { TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import type { Snapshot } from '../../../../src-shared/evidence/state.ts'
import { canonicalJson } from '../../../../src-shared/json.ts'
import { within } from '../cdp.ts'
import { LISTS_SCRIPT } from '../outcome/lists.ts'
import { MARKUP_SCRIPT } from '../outcome/outcome.ts'
import { addressesReadIn, type Documents, readDocuments } from '../outcome/served-state.ts'
import { STORAGE_SCRIPT } from '../outcome/storage.ts'
import { PageState } from '../page-state.ts'
import type { Session } from '../session.ts'
import { type Draft, draftOf, type Recorded } from './draft.ts'
import type { Announcement } from './proposals.ts'
import { stepsIn } from './steps.ts'

const POLL_MS = 100
const ANSWER_MS = 2000
const STARTING_TRIES = 5

/** Runs in the page. */
function formsWithBoxes(): Recorded['forms'] {
  const namesIn = (form: Element, css: string): string[] =>
    [...form.querySelectorAll(css)].flatMap((field) => field.getAttribute('name') || [])
  return [...document.forms]
    .map((form) => ({ fields: namesIn(form, '[name]'), boxes: namesIn(form, '[type=checkbox], select[multiple]') }))
    .filter(({ boxes }) => boxes.length > 0)
}

/** Follows what is done in a session whose start page has loaded, and drafts a task from it. */
export class Recorder {
  readonly #session: Session
  #atFirst: Announcement[] = []
  #atLast: Announcement[] = []
  #shown = new Map<string, number>()
  readonly #forms = new Map<string, Recorded['forms'][number]>()
  readonly #isOwnApp: boolean
  readonly #state: PageState
  #before: Snapshot[] = []
  #markup: string | undefined
  #served: Documents = new Map()
  /** What the page did by script before anyone was asked to begin. */
  #ownDoings = new Set<TimelineEvent>()

  /** `isOwnApp`: its server keeps what it is sent, as a fixture's does not. */
  constructor(session: Session, isOwnApp: boolean) {
    this.#session = session
    this.#isOwnApp = isOwnApp
    this.#state = new PageState(session, [{ script: STORAGE_SCRIPT }, { script: LISTS_SCRIPT, tab: '**' }])
    // A person may be at the page before it has loaded.
    for (const event of session.events) this.#follow(event)
    session.log.onStir((event) => event && this.#follow(event))
  }

  async begin(): Promise<void> {
    const session = this.#session
    // A large app goes on loading for a while.
    for (let tries = 0; tries < STARTING_TRIES && !(await session.settle()); ) tries++
    if (this.#isOwnApp) await session.linger()
    this.#before = await this.#state.begin()
    this.#markup = await within(ANSWER_MS, session.evaluate<string>(MARKUP_SCRIPT))
    if (this.#isOwnApp) this.#served = await readDocuments(addressesReadIn(session.events, session.startUrl))
    await this.#listen()
    this.#atFirst = this.#atLast
    this.#ownDoings = new Set(session.events.filter((event) => event.type === 'action' && event.source === 'script'))
  }

  /** Returns once `done` has fired or the browser has been closed. */
  async until(done: AbortSignal): Promise<Draft> {
    const session = this.#session
    // A closed window cannot be asked what it last showed, so it is asked all along.
    while (!done.aborted && !session.browser.isGone && session.tabs.length > 0) {
      const began = performance.now()
      await this.#listen()
      await delay(Math.min(1000, Math.max(POLL_MS, (performance.now() - began) * 4)))
    }
    // A page may save a moment after the last change, in the browser too.
    await session.linger()
    await session.settle()
    await session.flush()
    await this.#listen()
    const known = this.#atFirst.map(({ text }) => text)
    const events = session.events.filter((event) => !this.#ownDoings.has(event))
    const [storage] = await this.#state.read()
    return draftOf({
      storage: { before: this.#before[0], after: storage },
      lists: this.#state.tabs.flatMap(({ tab, pages }) =>
        pages.map(({ url, beforeInput = [], latest }) => ({
          tab: tab.number,
          url,
          before: [...(tab.number === 0 ? this.#before.slice(1) : []), ...beforeInput.slice(1)],
          after: latest[1],
        })),
      ),
      served: { before: this.#served, after: await readDocuments(this.#served.keys()) },
      markup: this.#markup,
      shown: this.#shown,
      forms: [...this.#forms.values()],
      timeline: { start_url: session.startUrl, finds: session.finds, events, ended: 'quiet' },
      isMasked: (event) => session.log.maskedActions.has(event),
      announced: this.#atLast.filter(({ text }) => !known.includes(text)),
    })
  }

  /** Watches each element from the first time that it is used, so that what is proposed can be tried on the recording. */
  #follow(event: TimelineEvent): void {
    const { finds, frames } = this.#session
    const used = event.type === 'action' ? findOfStep(event.action as Step)?.find : undefined
    const find = used && watchedPart(used)
    const isNew = find !== undefined && !finds.some((known) => canonicalJson(known) === canonicalJson(find))
    if (isNew) finds.push(find)
    if (!isNew && !(event.type === 'state' && event.loaded)) return
    for (const frame of frames) frame.ask((probe, all) => probe.watch(all), finds).catch(() => {})
  }

  async #listen(): Promise<void> {
    const tab = this.#session.activeTab
    if (!tab || tab.isDialogOpen) return
    const asked = [...tab.frames.values()].map((frame) => frame.ask((probe) => probe.announcements()))
    const answers = (await within(ANSWER_MS, Promise.allSettled(asked))) ?? []
    const heard = answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []))
    if (heard.length > 0) this.#atLast = heard.flat()
    for (const frame of tab.frames.values()) {
      const forms = await within(ANSWER_MS, frame.ask(formsWithBoxes))
      for (const form of forms ?? []) this.#forms.set(canonicalJson(form), form)
    }
    const { events, startUrl } = this.#session
    const typed = stepsIn(events, startUrl).flatMap(({ step }) =>
      'fill' in step && /\p{L}{2}/u.test(step.with) && step.with.length <= 80 ? step.with : [],
    )
    if (typed.length === 0) return
    const counting = tab.top?.ask((probe, texts) => texts.map((text) => probe.picker.wholeMatches({ text })), typed)
    const counts = counting && (await within(ANSWER_MS, counting))
    if (counts) this.#shown = new Map(typed.map((text, index) => [text, counts[index] ?? 0]))
  }
}
