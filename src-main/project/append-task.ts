import { existsSync } from 'node:fs'
import { basename, extname } from 'node:path'
import type { JsonObject } from '../../src-shared/json.ts'
import { LIMITS } from '../../src-shared/limits.ts'
import { addItems } from '../../src-shared/pack/editing/edit.ts'
import { readSource, type Source, syntaxOf, tasksIn } from '../../src-shared/pack/editing/source.ts'
import { nodeOf } from '../../src-shared/pack/editing/values.ts'
import { readText } from './read-text.ts'

/** What a pack file holds now. Null if it is missing or blank. */
export function packText(file: string): string | null {
  const text = existsSync(file) ? readText(file, LIMITS.packBytes) : ''
  return text.trim() === '' ? null : text
}

function emptyPack(file: string): string {
  const name = JSON.stringify(basename(file, extname(file)))
  return syntaxOf(file) === 'json'
    ? `{\n  "name": ${name},\n  "version": "0.1.0"\n}\n`
    : `name: ${name}\nversion: 0.1.0\n`
}

/** A YAML file of one task becomes a list by indenting it, which keeps the comments inside. */
function asList(source: Source): Source {
  const { text, syntax, root } = source
  if (syntax === 'json' || tasksIn(source).list !== null) return source
  const task = text.slice(root.start).replace(/\n(?=.)/g, '\n  ')
  return readSource(`${text.slice(0, root.start)}- ${task}`, syntax)
}

/** The text of the pack `file` with one more task. `text` is null for a new pack. Comments and line ends are kept. */
export function withTask(file: string, text: string | null, task: JsonObject): string {
  const source = asList(readSource((text ?? emptyPack(file)).replaceAll('\r\n', '\n'), syntaxOf(file)))
  const grown = addItems(source, tasksIn(source).list ?? [], [nodeOf(task)])
  return text?.includes('\r\n') ? grown.replaceAll('\n', '\r\n') : grown
}
