import type { Snapshot } from '../../../src-shared/evidence/state.ts'
import { type Json, parseOrUndefined } from '../../../src-shared/json.ts'
import { megabytes } from '../../../src-shared/limits.ts'
import { within } from './cdp.ts'
import type { Log } from './watch/log.ts'
import type { Tab } from './watch/tab.ts'

const BINDING = 'checkrideReading'
const MAX_LENGTH = 8 * 1024 * 1024
export const PACE_MS = 100
const ANSWER_MS = 10_000

/** `json` is missing for `undefined`. */
type Raw = { json?: string | undefined } | { error: string }

interface Readings {
  url: string
  values: Raw[]
  /** It was taken just before the first input at this address. */
  isFirst?: boolean
}

/** Runs in the page. */
async function readAll(scripts: (() => unknown)[], maxLength: number): Promise<Readings> {
  const plain = (_: string, value: unknown): unknown =>
    value instanceof Map
      ? Object.fromEntries(value)
      : value instanceof Set
        ? [...value]
        : typeof value === 'bigint'
          ? String(value)
          : value
  const read = async (script: () => unknown): Promise<Raw> => {
    try {
      const json: string | undefined = JSON.stringify(await script(), plain)
      return json && json.length > maxLength ? { error: '' } : { json }
    } catch (error) {
      return { error: String(error) || 'it threw' }
    }
  }
  return { url: location.href, values: await Promise.all(scripts.map(read)) }
}

/** Runs in the page. An agent may close the browser before it can be asked, so the page tells by itself. */
function tellAfterInput(name: string, read: () => Promise<Readings>): void {
  const tell = Reflect.get(globalThis, name)
  Reflect.deleteProperty(globalThis, name)
  if (window !== top || typeof tell !== 'function') return
  const now = (isFirst = false): void => void read().then((readings) => tell(JSON.stringify({ ...readings, isFirst })))
  let path: string | undefined
  function beforehand(): void {
    if (path !== location.pathname) now(true)
    path = location.pathname
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'beforeinput', 'input'])
    addEventListener(type, beforehand, true)
  const { port1, port2 } = new MessageChannel()
  let isDue = false
  port1.onmessage = () => {
    isDue = false
    now()
  }
  function soon(): void {
    if (!isDue) port2.postMessage(null)
    isDue = true
  }
  for (const type of [
    'pointerup',
    'click',
    'dblclick',
    'keydown',
    'keyup',
    'input',
    'change',
    'submit',
    'drop',
    'dragend',
  ])
    addEventListener(type, soon, true)
  addEventListener('beforeunload', () => now())
}

const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '')

function snapshotOf(raw: Raw | undefined): Snapshot {
  if (!raw) return { error: 'The page did not answer.' }
  if ('error' in raw)
    return {
      error: raw.error ? `Its script failed: ${raw.error}` : `It is over the limit of ${megabytes(MAX_LENGTH)}.`,
    }
  return raw.json === undefined ? { absent: true } : { value: (parseOrUndefined(raw.json) ?? null) as Json }
}

/** Reads expressions in one tab's own world. The last reading stands once that tab has closed or left its site. */
export class TabState {
  readonly tab: Tab
  readonly #log: Log
  readonly #read: string
  readonly #count: number
  /** By origin, in the order in which they were first read. */
  readonly #latest = new Map<string, Readings>()
  /** By address, without its query. */
  readonly #firsts = new Map<string, Raw[]>()
  #timer: NodeJS.Timeout | undefined

  constructor(tab: Tab, log: Log, scripts: readonly string[]) {
    const functions = scripts.map((script) => `async () => (${script.replace(/[;\s]+$/, '')}\n)`)
    this.tab = tab
    this.#log = log
    this.#count = scripts.length
    this.#read = `(${readAll})([${functions.join()}], ${MAX_LENGTH})`
  }

  /** The last page of each site, and what it held before the first input there. */
  get pages(): { url: string; latest: Snapshot[]; beforeInput: Snapshot[] | undefined }[] {
    return [...this.#latest.values()].map(({ url, values }) => {
      const first = this.#firsts.get(withoutQuery(url))
      return { url, latest: this.#snapshotsOf(values), beforeInput: first && this.#snapshotsOf(first) }
    })
  }

  /** On the site of this address, or else on the tab's first. */
  latestAt(url?: string): Snapshot[] {
    const [first] = this.#latest.values()
    return this.#snapshotsOf((url === undefined ? first : this.#latest.get(new URL(url).origin))?.values ?? [])
  }

  /** From now on, it is read whenever something happens. */
  async follow(): Promise<void> {
    const { channel } = this.tab
    channel.on('Runtime.bindingCalled', ({ name, payload }) => {
      const readings = name === BINDING ? (parseOrUndefined(payload) as Readings | undefined) : undefined
      if (Array.isArray(readings?.values)) this.#take(readings)
    })
    const source = `(${tellAfterInput})('${BINDING}', () => ${this.#read})`
    await Promise.all([
      channel.tell('Runtime.addBinding', { name: BINDING }),
      channel.tell('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true }),
    ])
    this.#log.onStir(() => this.#readSoon())
  }

  async read(): Promise<void> {
    const { channel, isDialogOpen, url } = this.tab
    if (channel.isClosed || isDialogOpen) return
    const asked = channel.send('Runtime.evaluate', { expression: this.#read, awaitPromise: true, returnByValue: true })
    const answer = await within(
      ANSWER_MS,
      asked.catch(() => null),
    )
    const thrown = answer?.exceptionDetails
    // An old reading of a page that is still there must not pass for its last.
    if (answer === undefined) this.#take({ url, values: [] })
    else if (thrown)
      this.#take({ url, values: Array(this.#count).fill({ error: thrown.exception?.description ?? thrown.text }) })
    else if (answer) this.#take(answer.result.value)
  }

  async #readMeanwhile(): Promise<void> {
    const began = performance.now()
    if (!this.tab.isLoading) await this.read()
    this.#timer = undefined
    // What a script reads with a request stirs the page itself.
    if (this.#log.stirredAt > began && this.#log.events.at(-1)?.type !== 'request') this.#readSoon()
  }

  #readSoon(): void {
    if (!this.#log.isClosed) this.#timer ??= setTimeout(() => void this.#readMeanwhile(), PACE_MS).unref()
  }

  #take({ url, values, isFirst }: Readings): void {
    const origin = URL.parse(url)?.origin ?? 'null'
    // A new tab is blank at first.
    if (origin === 'null') return
    if (!isFirst) this.#latest.set(origin, { url, values })
    else if (!this.#firsts.has(withoutQuery(url))) this.#firsts.set(withoutQuery(url), values)
  }

  #snapshotsOf(values: readonly Raw[]): Snapshot[] {
    return Array.from({ length: this.#count }, (_, index) => snapshotOf(values[index]))
  }
}
