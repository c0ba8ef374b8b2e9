// What a page keeps in the browser: local and session storage, and IndexedDB.
import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import { type Snapshot, valueIn } from '../../../../src-shared/evidence/state.ts'
import { isRecord, type Json, parseOrUndefined } from '../../../../src-shared/json.ts'
import { isTimeNamed } from './days.ts'
import { firmText, holdsEntered, isCredential, isMadeUp, type Knowledge, steadyChange } from './steady.ts'

interface Dump {
  localStorage: Record<string, string>
  sessionStorage: Record<string, string>
  stores: { database: string; store: string; rows: Json[] }[]
}

/** Runs in the page. */
async function dump(): Promise<Dump> {
  const answer = <T>(request: IDBRequest<T>): Promise<T> =>
    new Promise((resolve, reject) =>
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
    )
  const all = { localStorage: { ...localStorage }, sessionStorage: { ...sessionStorage }, stores: [] as Dump['stores'] }
  for (const { name = '' } of await indexedDB.databases()) {
    const opened = await answer(indexedDB.open(name))
    try {
      for (const store of opened.objectStoreNames) {
        const rows = await answer(opened.transaction(store).objectStore(store).getAll(null, 1000))
        all.stores.push({ database: name, store, rows })
      }
    } finally {
      opened.close()
    }
  }
  return all
}

/** A `page` read of all of it. */
export const STORAGE_SCRIPT = `(${dump})()`

/** A reading is expected in a pack, which people read. */
const MAX_LENGTH = 20_000

const literal = (text: string): string => (/['\\\n]/.test(text) ? JSON.stringify(text) : `'${text}'`)

/** Opening a database that is not there would make it, and the app would then find it empty. */
function storeScript(database: string, store: string): string {
  const [name, own] = [database, store].map(literal)
  return (
    `new Promise((done) => { const opening = indexedDB.open(${name}); opening.onupgradeneeded = () => opening.transaction.abort(); ` +
    `opening.onerror = () => done([]); opening.onsuccess = () => { const rows = opening.result.transaction(${own}).objectStore(${own}).getAll(); ` +
    'opening.result.close(); rows.onsuccess = () => done(rows.result) } })'
  )
}

interface Kept {
  name: string
  value: Json
  isPassing: boolean
}

/** Some apps keep each record under a key of its own, which is a few words and then its id. */
function startOfId(key: string, isId: (text: string) => boolean): number | undefined {
  const [words] = /^(?:(?![a-f]{8}-)[a-z]+[-_:./])+/i.exec(key) ?? []
  return words && isId(key.slice(words.length)) ? words.length : undefined
}

/** The names of the maps, at any depth, that hold records by their ids. The value itself is named ''. */
function tablesIn(value: unknown, isId: (text: string) => boolean, name = ''): string[] {
  if (!isRecord(value)) return []
  const members = Object.entries(value)
  const isRow = ([key, row]: [string, unknown]): boolean => isId(key) || (isRecord(row) && String(row.id) === key)
  if (members.length > 0 && members.every(isRow)) return [name]
  return members.flatMap(([key, inner]) => tablesIn(inner, isId, key))
}

/** Each thing that is kept, by the script that reads it alone. `all` are this reading and those to compare it with. */
function partsOf(dumped: Dump | undefined, all: (Dump | undefined)[], knowledge: Knowledge): Map<string, Kept> {
  const parts = new Map<string, Kept>()
  const isId = (text: string): boolean => isMadeUp(text, { ...knowledge, known: new Set() }, true)
  for (const area of ['localStorage', 'sessionStorage'] as const) {
    for (const [key, text] of Object.entries(dumped?.[area] ?? {})) {
      const parsed = parseOrUndefined(text) as Json | undefined
      const [value, isPassing] = [parsed ?? text, area === 'sessionStorage']
      const read = (source: string): string => (parsed === undefined ? source : `JSON.parse(${source})`)
      const cut = startOfId(key, isId)
      const name = key.slice(0, cut)
      if (isCredential(key)) continue
      const tables = [...new Set(all.flatMap((one) => tablesIn(parseOrUndefined(one?.[area][key] ?? ''), isId)))]
      if (cut !== undefined) {
        const script = `Object.keys(${area}).filter((key) => key.startsWith(${literal(name)})).map((key) => ${read(`${area}[key]`)})`
        parts.set(script, { name, isPassing, value: [...((parts.get(script)?.value ?? []) as Json[]), value] })
      } else if (tables.length > 0 && parsed !== undefined) {
        // As lists, since the next attempt's records will have other ids.
        const listed = `(key, value) => value && [${tables.map(literal).join(', ')}].includes(key) ? Object.values(value) : value`
        const rows = JSON.parse(text, (inner, one) => (one && tables.includes(inner) ? Object.values(one) : one))
        parts.set(`JSON.parse(${area}.getItem(${literal(key)}), ${listed})`, { name, isPassing, value: rows })
      } else parts.set(read(`${area}.getItem(${literal(key)})`), { name, isPassing, value })
    }
  }
  for (const { database, store, rows } of dumped?.stores ?? [])
    parts.set(storeScript(database, store), { name: store, value: rows, isPassing: false })
  return parts
}

/** How the page looks, and not what it holds. */
export const OF_VIEW =
  /theme|sidebar|palette|layout|zoom|scroll|filter|recent|history|search|draft|\bview|analytics|^_/i

/** A check of each part that has changed. Where the work goes to a server, only what holds the entered text counts. */
export function storageChecks(
  before: Snapshot | undefined,
  after: Snapshot | undefined,
  knowledge: Knowledge,
  hasServer: boolean,
): StateCheck[] {
  if (!after || 'error' in after) return []
  const dumps = [before, after].map((one) => valueIn(one ?? null) as Dump | undefined)
  const [was, is] = [partsOf(dumps[0], dumps, knowledge), partsOf(dumps[1], dumps, knowledge)]
  const emptied = [...was].flatMap(([script, part]): [string, Kept][] =>
    is.has(script) ? [] : [[script, { ...part, value: script.startsWith('Object.') ? [] : null }]],
  )
  const changed = [...is, ...emptied].flatMap(([script, { name, value, isPassing }]) => {
    const expected = steadyChange(was.get(script)?.value, value, knowledge, isTimeNamed(name) ? name : '')
    const isEntered = holdsEntered(value, knowledge)
    const isOutcome = hasServer ? isEntered && !isPassing && !OF_VIEW.test(name) : true
    if (expected === undefined || !isOutcome || firmText(expected).length > MAX_LENGTH) return []
    return {
      isMinor: OF_VIEW.test(name) || (isPassing && !isEntered),
      check: { id: name, read: { method: 'page' as const, script }, is: expected },
    }
  })
  const major = changed.filter(({ isMinor }) => !isMinor)
  return (major.length > 0 ? major : changed).map(({ check }) => check)
}
