import { type Branch, givenChild, isNull, type Node } from '../syntax/tree.ts'
import { acceptsNull, alternatives, fieldsOf, optionFor, type Shape, shapeOf, type UnionShape } from './shapes.ts'

/** A default that lacks required keys, such as a `ground_truth` of headers alone, only completes a task's own. */
function standsAlone(node: Node, shape: Shape): boolean {
  if (node.kind !== 'map') return true
  const option = shape.type === 'union' ? optionFor(shape, node) : shape
  return option !== undefined && (option.type !== 'object' || option.required.every((key) => givenChild(node, key)))
}

/** A task with its own `method` inherits only what suits it: one method's `regex` must not narrow another's value. */
function inherited(own: Branch, base: Branch, union: UnionShape): Node[] {
  const option = optionFor(union, own)
  const baseOption = optionFor(union, base)
  if (option?.type !== 'object' || option === baseOption) return base.children
  const isCommon = (key: string): boolean => union.options.every((other) => fieldsOf(other).has(key))
  return base.children.filter(
    ({ key }) => option.fields.has(key) && (!baseOption || option.required.includes(key) || isCommon(key)),
  )
}

function shapeUnder(shape: Shape, key: string): Shape {
  for (const option of alternatives(shape)) {
    const schema =
      option.type === 'record' ? option.item : option.type === 'object' ? option.fields.get(key) : undefined
    if (schema) return shapeOf(schema)
  }
  return { type: 'any' }
}

/** Lays `own` over `base`. Maps merge key by key; a list or a single value replaces the default. */
export function withDefaults(own: Node, base: Node, shape: Shape): Node {
  if (own.kind !== 'map' || base.kind !== 'map') return own
  const defaults = shape.type === 'union' && shape.discriminator ? inherited(own, base, shape) : base.children
  const children = new Map(own.children.map((child) => [child.key, child]))
  for (const fallback of defaults) {
    const inner = shapeUnder(shape, fallback.key)
    const child = children.get(fallback.key)
    if (child && (!isNull(child) || acceptsNull(inner))) children.set(child.key, withDefaults(child, fallback, inner))
    else if (standsAlone(fallback, inner)) children.set(fallback.key, fallback)
  }
  return { ...own, children: [...children.values()] }
}
