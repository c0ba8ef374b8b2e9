// Which element a pointer means, and where on it.
import { elementAt, pointsOn } from '../covers.ts'
import { holds, lineOf } from '../dom.ts'
import type { Point } from '../messages.ts'

const CLICKABLE =
  'a[href], button, input, select, textarea, label, summary, [role=button], [role=link], [role=tab], ' +
  '[role=checkbox], [role=switch], [role=radio], [role=option], [role^=menuitem], [onclick]'

/** A press does something else at each point of these. */
const SURFACE = 'canvas, video, input[type=image], [role=slider], [role=application], img[ismap], img[usemap]'

/** Drivers round the middle of an element, each in its own way. */
const MIDDLE_PX = 1.5

export const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY })

export const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y)

export function meantBy(target: Element): Element {
  return target.matches(SURFACE) ? target : (lineOf(target).find((outer) => outer.matches(CLICKABLE)) ?? target)
}

/** It does one thing, wherever it is pressed. */
export const isControl = (element: Element): boolean =>
  element.matches(CLICKABLE.replace(', [onclick]', '')) && !element.matches(SURFACE)

/** Inside its border, which is where a page's own `offsetX` counts from. */
export function cornerOf(element: Element): Point {
  const { left, top } = element.getBoundingClientRect()
  return { x: left + element.clientLeft, y: top + element.clientTop }
}

/** Also under whatever is being dragged there. */
function isOverTheSame(one: Point, other: Point): boolean {
  const [a = [], b = []] = [one, other].map(({ x, y }) => document.elementsFromPoint(x, y))
  return a.length === b.length && a.every((element, at) => element === b[at])
}

export function offsetOf(point: Point, corner: Point): Point {
  const rounded = (pixels: number): number => Math.round(pixels * 10) / 10
  return { x: rounded(point.x - corner.x), y: rounded(point.y - corner.y) }
}

/** Undefined for the middle, unless that is another place: beyond the edge of a cover, or of the screen. */
export function positionOn(element: Element, point: Point): Point | undefined {
  const { left, top, width, height } = element.getBoundingClientRect()
  const middles = [{ x: left + width / 2, y: top + height / 2 }, ...pointsOn(element).slice(0, 1)]
  const isMiddle = middles.every((one) => distance(point, one) <= MIDDLE_PX && isOverTheSame(point, one))
  return isMiddle ? undefined : offsetOf(point, cornerOf(element))
}

/** Whether a step has to say where. Words are pressed for what they say, unless something else is at their middle. */
export function needsPosition(element: Element): boolean {
  if (isControl(element)) return false
  const hasWords = [...element.childNodes].some(
    (node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\d]/u.test(node.nodeValue ?? ''),
  )
  const { left, top, width, height } = element.getBoundingClientRect()
  const hit = elementAt({ x: left + width / 2, y: top + height / 2 })
  return element.matches(SURFACE) || !hasWords || !hit || !holds(element, hit) || meantBy(hit) !== meantBy(element)
}
