import { isRecord, type Json } from '../../json.ts'
import { scalarValue } from '../reading/scalar-value.ts'
import { isBranch, type Node } from '../syntax/tree.ts'

/** A value to write. What is `undefined` in it is left out. */
export function nodeOf(value: unknown, key = ''): Node {
  if (Array.isArray(value)) return { kind: 'list', key, at: 0, children: value.map((item) => nodeOf(item)) }
  if (!isRecord(value)) return { kind: typeof value === 'string' ? 'quoted' : 'plain', key, at: 0, text: String(value) }
  const given = Object.entries(value).filter(([, item]) => item !== undefined)
  return { kind: 'map', key, at: 0, children: given.map(([name, item]) => nodeOf(item, name)) }
}

/** What was typed into a field that takes text. Like a cell, it has no type of its own. */
export function typedText(text: string): Node {
  return { kind: 'cell', key: '', at: 0, text }
}

/** With YAML's own types, as `args` and `returns` are read. */
export function jsonOf(node: Node): Json {
  if (!isBranch(node)) return scalarValue(node, { type: 'any' }) as Json
  if (node.kind === 'list') return node.children.map(jsonOf)
  return Object.fromEntries(node.children.map((child) => [child.key, jsonOf(child)]))
}
