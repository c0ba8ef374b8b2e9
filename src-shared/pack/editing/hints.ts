// What the schema has to say about a place in a text: for completion, hover and the form.
import { getLocation } from 'jsonc-parser'
import * as z from 'zod'
import { packFileSchema } from '../pack-file.ts'
import { alternatives, fieldsOf, optionFor, type Schema, type Shape, shapeOf } from '../reading/shapes.ts'
import { isBranch, type Node, type Path } from '../syntax/tree.ts'
import { taskSchema } from '../task.ts'
import { lineEnd, lineStart, splice } from './part.ts'
import { entryAt, pathAt, readSource, type Source, tasksIn, treeAt } from './source.ts'

export interface Hint {
  description: string | undefined
  fallback: unknown
}

export interface Suggestion {
  label: string
  /** What follows a key: a value on its line, a map, or a list. A value has none. */
  opens?: 'value' | 'map' | 'list'
  description?: string | undefined
}

const CARET = 'caret__'
const TASK_LIST = z.array(taskSchema)

export function hintOf(schema: Schema): Hint {
  const { def } = (schema as z.core.$ZodTypes)._zod
  const inner = 'innerType' in def ? hintOf(def.innerType) : undefined
  return {
    description: z.globalRegistry.get(schema)?.description ?? inner?.description,
    fallback: def.type === 'default' ? def.defaultValue : inner?.fallback,
  }
}

function rootSchema(source: Source): Schema {
  const { list } = tasksIn(source)
  if (list === null) return taskSchema
  return list.length === 0 ? TASK_LIST : packFileSchema
}

/** Of an oracle's keys, only those of its method. */
function narrowed(shape: Shape, node: () => Node | undefined): Shape {
  const given = shape.type === 'union' && shape.discriminator ? node() : undefined
  return (given && shape.type === 'union' && optionFor(shape, given)) || shape
}

function schemaUnder(shape: Shape, key: string | number): Schema | undefined {
  const holder = alternatives(shape).find(({ type }) => type === (typeof key === 'number' ? 'array' : 'record'))
  return holder && 'item' in holder ? holder.item : fieldsOf(shape).get(String(key))
}

function schemaAt(source: Source, path: Path): Schema | undefined {
  let schema: Schema | undefined = rootSchema(source)
  for (const [depth, key] of path.entries()) {
    schema &&= schemaUnder(
      narrowed(shapeOf(schema), () => treeAt(source, path.slice(0, depth))),
      key,
    )
  }
  return schema
}

export function choicesOf(shape: Shape): string[] {
  return alternatives(shape).flatMap((option) => {
    if (option.type === 'array') return shapeOf(option.item).type === 'choice' ? choicesOf(shapeOf(option.item)) : []
    return option.type === 'choice' ? option.values.map(String) : option.type === 'boolean' ? ['true', 'false'] : []
  })
}

/** The key under the pointer. */
export function hoverAt(source: Source, offset: number): (Hint & { key: string; choices: string[] }) | undefined {
  const path = pathAt(source, offset)
  const [key, entry] = [path.at(-1), entryAt(source, path)]
  if (typeof key !== 'string' || !entry || offset > entry.at + key.length + 1) return undefined
  const schema = schemaAt(source, path)
  return schema && { key, ...hintOf(schema), choices: choicesOf(shapeOf(schema)) }
}

function keysAt(source: Source, path: Path): Suggestion[] {
  const schema = schemaAt(source, path)
  if (!schema) return []
  const node = path.length > 0 ? treeAt(source, path) : undefined
  const given = (node && isBranch(node) ? node.children : (entryAt(source, path)?.value.entries ?? [])).map(
    ({ key }) => key,
  )
  const fields = [...fieldsOf(narrowed(shapeOf(schema), () => node))].filter(([key]) => !given.includes(key))
  return fields.map(([label, field]) => {
    const shape = shapeOf(field)
    const isMap =
      shape.type === 'record' || (shape.type !== 'array' && alternatives(shape).every(({ type }) => type === 'object'))
    const isLongList = shape.type === 'array' && fieldsOf(shapeOf(shape.item)).size > 0
    return { label, opens: isMap ? 'map' : isLongList ? 'list' : 'value', description: hintOf(field).description }
  })
}

function valuesAt(source: Source, path: Path): Suggestion[] {
  const above = schemaAt(source, path.slice(0, -1))
  // Every option's, so that all of an oracle's methods are offered whichever it has now.
  const schemas = above ? alternatives(shapeOf(above)).map((option) => schemaUnder(option, path.at(-1) ?? '')) : []
  const labels = schemas.flatMap((schema) => (schema ? choicesOf(shapeOf(schema)) : []))
  return [...new Set(labels)].map((label) => ({ label }))
}

/** What may be typed in place of the word from `start` to `end`. */
export function suggestionsAt(source: Source, start: number, end: number): Suggestion[] {
  const { text, syntax } = source
  if (syntax === 'json') {
    const { path, isAtPropertyKey } = getLocation(text, start)
    return isAtPropertyKey ? keysAt(source, path.slice(0, -1)) : valuesAt(source, path)
  }
  // A half-typed line is no YAML, so it is read with a whole key or value in the word's place.
  const probe = (word: string): [Source, Path] => {
    const probed = readSource(splice(text, start, end, word), syntax)
    return [probed, pathAt(probed, start)]
  }
  if (/:\s+$/.test(text.slice(lineStart(text, start), start))) return valuesAt(...probe(CARET))
  const [probed, path] = probe(/^\s*:/.test(text.slice(end, lineEnd(text, end))) ? CARET : `${CARET}: x`)
  if (path.at(-1) !== CARET) return []
  return [
    ...keysAt(probed, path.slice(0, -1)),
    ...(typeof path.at(-2) === 'number' ? valuesAt(probed, path.slice(0, -1)) : []),
  ]
}
