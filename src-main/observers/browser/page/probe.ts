// Bundled alone, and run in an isolated world of every frame: the page's scripts can neither see nor reach it.
import type { Find } from '../../../../src-shared/checks/browser/schema.ts'
import { ActionListener, GESTURES } from './actions.ts'
import { actByScript } from './by-script.ts'
import { readCopied } from './copied.ts'
import { isVisible } from './dom.ts'
import { framing, isUnplaced } from './framing.ts'
import { Hands, pointThrough } from './hands.ts'
import { locate } from './locate.ts'
import { isSelector, Look, roleOf } from './look.ts'
import { blank, Masks } from './masks.ts'
import { BINDING, type Message, type Placement, type ProbeSettings, type Report } from './messages.ts'
import { giveFiles } from './moves.ts'
import { outline } from './outline.ts'
import { Picker } from './picker.ts'
import { isHeldBack } from './sampler.ts'
import { confirmer, otherOption, siblingOf, undoerOf } from './slips.ts'
import { SnapshotSampler } from './snapshot/taker.ts'

const HEARD = ['pointerdown', 'click', 'keydown', 'beforeinput', 'input', 'change', 'submit', 'formdata', 'reset']
const ONLY_GUARDED = ['mouseup', 'contextmenu', 'auxclick']
const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true }

/** A script can set a field's value, and a style can hide an element, with no event or mutation to say so. */
const POLL_MS = 40

/** A tab in the background may not be drawn at all. */
const DRAWING_MS = 250

/** Half a page would look like a page that has lost something, so one is not sampled while it loads, for this long. */
const LOADING_GRACE_MS = 1000

export function start(settings: ProbeSettings) {
  const page = document
  const id = Math.random()
  const startedAt = performance.now()
  const hands = new Hands()
  const picker = new Picker(settings.mask)
  const roots = new WeakSet<ShadowRoot>()
  let stirredAt = Number.NEGATIVE_INFINITY

  // They never fire in a frame that is sandboxed without scripts.
  let hasTimers = false
  setTimeout(() => {
    hasTimers = true
  })

  function report(what: Report): void {
    const message: Message = { ...what, at: Date.now(), document: id }
    // A window can outlive its first, blank document, and this probe with it.
    if (document === page) Reflect.get(globalThis, BINDING)?.(JSON.stringify(message))
  }

  function reportSample(what: Report): void {
    report(
      (what.type === 'state' || what.type === 'snapshot') && actions.isDispatching ? { ...what, direct: true } : what,
    )
  }

  function stir(): void {
    if (performance.now() - stirredAt < POLL_MS / 2) return
    stirredAt = performance.now()
    report({ type: 'stir' })
  }

  const isReady = (): boolean =>
    (page.readyState !== 'loading' && !isUnplaced()) || performance.now() - startedAt > LOADING_GRACE_MS
  const sampler = new SnapshotSampler(settings, reportSample, watchRoot)
  const sample = (): void => sampler.sample()
  const sampleIfReady = (): void => void (isReady() && sample())
  function sampleBefore(event: Event): void {
    sampler.noteEvent(event)
    sampleIfReady()
  }
  const actions = new ActionListener(settings.mask, report, sample)
  const observer = new MutationObserver((records) => {
    actions.pageChanged(records)
    stir()
    if (isReady()) sampler.sampleIfAffordable()
  })

  function hear(event: Event): void {
    if (picker.swallows(event)) {
      actions.pointedAt(event)
      return
    }
    sampler.noteEvent(event)
    if (!hands.admits(event)) return
    if (HEARD.includes(event.type)) actions.hear(event)
    else if (GESTURES.includes(event.type)) actions.follow(event, hands.isAiming)
  }

  function listen(target: EventTarget, types: readonly string[], listener: (event: Event) => void): void {
    for (const type of types) target.addEventListener(type, listener, true)
  }

  function watchRoot(root: ShadowRoot): void {
    if (roots.has(root)) return
    roots.add(root)
    observer.observe(root, CHANGES)
    listen(root, [...HEARD, 'scroll'], hearInside)
  }

  /** Events that leave their shadow root are heard at the window. */
  function hearInside(event: Event): void {
    if (!event.composed) hear(event)
  }

  function poll(): void {
    if (document !== page) return
    setTimeout(poll, Math.max(POLL_MS, sampler.costMs * 5))
    // Every time, since `document.open()` takes listeners away.
    listen(window, [...HEARD, ...GESTURES, ...ONLY_GUARDED], hear)
    listen(window, ['DOMContentLoaded', 'pagehide'], sampleBefore)
    if (isHeldBack()) stir()
    sampleIfReady()
  }

  report({ type: 'hello', isForeign: framing.isForeign })
  observer.observe(page, CHANGES)
  addEventListener('load', () => setTimeout(() => actions.rememberFields()))
  Reflect.get(window, 'navigation')?.addEventListener('navigate', sampleBefore)
  poll()

  return {
    hands,
    picker,
    actByScript,
    readCopied,
    giveFiles,
    slips: { siblingOf, otherOption, undoerOf, confirmer },
    pointThrough,
    blank,
    idOf: sampler.idOf,
    placementOf: (frame: Element): Placement => sampler.placementOf(frame),
    place(placement: Placement): void {
      framing.placement = placement
      sampleIfReady()
    },
    /** Adds to the finds. `all` begins with those that are watched already. */
    watch(all: Find[]): void {
      settings.finds = all
      sample()
    },
    /** Reports what is still unreported. */
    flush(): void {
      sampler.demand()
      sample()
      actions.flush()
    },
    endGesture: (): void => actions.endGesture(),
    watchChooser: (field: Element): void => actions.watchChooser(field),
    /** Answers once the page has been drawn, which is when it learns of scrolling and hovering. */
    drawn: (): Promise<unknown> =>
      new Promise((resolve) => {
        requestAnimationFrame(() => requestAnimationFrame(resolve))
        if (hasTimers) setTimeout(resolve, DRAWING_MS)
        else resolve(null)
      }),
    /** Answers once the page has had a turn to respond to what was just done. */
    breathe: (): Promise<void> => new Promise((resolve) => (hasTimers ? setTimeout(resolve) : resolve())),
    /** The first selector among the finds that the browser cannot read. */
    badSelector: (): string | undefined =>
      [...settings.finds, ...settings.mask].flatMap(selectorsIn).find((css) => !isSelector(css)),
    maskedBoxes: () => new Masks(settings.mask, new Look()).boxes(),
    outline(): string {
      if (isUnplaced() && settings.mask.length > 0) return ''
      const look = new Look()
      return outline(look, new Masks(settings.mask, look))
    },
    /** What the page says by way of headings, statuses and alerts. */
    announcements(): { find: Find; text: string }[] {
      const look = new Look()
      // A message is best found by its role, so that a wrong one can be quoted.
      const findOf = (element: Element): Find => {
        const role = roleOf(element) ?? 'heading'
        return role !== 'heading' && look.findAll({ role }).length === 1 ? { role } : locate(element, look)
      }
      return look.elements
        .filter((element) => /^(status|alert|heading)$/.test(roleOf(element) ?? '') && isVisible(element))
        .map((element) => ({ find: findOf(element), text: look.textOf(element) }))
        .filter(({ text }) => text !== '')
    },
  }
}

function selectorsIn({ css, within }: Find): string[] {
  return [...(css === undefined ? [] : [css]), ...(within ? selectorsIn(within) : [])]
}

export type Probe = ReturnType<typeof start>
