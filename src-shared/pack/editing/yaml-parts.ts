import { isAlias, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, type YAMLSeq } from 'yaml'
import { cutIntoPieces } from '../syntax/yaml-pieces.ts'
import { type Entry, entryOf, leaf, lineStart, type Part, splice } from './part.ts'

/** Turns an offset in the text that was parsed into one in the file. */
type Shift = (at: number) => number

function pairEntry({ key, value, srcToken }: Pair, text: string, shift: Shift): Entry {
  const [at = 0, keyEnd = at] = (isNode(key) && key.range) || []
  const colon = srcToken?.sep?.find(({ type }) => type === 'map-value-ind')
  const part = partOf(value, text, shift, colon ? colon.offset + 1 : keyEnd)
  return { key: isScalar(key) ? String(key.source) : '', at: shift(at), value: part }
}

function itemEntries({ items, srcToken, flow }: YAMLSeq, text: string, shift: Shift): Entry[] {
  const tokens = srcToken?.type === 'block-seq' ? srcToken.items.flatMap(({ start }) => start) : []
  const dashes = tokens.filter(({ type }) => type === 'seq-item-ind')
  return items.map((item, index) => {
    const dash = dashes[index]?.offset ?? 0
    const value = partOf(item, text, shift, dash + 1)
    if (!flow) return { key: '', at: shift(dash), value }
    const start = (isNode(item) && item.range?.[0]) || 0
    const properties = /(?<=[\s[,])(?:[&!][^\s,]+\s+)+$/.exec(text.slice(Math.max(0, start - 80), start))
    return { key: '', at: value.start - (properties?.[0].length ?? 0), value }
  })
}

/** `emptyAt` is where a value that was left out would stand. */
function partOf(node: unknown, text: string, shift: Shift, emptyAt: number): Part {
  if (!isNode(node)) return leaf('plain', shift(emptyAt), shift(emptyAt))
  const [from = 0, to = 0] = node.range ?? []
  if (isAlias(node)) return leaf('alias', shift(from), shift(to), node.source)
  if (isScalar(node)) {
    const start = from === to ? emptyAt : from
    const end = start + text.slice(from, to).trimEnd().length
    const kind = node.type === 'PLAIN' && !node.tag?.endsWith('str') ? 'plain' : 'quoted'
    return { ...leaf(kind, shift(start), shift(end), node.source), anchor: node.anchor }
  }
  const entries = isSeq(node) ? itemEntries(node, text, shift) : node.items.map((pair) => pairEntry(pair, text, shift))
  const bracketed = node.flow && /[[{]/.test(text.charAt(from)) && node.range
  const start = bracketed ? shift(from) : (entries[0]?.at ?? 0)
  const end = bracketed ? shift(to) : (entries.at(-1)?.value.end ?? 0)
  return { kind: isMap(node) ? 'map' : 'list', start, end, text: '', flow: !!node.flow, entries, anchor: node.anchor }
}

function parse(text: string, shift: Shift): Part {
  const broken = leaf('broken', shift(0), shift(text.trimEnd().length))
  try {
    const { contents, errors } = parseDocument(text, {
      schema: 'failsafe',
      keepSourceTokens: true,
      prettyErrors: false,
    })
    return errors.length > 0 ? broken : partOf(contents, text, shift, text.length)
  } catch {
    // Nested too deeply for the parser's stack.
    return broken
  }
}

/** Where each task's dash stands, and where the list ends. Null unless there are several, each under a dash. */
function findTasks(text: string): { dashes: number[]; end: number } | null {
  const pieces = cutIntoPieces(text, 0)
  const [, second] = pieces
  if (!second) return null
  const heading = second.text.startsWith('tasks:\n') ? 'tasks:\n'.length : 0
  const indent = second.text.indexOf('-', heading) - heading
  const later = pieces.slice(1).map(({ shift }) => shift + heading + indent)
  const dash = new RegExp(`^ {${indent}}-\\s`, 'gm')
  dash.lastIndex = heading > 0 ? text.search(/^tasks:/m) : 0
  const after = new RegExp(`\\n {0,${indent}}[^\\s#]`, 'g')
  after.lastIndex = later.at(-1) ?? 0
  return { dashes: [(dash.exec(text)?.index ?? 0) + indent, ...later], end: after.exec(text)?.index ?? text.length }
}

class LazyTask implements Entry {
  readonly key = ''
  readonly at: number
  readonly #text: string
  readonly #next: number | undefined
  readonly #listEnd: number
  #value: Part | undefined

  constructor(text: string, at: number, next: number | undefined, listEnd: number) {
    this.at = at
    this.#text = text
    this.#next = next
    this.#listEnd = listEnd
  }

  get value(): Part {
    if (this.#value) return this.#value
    const from = lineStart(this.#text, this.at)
    const to = this.#next === undefined ? this.#listEnd + 1 : lineStart(this.#text, this.#next)
    const list = parse(this.#text.slice(from, to), (at) => at + from)
    this.#value = list.entries[0]?.value ?? leaf('broken', this.at + 1, list.end)
    return this.#value
  }
}

/**
 * A task is parsed only when it is looked at. So a key press costs as little in a pack of thousands as in a small
 * one, and a slip in one task leaves the others open to the form.
 */
export function yamlParts(text: string): Part {
  const tasks = findTasks(text)
  if (!tasks) return parse(text, (at) => at)
  const { dashes, end } = tasks
  const cut = (dashes[0] ?? 0) + 1
  const root = parse(splice(text, cut, end, ''), (at) => (at > cut ? at - cut + end : at))
  const list = root.kind === 'list' ? root : entryOf(root, 'tasks')?.value
  if (list?.kind !== 'list') return root
  list.entries = dashes.map((at, index) => new LazyTask(text, at, dashes[index + 1], end))
  list.end = list.entries.at(-1)?.value.end ?? end
  root.end = Math.max(root.end, list.end)
  return root
}
