import { setTimeout as delay } from 'node:timers/promises'
import type { Protocol } from 'devtools-protocol'
import { watchedPart } from '../../../src-shared/checks/browser/elements.ts'
import { type Find, findsOfStep, type Step } from '../../../src-shared/checks/browser/schema.ts'
import type { TimelineEvent } from '../../../src-shared/evidence/browser.ts'
import { canonicalJson } from '../../../src-shared/json.ts'
import { BrowserFault, within } from './cdp.ts'
import type { Attached, Browser } from './launch.ts'
import { Collector } from './snapshots/collector.ts'
import type { Conditions } from './variants/conditions.ts'
import { Downloads } from './watch/downloads.ts'
import { type Frame, PROBE } from './watch/frame.ts'
import { Log } from './watch/log.ts'
import { preparer } from './watch/prepare.ts'
import { type Asked, Requests } from './watch/requests.ts'
import { Tab, type Watching } from './watch/tab.ts'

/** What a signed-in browser holds. It is a secret. */
export interface LoginState {
  cookies: Protocol.Network.CookieParam[]
  storage: { origin: string; local: Record<string, string>; session: Record<string, string> }[]
}

export interface SessionOptions extends Asked {
  /** The names of those to report of what the finds match. */
  attributes?: string[]
  finds?: readonly Find[]
  mask?: readonly Find[]
  /** Those that will be taken in it, if they are known. */
  steps?: readonly Step[]
  conditions?: Conditions
  state?: LoginState
  proxy?: string
  /** A context that is open already, with its proxy and its blank tab. */
  contextId?: string | undefined
  /** An outside agent has the whole browser. Otherwise the session is a context of its own. */
  isLent?: boolean
  /** A person is at the browser, and answers its dialogs. */
  isByHand?: boolean
  takesSnapshots?: boolean | undefined
  onEvent?(event: TimelineEvent): void
}

const QUIET_MS = 250
const MAX_SETTLING_MS = 2000
const SAVING_MS = 1500
const LOAD_MS = 30_000
/** How long a page that is parsed may keep us waiting for a last image or script. */
const STRAGGLER_MS = 5000
const ANSWER_MS = 5000

const scopesOf = ({ within: scope }: Find): Find[] => (scope ? [scope, ...scopesOf(scope)] : [])

/** Some tabs of a browser, all watched. */
export class Session {
  readonly browser: Browser
  readonly contextId: string | undefined
  readonly log = new Log()
  readonly requests: Requests
  readonly downloads: Downloads
  readonly snapshots = new Collector(this.log)
  /** The open tabs, oldest first. */
  readonly tabs: Tab[] = []
  readonly finds: Find[]
  /** Settles when the last tab has closed, or the browser has gone. */
  readonly ended: Promise<void>
  hasCrashed = false
  startUrl = ''
  /** Asked only when Checkride itself drives. */
  answerDialog: Watching['answerDialog'] = (promptText) => ({ accept: true, promptText })
  /** Where something last happened. */
  #activeTab = 0
  /** Closed ones too. */
  readonly #allTabs: Tab[] = []
  /** Tabs that pages have asked for, and that show no page yet. */
  #tabsToCome = 0
  #tabAskedAt = 0
  readonly #firstTab = Promise.withResolvers<Tab>()
  readonly #end = Promise.withResolvers<void>()
  readonly #watching: Watching
  readonly #state: LoginState | undefined
  readonly #release: () => void

