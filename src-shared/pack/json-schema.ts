import * as z from 'zod'
import { configSchema } from './config.ts'
import { packFileSchema } from './pack-file.ts'
import { REPLY_FIELDS } from './parse-config.ts'
import { FALSE_WORDS, TRUE_WORDS } from './reading/scalar-value.ts'
import { taskSchema } from './task.ts'

type JsonSchema = z.core.JSONSchema.BaseSchema
type Part = JsonSchema | boolean

const DRAFT = 'http://json-schema.org/draft-07/schema#'
const TOOL_KEYS = { properties: { $schema: { type: 'string' } }, patternProperties: { '^x-': true } } as const
const FLAG_WORD = `^(?:${[...TRUE_WORDS, ...FALSE_WORDS].map((word) => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)).join('|')})$`

function mapParts(parts: Record<string, Part>, change: (part: Part, key: string) => Part): Record<string, Part> {
  return Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, change(part, key)]))
}

/** Editors show a key's description and default only when they stand outside the alternatives. */
function either({ description, default: fallback, ...schema }: JsonSchema, ...others: JsonSchema[]): JsonSchema {
  return { description, default: fallback, anyOf: [...(schema.anyOf ?? [schema]), ...others] }
}

/** Widens what zod describes to what the readers accept. With `partial`, required keys may come from defaults. */
function loosen(part: Part, partial: boolean): JsonSchema {
  if (typeof part === 'boolean') return part ? {} : { not: {} }
  const { oneOf, anyOf = oneOf, ...schema } = part
  if (anyOf) return { ...schema, anyOf: anyOf.map((option) => loosen(option, partial)) }
  if (schema.enum || 'const' in schema) return schema
  switch (schema.type) {
    case 'string':
      return { ...schema, type: ['string', 'number', 'boolean'] as never }
    case 'boolean':
      return either(schema, { $ref: '#/definitions/flagWord' })
    case 'number':
    case 'integer':
      return either(schema, { type: 'string', pattern: '^\\s*[-+]?[0-9.]+([eE][-+]?[0-9]+)?\\s*$' })
    case 'array': {
      const items = loosen((schema.items ?? true) as Part, false)
      return either({ ...schema, items }, items)
    }
    case 'object':
      return loosenObject(schema, partial)
    default:
      return schema
  }
}

function loosenObject({ required = [], ...schema }: JsonSchema, partial: boolean): JsonSchema {
  const { properties, additionalProperties: rest } = schema
  const needed = partial ? [] : required
  const field = (part: Part, key: string): Part =>
    needed.includes(key) ? loosen(part, partial) : either(loosen(part, partial), { type: 'null' })
  return {
    ...schema,
    ...(properties && { properties: mapParts(properties, field) }),
    ...(typeof rest === 'object' && { additionalProperties: loosen(rest, partial) }),
    ...(needed.length > 0 && { required: needed }),
  }
}

function describe(schema: z.ZodType): { body: JsonSchema; definitions: Record<string, Part> } {
  const { $schema, definitions = {}, ...body } = z.toJSONSchema(schema, { target: 'draft-7', io: 'input' })
  const flagWord: JsonSchema = {
    anyOf: [
      { type: 'string', pattern: FLAG_WORD },
      { type: 'integer', minimum: 0, maximum: 1 },
    ],
  }
  return { body, definitions: { ...(definitions as Record<string, Part>), flagWord } }
}

function branch(test: JsonSchema, yes: JsonSchema, no: JsonSchema): JsonSchema {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
  return { if: test, then: yes, else: no }
}

function atTopOfFile(schema: JsonSchema): JsonSchema {
  return { ...schema, ...TOOL_KEYS, properties: { ...TOOL_KEYS.properties, ...schema.properties } }
}

/** The JSON Schema of a pack file, in any of its three shapes. */
export function packJsonSchema(): JsonSchema {
  const { body, definitions } = describe(taskSchema)
  const task = { $ref: '#/definitions/task' }
  const oneOrMany = (item: JsonSchema): JsonSchema => branch({ type: 'array' }, { minItems: 1, items: item }, item)
  const head = loosen(
    describe(packFileSchema.extend({ tasks: z.unknown(), defaults: z.unknown() }).partial()).body,
    false,
  )
  const { tasks, defaults } = packFileSchema.shape
  const pack: JsonSchema = {
    ...head,
    properties: {
      ...head.properties,
      defaults: { description: defaults.description, anyOf: [{ $ref: '#/definitions/partialTask' }, { type: 'null' }] },
      tasks: { description: tasks.description },
    },
    required: ['tasks'],
    ...branch(
      { required: ['defaults'] },
      { properties: { tasks: oneOrMany({ allOf: [{ $ref: '#/definitions/partialTask' }], required: ['id'] }) } },
      { properties: { tasks: oneOrMany(task) } },
    ),
  }
  return {
    $schema: DRAFT,
    title: 'Checkride pack',
    ...branch({ anyOf: [{ type: 'array' }, { required: ['id'] }] }, oneOrMany(task), atTopOfFile(pack)),
    definitions: { task: atTopOfFile(loosen(body, false)), partialTask: loosen(body, true), ...definitions },
  }
}

/** The JSON Schema of `checkride.yaml`. */
export function configJsonSchema(): JsonSchema {
  const { body, definitions } = describe(configSchema)
  const targets = body.properties?.targets as JsonSchema
  const target = targets.additionalProperties as JsonSchema
  Object.assign(target.properties?.reply ?? {}, { propertyNames: { enum: REPLY_FIELDS } })
  targets.additionalProperties = { anyOf: [target, { type: 'string', description: 'Short for "use".' }] }
  return { $schema: DRAFT, title: 'Checkride settings', ...atTopOfFile(loosen(body, false)), definitions }
}
