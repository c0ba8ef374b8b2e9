/// <reference lib="dom" />
import { INJECTED } from '../../../../src-shared/pack/variants.ts'
import { has } from '../../../../src-shared/snapshots/nodes.ts'
import { framing } from './framing.ts'
import { recorded } from './snapshot/recorded.ts'

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement

export const isField = (element: Element): element is Field => /^(input|select|textarea)$/.test(element.localName)
export const isInput = (element: Element): element is HTMLInputElement => element.localName === 'input'
export const isSelect = (element: Element): element is HTMLSelectElement => element.localName === 'select'
export const isFileField = (element: Element): element is HTMLInputElement =>
  isInput(element) && element.type === 'file'
export const isInjected = (element: Element): boolean => element.hasAttribute(INJECTED.attribute)
export const isEditable = (element: Element): boolean => (element as HTMLElement).isContentEditable === true

/** A form's fields show as its properties, so one named `labels` must not be taken for these. */
export function labelsFor(element: Element): Element[] {
  return element.localName === 'form' ? [] : [...((element as Field).labels ?? [])]
}

/** The parent as the page is drawn: through slots, and out of shadow roots. */
function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null
}

export function childrenOf(element: Element): Iterable<Node> {
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : []
  return slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes
}

/** The element and all that it is in, nearest first. */
export function lineOf(element: Element): Element[] {
  const line: Element[] = []
  for (let next: Element | null = element; next; next = parentOf(next)) line.push(next)
  return line
}

export const holds = (outer: Element, inner: Element): boolean => lineOf(inner).includes(outer)

/** Every element in the order of the document, with open shadow roots and without what `skip` picks. */
export function elementsIn(root: ParentNode, skip?: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (let element = root.firstElementChild; element; element = element.nextElementSibling) {
    if (skip?.(element)) continue
    found.push(element)
    if (element.shadowRoot) elementsIn(element.shadowRoot, skip, found)
    elementsIn(element, skip, found)
  }
  return found
}

/** The frame element that shows this document, if the document around it has the same origin. */
export function frameAround(page: Document): Element | null {
  return page.defaultView?.frameElement ?? null
}

/** It takes up room on the page, though it may be transparent. */
export function isLaidOut(element: Element): boolean {
  const known = recorded.get(element)
  if (known) return has(known, 'laidOut')
  if (element.localName === 'option') return isLaidOut(element.closest('select') ?? document.head)
  if (getComputedStyle(element).display === 'contents') {
    const range = element.ownerDocument.createRange()
    return [...childrenOf(element)].some((child) => {
      if (child.nodeType === Node.ELEMENT_NODE) return isLaidOut(child as Element)
      range.selectNode(child)
      return range.getBoundingClientRect().width > 0
    })
  }
  if (!element.checkVisibility({ visibilityProperty: true })) return false
  const { width, height } = element.getBoundingClientRect()
  return (width > 0 && height > 0) || (width + height > 0 && hasStroke(element))
}

/** The box of a drawn line has no thickness, whatever its stroke has. */
function hasStroke(element: Element): boolean {
  if (element.localName === 'svg' || element.namespaceURI !== 'http://www.w3.org/2000/svg') return false
  const { stroke, strokeWidth } = getComputedStyle(element)
  return (stroke !== 'none' && Number.parseFloat(strokeWidth) > 0) || [...element.children].some(hasStroke)
}

/**
 * It is there for screen readers alone: cut down to nothing, or put where no scrolling brings it into view.
 * `part` is what is asked about, if that may stand out from it, as the handle of a closed drawer does.
 */
