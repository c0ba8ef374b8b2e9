import { type BrowserSettings, requestOf, startPathOf } from '../../../src-shared/checks/browser/schema.ts'
import type { TimelineEvent } from '../../../src-shared/evidence/browser.ts'
import type { Fixture } from '../../../src-shared/evidence/fixture.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { NotReady } from '../../system/not-ready.ts'
import { BrowserFault, within } from './cdp.ts'
import { serveFixture } from './fixture/serve-fixture.ts'
import type { Gate } from './gate.ts'
import type { Browser } from './launch.ts'
import { type NamedLogin, secretsOfLogin, signIn } from './login.ts'
import type { BrowserPool } from './pool.ts'
import { type Served, squareWithServer } from './served.ts'
import { Session } from './session.ts'
import { conditionsFor } from './variants/variants.ts'

export interface Scene {
  /** With its variables filled in. */
  settings: BrowserSettings
  fixture: Fixture | undefined
  login: NamedLogin | undefined
  variant: string
  seed: number
  /** The task's, so that the page's today is the one that is checked. */
  timezone?: string | undefined
  /** An outside agent gets a browser process of its own. */
  isLent: boolean
  isReadOnly?: boolean | undefined
  takesSnapshots?: boolean
}

const ANSWER_MS = 5000

/** Everything that one attempt has to itself: its site, its browser and its tabs. */
export class Stage {
  readonly #pool: BrowserPool
  readonly #owned: (() => unknown)[] = []
  readonly #served: Served[] = []
  #gate: Gate | null = null
  #browser: Browser | undefined
  #session: Session | undefined

  constructor(pool: BrowserPool) {
    this.#pool = pool
  }

  get wasCalledFromOutside(): boolean {
    return this.#served.some(({ method, peerPort }) => method !== 'GET' && !this.#gate?.ports.has(peerPort))
  }

  /** Gives a session with one tab on the start page. Whatever happens, `strike` must follow. */
  async set(scene: Scene, signal: AbortSignal): Promise<Session> {
    const { settings, login, variant, seed, isLent, takesSnapshots } = scene
    const startUrl = settings.url ?? (await this.#serve(scene))
    if (!URL.canParse(startUrl)) {
      throw new UserError({
        message: `"${startUrl}" is not an address`,
        fix: 'mend browser.url, or the variable in it',
      })
    }
    // It may die before it has lent anything.
    if (!isLent) this.#browser = await this.#pool.shared()
    const loan = await this.#pool.borrow({ isWhole: isLent, isGated: settings.url === undefined })
    this.#owned.push(() => this.#pool.discard(loan))
    const { browser, gate, contextId } = loan
    this.#browser = browser
    const { port } = new URL(startUrl)
    gate?.allow([`127.0.0.1:${port}`, `localhost:${port}`, ...settings.allow_hosts])
    this.#gate = gate

    const proxy = gate?.proxy
    const state = login && (await signIn(browser, login, startUrl, signal, { proxy }))
    this.#served.length = 0
    const finds = settings.checkpoints.flatMap(({ find }) => find ?? [])
    const conditions = { ...conditionsFor(settings, variant, seed, startUrl), timezone: scene.timezone }
    const attributes = [...new Set(settings.checkpoints.flatMap(({ attribute = {} }) => Object.keys(attribute)))]
    const responses = settings.checkpoints.flatMap((one) => requestOf(one) ?? []).filter(({ response }) => response)
    const asked = { attributes, responses, isReadOnly: scene.isReadOnly }
    const { mask, reference: steps } = settings
    const session = await Session.open(browser, {
      ...asked,
      finds,
      mask,
      steps,
      conditions,
      state,
      contextId,
      isLent,
      takesSnapshots,
    })
    this.#session = session
    this.#owned.push(() => session.close())
    for (const secret of state ? secretsOfLogin(state) : []) session.concealed.add(secret)
    await this.#start(session, startUrl, signal)
    return session
  }

  /** Has the pool open what a further attempt like this one would need. */
  prepareNext(toCome?: number): void {
    this.#pool.prepare({ isWhole: this.#session?.contextId === undefined, isGated: this.#gate !== null }, toCome)
  }

  async hasLostBrowser(): Promise<boolean> {
    if (!this.#browser) return false
    // A dying browser drops its tabs a moment before it is known to have died.
    await within(ANSWER_MS, this.#browser.root.send('Browser.getVersion'))
    return this.#browser.isGone
  }

  events(): TimelineEvent[] {
    if (!this.#session) return []
    return this.#gate ? squareWithServer(this.#session, this.#served, this.#gate) : this.#session.events
  }

  async strike(): Promise<void> {
    for (const free of this.#owned.splice(0).reverse()) await free()
  }

  async #serve({ fixture, settings }: Scene): Promise<string> {
    if (!fixture) throw new NotReady("The fixture's files are missing.")
    const server = await serveFixture(fixture, settings.routes, {
      onRequest: (request) => this.#served.push({ ...request, time: Date.now() }),
    })
    this.#owned.push(() => server.close())
    return new URL(startPathOf(settings), server.url).href
  }

  async #start(session: Session, startUrl: string, signal: AbortSignal): Promise<void> {
    await session.goto(startUrl, signal).catch((error: unknown) => {
      throw error instanceof BrowserFault
        ? new NotReady(`The start page ${startUrl} did not load: ${error.message}.`)
        : error
    })
    const page = session.events.findLast((event) => event.type === 'request' && event.url === session.activeTab?.url)
    if (page?.type === 'request' && (page.status ?? 0) >= 500) {
      throw new NotReady(`The start page ${startUrl} answered ${page.status}.`)
    }
    const [frame] = session.frames
    const css =
      frame &&
      (await within(
        ANSWER_MS,
        frame.ask((probe) => probe.badSelector()),
      ))
    if (css) throw new NotReady(`The task's "${css}" is not a valid CSS selector.`)
  }
}
