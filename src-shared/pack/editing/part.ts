/** A value as it stands in a file's text. Unlike the readers' tree, it knows where it ends. */
export interface Part {
  /** `broken` is text that is not YAML or JSON at the moment. */
  kind: 'map' | 'list' | 'plain' | 'quoted' | 'alias' | 'broken'
  start: number
  end: number
  /** A scalar's text, or the name of an alias. */
  text: string
  /** Written in brackets or braces. */
  flow: boolean
  entries: Entry[]
  anchor?: string | undefined
}

export interface Entry {
  /** Empty for a list's item. */
  key: string
  /** Where its key or dash stands, else its value. */
  at: number
  readonly value: Part
}

export function leaf(kind: Part['kind'], start: number, end: number, text = ''): Part {
  return { kind, start, end, text, flow: false, entries: [] }
}

export function isCollection({ kind }: Part): boolean {
  return kind === 'map' || kind === 'list'
}

export function entryOf(part: Part, key: string | number): Entry | undefined {
  if (part.kind === 'list') return typeof key === 'number' ? part.entries[key] : undefined
  return part.entries.find((entry) => entry.key === key)
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1
}

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at)
  return end < 0 ? text.length : end
}

export function startsLine(text: string, at: number): boolean {
  return text.slice(lineStart(text, at), at).trim() === ''
}

/** The white space that puts a new line in the column of `at`. */
export function marginAt(text: string, at: number): string {
  return text.slice(lineStart(text, at), at).replace(/\S/g, ' ')
}

export function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end)
}
