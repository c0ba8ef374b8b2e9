import { distance } from 'fastest-levenshtein'
import { quoted } from '../../text/excerpt.ts'
import { nearest } from '../../text/nearest.ts'
import type { Fault, Node } from '../syntax/tree.ts'
import { alternatives, asName, fieldsOf, type Shape, shapeOf } from './shapes.ts'

/** A map that is being read, and the ones around it. */
export interface Scope {
  name: string
  /** For a union, the whole of it. */
  shape: Shape
  outer: Scope | undefined
}

export interface UnknownKey extends Fault {
  /** The key that it was probably meant to be, which need not be reported as missing too. */
  meant?: string
}

export function isTypo(typed: string, known: string): boolean {
  return (
    distance(asName(typed.slice(0, 100)), known) <= Math.max(known.length > 3 ? 2 : 1, Math.floor(known.length / 3))
  )
}

function keysInside(shape: Shape): string[] {
  return alternatives(shape).flatMap((option) => [
    ...fieldsOf(option.type === 'array' ? shapeOf(option.item) : option).keys(),
  ])
}

function misplaced(key: string, scope: Scope): string | undefined {
  for (let outer = scope.outer, levels = 1; outer; outer = outer.outer, levels++) {
    const where = levels === 1 ? 'one level up' : `${levels} levels up`
    if (fieldsOf(outer.shape).has(key)) return `${quoted(key)} belongs ${where}, in ${outer.name}: indent it less`
  }
  const homeIn = (shape: Shape): string | undefined =>
    [...fieldsOf(shape)].find(([, field]) => keysInside(shapeOf(field)).includes(key))?.[0]
  const below = homeIn(scope.shape)
  if (below) return `${quoted(key)} belongs one level down, under "${below}": indent it there`
  const beside = scope.outer && homeIn(scope.outer.shape)
  return beside && `${quoted(key)} belongs under "${beside}": move it there`
}

/** `known` are the keys allowed here; `form` says what narrowed them, such as `method: static`. */
export function unknownKey({ key, at }: Node, known: string[], scope: Scope, form?: string): UnknownKey {
  const message = `unknown key ${quoted(key)} in ${scope.name}`
  if (form && fieldsOf(scope.shape).has(key)) {
    return { at, message: `${message} with ${form}`, fix: `remove it; the keys of ${form} are ${known.join(', ')}` }
  }
  const move = misplaced(key, scope)
  if (move) return { at, message, fix: move }
  if (/^\s/.test(key)) return { at, message, fix: 'it starts with a no-break space: indent with ordinary spaces' }
  const [head = '', ...rest] = key.split('.')
  if (rest.length > 0 && known.includes(head)) {
    return { at, message, fix: `write "${head}:" with ${quoted(rest.join('.'))} indented under it`, meant: head }
  }
  const meant = nearest(asName(key), known)
  if (meant && isTypo(key, meant)) return { at, message, fix: `did you mean "${meant}"?`, meant }
  return { at, message, fix: `the nearest known key is "${meant}"; the keys here are ${known.join(', ')}` }
}
