// The changes to a text from which every edit is made. Each touches only the place that it is about.
import { isBranch, type Node } from '../syntax/tree.ts'
import { type Entry, isCollection, lineEnd, lineStart, marginAt, type Part, splice, startsLine } from './part.ts'
import {
  blockEntry,
  blockItem,
  blockScalar,
  blockText,
  indentedJson,
  inlineText,
  keyText,
  suitsOneLine,
} from './render.ts'
import type { Source } from './source.ts'

/** An entry with what holds it. `key` is the entry's own, or for an item its list's. */
export interface Slot {
  entry: Entry
  parent: Part | undefined
  key: string
}

const COMMENT = /#|\/[/*]/

function flowText({ text, syntax }: Source, node: Node, at: number, onOwnLine: boolean): string {
  if (syntax === 'yaml' || !onOwnLine) return inlineText(node, { syntax, flow: true })
  return indentedJson(node, marginAt(text, at), /\n([ \t]+)\S/.exec(text)?.[1] ?? '  ')
}

export function replaceValue(source: Source, { entry, parent, key }: Slot, node: Node): string {
  const { text, syntax } = source
  const { start, end, flow, entries } = entry.value
  const was = text.slice(start, end)
  const isItem = parent?.kind === 'list'
  if (!isBranch(node) && /^[|>]/.test(was)) return splice(text, start, end, blockScalar(node, was))
  if (syntax === 'json' && isBranch(node)) {
    const spreads = startsLine(text, entry.at) && (entries.length === 0 || was.includes('\n'))
    return splice(text, start, end, flowText(source, node, entry.at, spreads))
  }
  const inFlow = parent?.flow ?? false
  const isBlock = isCollection(entry.value) && !flow
  const staysBlock = isBlock && isBranch(node) && node.children.length > 0
  const before = start - (/\s*$/.exec(text.slice(entry.at, start))?.[0].length ?? 0)
  if (inFlow || (flow && entries.length > 0) || (!staysBlock && suitsOneLine(node, key, isItem))) {
    const written = inlineText(node, { syntax, flow: inFlow, was: isCollection(entry.value) ? '' : was })
    if (was === '' && parent)
      return splice(text, start, end, `${/[-:]/.test(text.charAt(start - 1)) ? '' : ':'} ${written}`)
    if (!isBlock || !parent) return splice(text, start, end, written)
    // After a comment the value has to stay on its own line, and to the right of its key.
    const hasComment = text.slice(entry.at, start).includes('#')
    return hasComment ? splice(text, start, end, `  ${written}`) : splice(text, before, end, ` ${written}`)
  }
  if (!parent) {
    const lead = startsLine(text, start) ? '' : '\n'
    return splice(text, start, end, lead + blockText(node, key, '') + (end === text.length ? '\n' : ''))
  }
  const margin = `${marginAt(text, entry.at)}  `
  if (isItem && before === entry.at + 1) return splice(text, before, end, ` ${blockText(node, '', margin)}`)
  const lineRest = text.slice(end, lineEnd(text, end))
  return splice(text, before, lineEnd(text, end), `${lineRest}\n${margin}${blockText(node, key, margin)}`)
}

/** An item with the comments that stand right above it and after it, which go wherever it goes. */
export function spanOf(text: string, list: Part, index: number): [start: number, end: number] {
  const { at, value } = list.entries[index] as Entry
  if (list.flow) return [at, value.end]
  const floor = list.entries[index - 1]?.value.end ?? 0
  const margin = marginAt(text, at)
  let start = at
  while (startsLine(text, start) && lineStart(text, start) > floor) {
    const above = lineStart(text, lineStart(text, start) - 1)
    if (above < floor || !text.startsWith(`${margin}#`, above)) break
    // Comments at the very top are about the file.
    if (above === 0) return [at, lineEnd(text, value.end)]
    start = above + margin.length
  }
  return [start, lineEnd(text, value.end)]
}

