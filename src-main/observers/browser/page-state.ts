import { setTimeout as delay } from 'node:timers/promises'
import { tabAt } from '../../../src-shared/checks/browser/tabs.ts'
import type { Snapshot } from '../../../src-shared/evidence/state.ts'
import type { Session } from './session.ts'
import { PACE_MS, TabState } from './tab-state.ts'
import type { Tab } from './watch/tab.ts'

/** An app may set itself up for a while after its page has loaded. */
const STARTING_MS = 3000

export interface PageRead {
  script: string
  /** An address that its tab has shown. Default: the start tab. */
  tab?: string | undefined
}

/** Reads expressions in the start tab, or in the tab that each names. */
export class PageState {
  /** Closed ones too. The start tab is the first. */
  readonly tabs: TabState[]
  readonly #session: Session
  readonly #reads: readonly PageRead[]
  /** The reads that other tabs take too. */
  readonly #roaming: PageRead[]

  /** The session has its start page. */
  constructor(session: Session, reads: readonly PageRead[]) {
    this.#session = session
    this.#roaming = reads.filter(({ tab }) => tab !== undefined)
    this.#reads = reads
    this.tabs = [this.#stateOf(session.tabs[0] as Tab, reads)]
  }

  get latest(): Snapshot[] {
    const { events } = this.#session
    return this.#reads.map(({ tab }, index) => {
      if (tab === undefined) return this.tabs[0]?.latestAt()[index] as Snapshot
      const page = tabAt(tab, events)
      return this.tabs.find((one) => one.tab.number === page?.tab)?.latestAt(page?.url)[index] ?? { absent: true }
    })
  }

  /** Gives the first readings. */
  async begin(signal?: AbortSignal): Promise<Snapshot[]> {
    await this.#session.settle()
    if (this.#roaming.length > 0) this.#followNewTabs()
    for (const began = performance.now(); ; await delay(PACE_MS, undefined, { signal })) {
      const isFailing = (await this.read()).some((one) => 'error' in one)
      if (!isFailing || performance.now() - began > STARTING_MS) break
    }
    await this.tabs[0]?.follow()
    return this.latest
  }

  async read(): Promise<Snapshot[]> {
    await Promise.all(this.tabs.map((state) => state.read()))
    return this.latest
  }

  #stateOf(tab: Tab, reads: readonly PageRead[]): TabState {
    const scripts = this.#reads.map((read) => (reads.includes(read) ? read.script : 'null'))
    return new TabState(tab, this.#session.log, scripts)
  }

  #followNewTabs(): void {
    const follow = (): void => {
      for (const tab of this.#session.tabs.filter((one) => !this.tabs.some((state) => state.tab === one))) {
        const state = this.#stateOf(tab, this.#roaming)
        this.tabs.push(state)
        void state.follow()
      }
    }
    follow()
    this.#session.log.onStir(follow)
  }
}
