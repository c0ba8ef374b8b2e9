import { type Node, type ParseError, parseTree } from 'jsonc-parser'
import { type Entry, leaf, type Part } from './part.ts'

function partOf(node: Node, text: string): Part {
  const { type, offset: start, children = [] } = node
  const end = start + node.length
  if (type === 'string') return leaf('quoted', start, end, node.value)
  if (type !== 'object' && type !== 'array') return leaf('plain', start, end, text.slice(start, end))
  const entries = children.map((child): Entry => {
    const [key, value = child] = type === 'object' ? (child.children ?? []) : []
    return { key: key?.value ?? '', at: child.offset, value: partOf(value, text) }
  })
  return { kind: type === 'object' ? 'map' : 'list', start, end, text: '', flow: true, entries }
}

export function jsonParts(text: string): Part {
  const errors: ParseError[] = []
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors.length > 0) return leaf('broken', 0, text.length)
  return root ? partOf(root, text) : leaf('plain', text.length, text.length)
}