  private constructor(browser: Browser, contextId: string | undefined, options: SessionOptions) {
    const { finds = [], mask = [], steps = [], conditions = {}, isLent, isByHand, takesSnapshots, onEvent } = options
    const isDriven = !isLent && !isByHand
    const scopes = [...finds, ...mask, ...steps.flatMap((step) => findsOfStep(step).map(({ find }) => find))].flatMap(
      scopesOf,
    )
    let frames = 0
    this.browser = browser
    this.contextId = contextId
    this.requests = new Requests(this.log, options)
    this.downloads = new Downloads(browser, this.log, (id) => isLent || this.#allTabs.some((tab) => tab.hasHad(id)))
    this.finds = [...new Map(finds.map(watchedPart).map((find) => [canonicalJson(find), find])).values()]
    this.ended = Promise.race([this.#end.promise, browser.exited.then(() => {})])
    this.#state = options.state
    this.#watching = {
      log: this.log,
      requests: this.requests,
      snapshots: takesSnapshots ? this.snapshots : undefined,
      prepare: preparer({
        attributes: options.attributes ?? [],
        finds: this.finds,
        mask: [...mask],
        scopes,
        takesSnapshots,
        conditions,
        headed: browser.headed,
        isDriven,
      }),
      nextFrameNumber: () => frames++,
      answerDialog: (defaultPrompt) => (isDriven ? this.answerDialog(defaultPrompt) : null),
    }
    this.log.onStir((event) => {
      if (event?.type === 'action' || event?.type === 'page') this.#activeTab = event.tab
      if (event) onEvent?.(event)
    })
    this.#release = browser.takeTabs(contextId, (tab) => this.#adopt(tab))
  }

  /** With one blank tab. */
  static async open(browser: Browser, options: SessionOptions = {}): Promise<Session> {
    const { isLent, proxy, state } = options
    const browserContextId = isLent ? undefined : (options.contextId ?? (await browser.openContext(proxy)))
    const session = new Session(browser, browserContextId, options)
    await Promise.all([
      state && browser.root.send('Storage.setCookies', { cookies: state.cookies, browserContextId }),
      browser.root.tell('Browser.setDownloadBehavior', {
        behavior: 'allowAndName',
        eventsEnabled: true,
        downloadPath: browser.downloads,
        browserContextId,
      }),
    ])
    await Promise.race([session.#firstTab.promise.then((tab) => tab.ready), session.ended])
    return session
  }

  get events(): TimelineEvent[] {
    return this.log.events
  }

  get concealed(): Set<string> {
    return this.log.concealed
  }

  get activeTab(): Tab | undefined {
    return this.tabs.find(({ number }) => number === this.#activeTab) ?? this.tabs.at(-1)
  }

  get frames(): Frame[] {
    return this.tabs.flatMap((tab) => (tab.isDialogOpen ? [] : [...tab.frames.values()]))
  }

  /** A page is loading, or a tab that a page has asked for has not appeared yet. */
  get isLoading(): boolean {
    return (
      (this.#tabsToCome > 0 && performance.now() - this.#tabAskedAt < ANSWER_MS) ||
      this.tabs.some((tab) => tab.isLoading)
    )
  }

  /** Loads a page in the active tab. The first is the start page, and loading that is nobody's action. */
  async goto(url: string, signal?: AbortSignal): Promise<void> {
    const tab = this.activeTab
    if (!tab) throw new BrowserFault('the browser has been closed')
    const isStart = this.startUrl === ''
    if (isStart) {
      this.startUrl = url
      tab.expectNavigation(tab.id)
    }
    const forgetStorage = isStart ? await this.#restoreStorage(tab) : undefined
    const stopped = Promise.withResolvers<never>()
    const stop = (): void => stopped.reject(signal?.reason)
    signal?.addEventListener('abort', stop)
    const asked = tab.channel.send('Page.navigate', { url }).catch((error: Error) => ({ errorText: error.message }))
    const answer = await Promise.race([within(LOAD_MS, asked), stopped.promise]).finally(() =>
      signal?.removeEventListener('abort', stop),
    )
    if (!answer || answer.errorText) throw new BrowserFault(answer?.errorText ?? `no answer in ${LOAD_MS / 1000} s`)
    await this.#loaded(tab, signal)
    await forgetStorage?.()
  }

  /** In the probe's world of the active tab's page. */
  async evaluate<T>(expression: string): Promise<T> {
    const frame = this.activeTab?.top
    if (!frame) throw new BrowserFault('no page is open')
    return frame.evaluate(expression)
  }

  /** Has every probe report what it has not yet. */
  async flush(): Promise<void> {
    await within(ANSWER_MS, Promise.allSettled(this.frames.map((frame) => frame.ask((probe) => probe.flush()))))
    await within(ANSWER_MS, Promise.all(this.tabs.map((tab) => tab.isDialogOpen || tab.placed)))
  }

  /** Waits for the page to be quiet, but not for ever. Says whether it became so. */
  async settle(): Promise<boolean> {
    const began = performance.now()
    while (!this.browser.isGone && this.tabs.length > 0) {
      const now = performance.now()
      const isWaiting =
        this.requests.isWaiting() || this.downloads.isSaving || (this.isLoading && !this.activeTab?.isDialogOpen)
      const due = isWaiting ? now + 20 : Math.max(began, this.log.stirredAt) + QUIET_MS
      if (now - began >= MAX_SETTLING_MS) return false
      if (due > now) await delay(Math.min(due - now, 50))
      else {
        // On a busy machine, silence may only mean that the page has not had its turn.
        const { stirredAt } = this.log
        await within(ANSWER_MS, Promise.allSettled(this.frames.map((frame) => frame.ask((probe) => probe.breathe()))))
        if (this.log.stirredAt === stirredAt) break
      }
    }
    return true
  }

  /** Waits for what an app sends a moment after the last action, as one that saves by itself does. */
  async linger(mayStillSave = (): boolean => true): Promise<void> {
    const isSending = (event: TimelineEvent): boolean =>
      event.type === 'action' || (event.type === 'request' && !/^(GET|HEAD)$/.test(event.method))
    const began = performance.now()
    const lastAt = (): number => {
      const last = this.events.findLast(isSending)
      return (last?.type === 'request' && last.answered_at) || (last?.at ?? Number.NEGATIVE_INFINITY)
    }
    const isDue = (): boolean =>
      mayStillSave() && (this.log.timeOf(Date.now()) - lastAt() < SAVING_MS || this.requests.isWaiting())
    while (this.tabs.length > 0 && !this.browser.isGone && isDue() && performance.now() - began < ANSWER_MS)
      await delay(50)
  }

  async close(): Promise<void> {
    this.log.isClosed = true
    this.#release()
    this.downloads.stop()
    if (this.contextId === undefined) return
    await within(
      ANSWER_MS,
      this.browser.root.send('Target.disposeBrowserContext', { browserContextId: this.contextId }),
    )
  }

  async #loaded(tab: Tab, signal: AbortSignal | undefined): Promise<void> {
    const began = performance.now()
    const isParsed = (): boolean =>
      this.events.some((event) => event.type === 'state' && event.frame === tab.top?.number)
    while ((tab.isLoading || !isParsed()) && !tab.isDialogOpen && !tab.channel.isClosed && !this.hasCrashed) {
      if (performance.now() - began > (isParsed() ? STRAGGLER_MS : LOAD_MS)) return
      await delay(5, undefined, { signal })
    }
  }

  /** Only for the first page, or signing out would never last. */
  async #restoreStorage({ channel }: Tab): Promise<(() => Promise<void>) | undefined> {
    if (!this.#state?.storage.length) return undefined
    const source = `for (const { origin, local, session } of ${JSON.stringify(this.#state.storage)}) {
      if (origin !== location.origin) continue
      for (const entry of Object.entries(local)) localStorage.setItem(...entry)
      for (const entry of Object.entries(session)) sessionStorage.setItem(...entry)
    }`
    const { identifier } = await channel.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: PROBE })
    return async () =>
      void (await within(ANSWER_MS, channel.send('Page.removeScriptToEvaluateOnNewDocument', { identifier })))
  }

  #adopt({ channel, info }: Attached): void {
    const opener = this.tabs.find(({ id }) => id === info.openerId)
    const number = this.#allTabs.length
    this.log.add({ type: 'tab', tab: number, opener: opener?.number ?? null })
    const tab = new Tab(channel, info.targetId, number, this.#watching)
    if (opener) tab.expectNavigation(tab.id)
    let isAwaited = opener !== undefined
    channel.on('Page.frameNavigated', ({ frame }) => {
      if (!isAwaited || frame.url === 'about:blank') return
      isAwaited = false
      this.#tabsToCome = Math.max(0, this.#tabsToCome - 1)
    })
    this.tabs.push(tab)
    this.#allTabs.push(tab)
    channel.on('Page.windowOpen', ({ url }) => {
      if (!url.startsWith('http')) return
      this.#tabsToCome++
      this.#tabAskedAt = performance.now()
    })
    channel.on('Inspector.targetCrashed', () => {
      this.hasCrashed ||= !this.log.isClosed
      channel.close()
    })
    channel.onClose(() => {
      this.tabs.splice(this.tabs.indexOf(tab), 1)
      this.requests.abandon(number)
      this.log.add({ type: 'tab_closed', tab: number })
      if (this.tabs.length === 0) this.#end.resolve()
    })
    this.#firstTab.resolve(tab)
  }
}