/** Puts new entries after the one at `index`, set apart as their neighbours are. */
export function insertEntries({ text }: Source, parent: Part, index: number, added: string[]): string {
  const { at, value } = parent.entries[index] as Entry
  const margin = marginAt(text, at)
  const end = lineEnd(text, value.end)
  if (!parent.flow) {
    const [first, second] = parent.entries
    const gap = second ? /\n\s*\n/.test(text.slice(first?.value.end, second.at)) : /^- id:.*\n/.test(added[0] ?? '')
    const separator = `${gap && parent.kind === 'list' ? '\n' : ''}\n${margin}`
    return splice(text, end, end, separator + added.join(separator))
  }
  if (!startsLine(text, at)) return splice(text, value.end, value.end, `, ${added.join(', ')}`)
  const written = added.join(`,\n${margin}`)
  const rest = text.slice(value.end, end)
  if (/^\s*,\s*(?:$|#|\/\/)/.test(rest)) return splice(text, end, end, `\n${margin}${written},`)
  if (
    index === parent.entries.length - 1 &&
    /^\s*(?:$|#|\/\/)/.test(rest) &&
    !/^\s*,/.test(text.slice(end, parent.end))
  ) {
    return splice(text, value.end, end, `,${rest}\n${margin}${written}`)
  }
  return splice(text, value.end, value.end, `,\n${margin}${written}`)
}

/** A new entry, written in the style of the one at `index`. `key` is its own, or for an item its list's. */
export function entryText(source: Source, parent: Part, index: number, key: string, node: Node): string {
  const { text, syntax } = source
  const { at, value: neighbour } = parent.entries[index] as Entry
  if (parent.flow) {
    const name = parent.kind === 'map' ? `${keyText(key, { syntax, flow: true })}: ` : ''
    return name + flowText(source, node, at, startsLine(text, at))
  }
  if (parent.kind === 'map') return blockEntry(key, node, marginAt(text, at))
  return blockItem(node, marginAt(text, at), isCollection(neighbour) ? neighbour.flow : suitsOneLine(node, key, true))
}

function removeFromFlow(text: string, parent: Part, index: number): string {
  const { at, value } = parent.entries[index] as Entry
  const [previous, next] = [parent.entries[index - 1], parent.entries[index + 1]]
  const comma = /^((?:\s|#.*|\/\/.*|\/\*[\s\S]*?\*\/)*),/
  if (next) {
    const between = text.slice(value.end, next.at)
    return splice(text, at, next.at, COMMENT.test(between) ? between.replace(comma, '$1') : '')
  }
  if (!previous) return splice(text, parent.start + 1, parent.end - 1, '')
  const between = text.slice(previous.value.end, at)
  const hasLastComma = comma.test(text.slice(value.end, parent.end))
  if (!COMMENT.test(between)) return splice(text, previous.value.end, value.end, '')
  const kept = between.replace(comma, '$1')
  const closesLine = !hasLastComma && text.charAt(value.end) === '\n'
  return splice(text, previous.value.end, value.end, closesLine ? kept.trimEnd() : kept)
}

/** In a block, `parent` must have another entry. */
export function removeEntry({ text }: Source, parent: Part, index: number): string {
  if (parent.flow) return removeFromFlow(text, parent, index)
  const { at, value } = parent.entries[index] as Entry
  const next = parent.entries[index + 1]
  const [start, end] = parent.kind === 'list' ? spanOf(text, parent, index) : [at, lineEnd(text, value.end)]
  if (!startsLine(text, start)) {
    const joins = next && text.slice(end, next.at).trim() === ''
    return splice(text, start, joins ? next.at : end, '')
  }
  const from = lineStart(text, start)
  if (parent.kind === 'map') return from > 0 ? splice(text, from - 1, end, '') : text.slice(end + 1)
  // The blank line that set the item apart goes with it.
  if (index > 0) return splice(text, text.charAt(from - 2) === '\n' ? from - 2 : from - 1, end, '')
  return splice(text, from, text.charAt(end + 1) === '\n' ? end + 2 : end + 1, '')
}
