import { expect, test } from 'vitest'
import * as z from 'zod'
import { readValue } from '../../../src-shared/pack/reading/read-value.ts'
import { jsonObject, text } from '../../../src-shared/pack/scalars.ts'
import { readYaml } from '../../../src-shared/pack/syntax/yaml.ts'

const call = z.union([text, z.strictObject({ name: text, args: jsonObject.optional() })])
const find = z.lazy(() => z.strictObject({ label: text, nth: z.number().int().optional(), within: find.optional() }))
const schema = z.strictObject({
  calls: z.array(z.union([call, z.strictObject({ any_order: z.array(call).min(1) })])).optional(),
  at: z.union([z.enum(['any', 'end']), z.strictObject({ before: text })]).default('end'),
  find: find.optional(),
  returns: z.json().optional(),
  status: z.literal([200, 404]).nullable().optional(),
  step: z
    .strictObject({ fill: text, with: z.string().optional() })
    .refine((step) => 'with' in step, 'add "with"')
    .optional(),
})

const read = (source) => readValue(readYaml(source, 'p').root, schema, { name: 'it' })

test.each([
  ['calls: 007', { calls: ['007'] }],
  ['calls: {name: 1.10, args: {n: 1.10}}', { calls: [{ name: '1.10', args: { n: 1.1 } }] }],
  ['calls: [a, {any_order: [1, {name: b}]}]', { calls: ['a', { any_order: ['1', { name: 'b' }] }] }],
  ['at: {before: 1}', { at: { before: '1' } }],
  ['at: any', { at: 'any' }],
  ['at: ~', {}],
  ['find: {label: 1, within: {label: no, nth: 2}}', { find: { label: '1', within: { label: 'no', nth: 2 } } }],
  ['returns: null', { returns: null }],
  ['returns: [1, "1", {a: true}]', { returns: [1, '1', { a: true }] }],
  ['status: 404', { status: 404 }],
])('any schema guides the reading of %s', (source, value) => {
  expect(read(source)).toMatchObject({ faults: [] })
  expect(read(source).value).toEqual({ at: 'end', ...value })
})

test.each([
  ['calls: [{name: a, arsg: {}}]', 'did you mean "args"?'],
  ['calls: [{args: {}}]', '"calls.0" has no "name"'],
  ['calls: [{any_order: []}]', '"calls.0.any_order" is empty'],
  ['at: never', 'must be any, or end, or keys and values'],
  ['find: {label: a, within: {label: b, nth: 1.5}}', '"find.within.nth" is not a whole number'],
  ['step: {fill: a}', 'add "with"'],
])('and explains %s', (source, words) => {
  expect(read(source).faults.map(({ message, fix }) => `${message} ${fix}`)).toEqual([expect.stringContaining(words)])
})
