// What the lists and tables of a page hold, for a page that keeps its work nowhere else.
import { addressFits, addressOf } from '../../../../src-shared/checks/browser/addresses.ts'
import { tabAt } from '../../../../src-shared/checks/browser/tabs.ts'
import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import type { TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { type Snapshot, valueIn } from '../../../../src-shared/evidence/state.ts'
import { canonicalJson } from '../../../../src-shared/json.ts'
import { firmText, type Knowledge, steadyChange } from './steady.ts'
import { isOwnSite, isWrite, withAnyIds } from './writes.ts'

/** Readings of `LISTS_SCRIPT` in one tab. */
export interface ListsOfTab {
  tab: number
  /** The page on which it ended. */
  url: string
  /** From before the work, oldest first. The first that is of that page counts. */
  before: readonly Snapshot[]
  after: Snapshot | undefined
}

interface Dump {
  path: string
  /** By selector, the rows of each list that it matches. */
  lists: Record<string, string[][]>
  /** The boxes and switches that are on. */
  ticked: string[]
}

/** Runs in the page. Menus, suggestions and messages depend on the way, and are left out. */
function selectorsOfLists(): string[] {
  const all = document.querySelectorAll('body *')
  const isList = (element: Element): boolean => {
    const [first, ...rest] = [...element.children].map((row) => row.classList[0])
    const isRepeated = Boolean(first) && rest.length > 0 && rest.every((name) => name === first)
    return isRepeated || element.matches('ul, ol, tbody, [role=list], [role=rowgroup]')
  }
  const passing =
    'nav, [aria-live], [role=log], [role=status], [role=alert], [role=listbox], [role=menu], [role=tablist]'
  const isFirm = (name: string): boolean =>
    /^[a-z][a-z_-]*$/i.test(name) && !/^(css|sc|ng|ui)-|drag|drop|hover/.test(name)
  const lists = [...(all.length > 5000 ? [] : all)].filter(
    (element) => isList(element) && element.checkVisibility() && !element.closest(passing),
  )
  return lists.flatMap((list) => {
    const name = [...list.classList].find(isFirm)
    if (isFirm(list.id)) return `#${list.id}`
    return name ? `${list.localName}.${name}` : /^(ul|ol|tbody)$/.test(list.localName) ? list.localName : []
  })
}

const TICKED = '"input:checked, [aria-checked=true], [aria-pressed=true]"'

/** `css` is an expression. */
const rowsScript = (css: string): string =>
  `[...document.querySelectorAll(${css})].map((list) => [...list.children].map((row) => ` +
  `row.textContent.replace(/\\s+/g, " ").trim() + (row.querySelector(${TICKED}) ? " ✓" : "")))`

const TICKED_SCRIPT = `[...document.querySelectorAll(${TICKED})].map((box) => (box.labels?.[0] ?? box).textContent.trim() || box.ariaLabel || box.value)`

/** A `page` read of all of them. */
export const LISTS_SCRIPT = `({
  path: location.pathname,
  lists: Object.fromEntries([...new Set((${selectorsOfLists})())].map((css) => [css, ${rowsScript('css')}])),
  ticked: ${TICKED_SCRIPT},
})`

/** A reading is expected in a pack, which people read. */
const MAX_LENGTH = 4000
const MAX_LISTS = 4

const BY_THE_CLOCK = /\d:\d\d|\bago\b|just now/i

/** A time that was entered is none of the clock's. */
const isByTheClock = (row: string, { entered }: Knowledge): boolean =>
  BY_THE_CLOCK.test(
    entered.filter((text) => BY_THE_CLOCK.test(text)).reduce((rest, text) => rest.replaceAll(text, ''), row),
  )

const dumpIn = (reading: Snapshot | undefined): Dump | undefined => valueIn(reading ?? null) as Dump | undefined

/** A check of each list that the job changed, or else of what is ticked. */
function checksOfPage(was: Dump, is: Dump, tab: string | undefined, knowledge: Knowledge): StateCheck[] {
  const readOf = (script: string): StateCheck['read'] => ({ method: 'page', script, ...(tab && { tab }) })
  const changed = Object.entries(is.lists).flatMap(([css, lists]) => {
    const old = new Set(was.lists[css]?.flat())
    const isTimed = lists.flat().some((row) => !old.has(row) && isByTheClock(row, knowledge))
    const expected = isTimed ? undefined : steadyChange(was.lists[css], lists, knowledge)
    if (expected === undefined || firmText(expected).length > MAX_LENGTH) return []
    return { id: `rows of ${css}`, read: readOf(rowsScript(JSON.stringify(css))), is: expected }
  })
  const ticked = changed.length === 0 ? steadyChange(was.ticked, is.ticked, knowledge) : undefined
  if (ticked !== undefined) return [{ id: 'ticked', read: readOf(TICKED_SCRIPT), is: ticked }]
  return [...new Map(changed.map((check) => [canonicalJson(check.is), check])).values()].slice(0, MAX_LISTS)
}

/** Of the page on which each tab ended. A check follows its page into whichever tab an agent opens it in. */
export function listChecks(
  tabs: readonly ListsOfTab[],
  events: readonly TimelineEvent[],
  startUrl: string,
  knowledge: Knowledge,
): StateCheck[] {
  const hasMade = events.some((event) => isWrite(event, startUrl))
  return tabs.flatMap(({ tab, url, before, after }) => {
    const is = dumpIn(after)
    const was = before.map(dumpIn).find((one) => one && one.path === is?.path)
    if (!was || !is || !isOwnSite(url, startUrl)) return []
    const { path } = addressOf(url)
    const address = hasMade && !addressFits(path, startUrl) ? withAnyIds(path) : path
    const last = tabs.find((one) => one.tab === tabAt(address, events)?.tab)
    if (last?.tab === tab) return checksOfPage(was, is, address, knowledge)
    // The work went on in another tab of this page, so these lists are out of date. A pop-up may only share its address.
    const isSame = (css: string): boolean => Object.hasOwn(dumpIn(last?.after)?.lists ?? {}, css)
    return tab === 0 && !Object.keys(is.lists).some(isSame) ? checksOfPage(was, is, undefined, knowledge) : []
  })
}
