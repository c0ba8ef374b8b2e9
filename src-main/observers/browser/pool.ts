import { UserError } from '../../../src-shared/problem.ts'
import { NotReady } from '../../system/not-ready.ts'
import { Gate } from './gate.ts'
import { type Browser, type LaunchOptions, launchBrowser } from './launch.ts'

export interface Need {
  /** A browser process, for an outside agent. Otherwise a context in the shared browser will do. */
  isWhole: boolean
  /** It is to reach only what a gate allows. */
  isGated: boolean
}

/** What one attempt has to itself, with one blank tab. */
export interface Loan {
  browser: Browser
  gate: Gate | null
  /** Without one, the whole browser is lent. */
  contextId?: string
}

/** Each attempt under way prepares its successor's loan, but idle ones cost memory. */
const MAX_SPARES = 4

/** The browsers of one run: one that Checkride shares with itself, and one to lend for each attempt of an outside agent. */
export class BrowserPool {
  readonly #options: LaunchOptions
  readonly #openings = new Set<Promise<unknown>>()
  readonly #browsers = new Set<Browser>()
  readonly #gates = new Set<Gate>()
  readonly #spares = new Map<string, Promise<Loan>[]>()
  #shared: Promise<Browser> | undefined
  #hasWorked = false
  #borrowed = 0

  constructor(options: Pick<LaunchOptions, 'headed' | 'env'>) {
    this.#options = options
  }

  /** Started again if it has crashed. */
  async shared(): Promise<Browser> {
    const known = this.#shared
    const browser = await known?.catch(() => undefined)
    if (browser && !browser.isGone) return browser
    if (this.#shared === known) this.#shared = this.#awaited(this.#launch({}))
    return this.#shared as Promise<Browser>
  }

  async borrow(need: Need): Promise<Loan> {
    this.#borrowed++
    const spare = await this.#sparesFor(need)
      .shift()
      ?.catch(() => undefined)
    return spare && !spare.browser.isGone ? spare : this.#awaited(this.#open(need))
  }

  /**
   * Opens the next attempt's loan ahead of time, once the run has shown that it has several, and while more are to come.
   * One with a window would get in the way.
   */
  prepare(need: Need, toCome = 0): void {
    const spares = this.#sparesFor(need)
    if (this.#borrowed < 2 || spares.length >= Math.min(toCome, MAX_SPARES) || this.#options.headed) return
    spares.push(this.#awaited(this.#open(need)))
  }

  /** A context goes with the session that used it. */
  async discard({ browser, gate, contextId }: Loan): Promise<void> {
    gate?.close()
    if (gate) this.#gates.delete(gate)
    if (contextId !== undefined) return
    await browser.close()
    this.#browsers.delete(browser)
  }

  async close(): Promise<void> {
    await Promise.all(this.#openings)
    for (const gate of this.#gates) gate.close()
    await Promise.all([...this.#browsers].map((browser) => browser.close()))
  }

  #sparesFor({ isWhole, isGated }: Need): Promise<Loan>[] {
    const key = `${isWhole} ${isGated}`
    const spares = this.#spares.get(key) ?? []
    this.#spares.set(key, spares)
    return spares
  }

  async #open({ isWhole, isGated }: Need): Promise<Loan> {
    const gate = isGated ? await Gate.open() : null
    if (gate) this.#gates.add(gate)
    if (isWhole) return { browser: await this.#launch({ outside: true, proxy: gate?.proxy }), gate }
    const browser = await this.shared()
    return { browser, gate, contextId: await browser.openContext(gate?.proxy) }
  }

  async #launch(options: LaunchOptions): Promise<Browser> {
    try {
      const browser = await launchBrowser({ ...this.#options, ...options })
      this.#browsers.add(browser)
      this.#hasWorked = true
      return browser
    } catch (error) {
      // Once a browser has started, the set-up is sound.
      throw this.#hasWorked && error instanceof UserError ? new NotReady(error.problems[0]?.message) : error
    }
  }

  /** `close` waits for it, so that nothing is left running. */
  #awaited<T>(opening: Promise<T>): Promise<T> {
    const settled: Promise<unknown> = opening.catch(() => {}).finally(() => this.#openings.delete(settled))
    this.#openings.add(settled)
    return opening
  }
}
