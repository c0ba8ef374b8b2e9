import { existsSync } from 'node:fs'
import { basename, extname } from 'node:path'
import type { JsonObject } from '../../src-shared/json.ts'
import { LIMITS } from '../../src-shared/limits.ts'
import { readSource, syntaxOf } from '../../src-shared/pack/editing/source.ts'
import { addTasks } from '../../src-shared/pack/editing/tasks.ts'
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

/** The text of the pack `file` with one more task. `text` is null for a new pack. Comments and line ends are kept. */
export function withTask(file: string, text: string | null, task: JsonObject): string {
  const source = readSource((text ?? emptyPack(file)).replaceAll('\r\n', '\n'), syntaxOf(file))
  const grown = addTasks(source, [nodeOf(task)])
  return text?.includes('\r\n') ? grown.replaceAll('\n', '\r\n') : grown
}
