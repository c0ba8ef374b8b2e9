// What the lists and tables of a page hold, for a page that keeps its work nowhere else.
import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import { type Snapshot, valueIn } from '../../../../src-shared/evidence/state.ts'
import { canonicalJson } from '../../../../src-shared/json.ts'
import { firmText, type Knowledge, steadyChange } from './steady.ts'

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

/** A check of each list of the start page that the job changed, or else of what is ticked there. */
export function listChecks(
  before: Snapshot | undefined,
  after: Snapshot | undefined,
  knowledge: Knowledge,
): StateCheck[] {
  const [was, is] = [before, after].map((one) => valueIn(one ?? null) as Dump | undefined)
  if (!was || !is || was.path !== is.path) return []
  const changed = Object.entries(is.lists).flatMap(([css, lists]) => {
    const old = new Set(was.lists[css]?.flat())
    const isTimed = lists.flat().some((row) => !old.has(row) && isByTheClock(row, knowledge))
    const expected = isTimed ? undefined : steadyChange(was.lists[css], lists, knowledge)
    if (expected === undefined || firmText(expected).length > MAX_LENGTH) return []
    return {
      id: `rows of ${css}`,
      read: { method: 'page' as const, script: rowsScript(JSON.stringify(css)) },
      is: expected,
    }
  })
  const ticked = changed.length === 0 ? steadyChange(was.ticked, is.ticked, knowledge) : undefined
  if (ticked !== undefined) return [{ id: 'ticked', read: { method: 'page', script: TICKED_SCRIPT }, is: ticked }]
  return [...new Map(changed.map((check) => [canonicalJson(check.is), check])).values()].slice(0, MAX_LISTS)
}