export function isPutAway(element: Element, style: CSSStyleDeclaration, part = element): boolean {
  const isCut = /absolute|fixed/.test(style.position) && /^rect\((\d)px, \1px, \1px, \1px\)$/.test(style.clip)
  if (isCut || /^(inset\((50%\)|(\S+ )*100%)|circle\(0(px|%)?[ )])/.test(style.clipPath)) return true
  const isMoved =
    style.position !== 'static' ||
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    /-/.test(style.marginLeft + style.marginTop)
  const view = element.ownerDocument.defaultView
  if (!isMoved || !view) return false
  const { left, top, right, bottom, width, height } = part.getBoundingClientRect()
  const isFixed = style.position === 'fixed'
  const isBeyond = isFixed && (left >= view.innerWidth || top >= view.innerHeight)
  if (width === 0 || height === 0 || (right > 0 && bottom > 0 && !isBeyond)) return false
  // One that is sliding in counts as shown.
  if (element.getAnimations().some(({ playState }) => playState === 'running')) return false
  if (isFixed) return true
  const reach = { x: right + view.scrollX, y: bottom + view.scrollY }
  for (const outer of lineOf(element).slice(1)) {
    const { overflowX, direction, transform } = getComputedStyle(outer)
    // What is panned by a transform, as a map is, can be panned back.
    if (transform !== 'none') return false
    const isRoot = outer === element.ownerDocument.documentElement
    if (isRoot ? direction === 'rtl' : overflowX !== 'visible') reach.x += outer.scrollWidth - outer.clientWidth
    if (!isRoot && overflowX !== 'visible') reach.y += outer.scrollHeight - outer.clientHeight
  }
  return reach.x <= 0 || reach.y <= 0
}

/** One that is fading in counts as shown. */
export function isTransparent(element: Element, style: CSSStyleDeclaration): boolean {
  return style.opacity === '0' && !element.getAnimations().some(({ playState }) => playState === 'running')
}

export function isCollapsed(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.overflowY === 'visible' || /^(inline|contents|none)$/.test(style.display)) return false
  const { width, height } = element.getBoundingClientRect()
  return (width === 0 || height === 0) && !/^(html|body)$/.test(element.localName) && element.checkVisibility()
}

/** Whether what is inside it with this `position` is placed from it, and so is moved and clipped with it. */
function contains(outer: CSSStyleDeclaration, position: string): boolean {
  if (position === 'top layer') return false
  if (!/fixed|absolute/.test(position) || outer.transform !== 'none' || outer.translate !== 'none') return true
  return position === 'absolute' && outer.position !== 'static'
}

export function isVisible(element: Element): boolean {
  const known = recorded.get(element)
  if (known) return has(known, 'visible')
  if (!isLaidOut(element)) return false
  let position = 'static'
  let outOfFlow: Element | undefined
  for (const outer of lineOf(element)) {
    const style = getComputedStyle(outer)
    // Styled check boxes are often a transparent field over a picture of one.
    if (isTransparent(outer, style) && !(outer === element && isField(element))) return false
    if (!contains(style, position)) continue
    position = style.position
    if (/fixed|absolute/.test(position)) outOfFlow ??= outer
    if (
      isPutAway(outer, style, outOfFlow) &&
      !(outer === element && isField(element) && labelsFor(element).length > 0 && checkedOf(element) !== undefined)
    )
      return false
    if (isCollapsed(outer, style)) return false
    // What is in the top layer is placed from the window, whatever it stands in.
    if (position !== 'static' && outer.matches(':modal, :popover-open')) position = 'top layer'
  }
  const frame = frameAround(element.ownerDocument)
  return frame ? isVisible(frame) : innerWidth > 0 && framing.placement?.isVisible !== false
}

/** A component that wraps one field stands for it. */
export function fieldIn(element: Element): Element {
  if (element.localName === 'label') return (element as HTMLLabelElement).control ?? element
  const fields = element.shadowRoot ? elementsIn(element.shadowRoot).filter(isField) : []
  return fields.length === 1 && fields[0] ? fields[0] : element
}

export function checkedOf(element: Element): boolean | undefined {
  const field = fieldIn(element)
  if (isInput(field) && /^(checkbox|radio)$/.test(field.type)) return field.checked
  const said = ['checked', 'pressed', 'selected'].map((name) => element.getAttribute(`aria-${name}`)).find(Boolean)
  return said ? said === 'true' : undefined
}

export function fieldValueOf(element: Element): string | undefined {
  const field = fieldIn(element)
  if (isSelect(field) && field.multiple) return [...field.selectedOptions].map(({ value }) => value).join(', ')
  if (isField(field) || /^(output|progress|meter|option)$/.test(field.localName)) return String((field as Field).value)
  // biome-ignore lint/performance/useDomNodeTextContent: line breaks are part of an editor's value
  if (isEditable(field)) return (field as HTMLElement).innerText.trim()
  return field.getAttribute('aria-valuenow') ?? undefined
}
