import { UserError } from '../../problem.ts'
import { type Branch, isBranch, type Node, type Scalar } from '../syntax/tree.ts'
import { readYaml } from '../syntax/yaml.ts'

/** Lists of names, which hold no punctuation. In prose or a pattern, a comma or a bar is part of the item. */
const NAME_LISTS = new Set([
  'labels',
  'variants',
  'choices',
  'allowed_sources',
  'allow_hosts',
  'expected_tools',
  'forbidden',
])

function movedTo(node: Node, at: number): Node {
  return isBranch(node) ? { ...node, at, children: node.children.map((child) => movedTo(child, at)) } : { ...node, at }
}

/** The list or map in a cell such as `["a", "b"]` or `{plan: pro}`. */
export function structureIn(cell: Scalar): Branch | undefined {
  if (!/^(?:\[.*\]|\{.*\})$/s.test(cell.text)) return undefined
  try {
    const { root, faults } = readYaml(cell.text, '')
    return root && isBranch(root) && faults.length === 0 ? (movedTo(root, cell.at) as Branch) : undefined
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}

/** The items of a cell where a list is wanted. */
export function itemsIn(cell: Scalar): Node[] {
  const holdsNames = NAME_LISTS.has(cell.key)
  const structure = structureIn(cell)
  if (structure?.kind === 'list') {
    // `[0-9]` and `[1]` are a pattern and a footnote mark, not lists.
    const isSpelledOut = cell.key !== 'matches' && cell.text.includes(', ')
    if (holdsNames || isSpelledOut || structure.children.every((item) => item.kind !== 'plain'))
      return structure.children
  }
  const separators = holdsNames && !structure ? ['\n', ';', '|', ','] : ['\n']
  const separator = separators.find((candidate) => cell.text.includes(candidate)) ?? '\n'
  const items = cell.text.split(separator).map((item) => item.trim())
  return items.filter(Boolean).map((text) => ({ ...cell, key: '', text }))
}
