import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Ajv } from 'ajv'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { configJsonSchema, packJsonSchema } from '../../../src-shared/pack/json-schema.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'
import { parseConfig } from '../../../src-shared/pack/parse-config.ts'
import { ROOT } from '../../support/project.ts'
import { CHECKED, HEAD, problemsFrom } from './support.ts'

const PACKS = [
  [true, CHECKED],
  [
    true,
    `$schema: s\n${HEAD}ci_safe: no\ntimeout: "5"\nnotes:\nlabels: 1\ncontext: {a: [1, ~]}\nground_truth: {method: static, value: 0}`,
  ],
  [true, '- {id: 1, question: q, expect: {matches: [a, 2]}}'],
  [true, '$schema: s\nx-a: 1\nversion: 1.0\ntasks: [{id: 1, question: q, expect: {contains: x}}]'],
  [true, 'defaults: {question: q, ground_truth: {method: command}}\ntasks: [{id: a, ground_truth: {run: x}}]'],
  [false, `${CHECKED}chekcs: 1`],
  [false, `${CHECKED}ci_safe: maybe`],
  [false, `${CHECKED}timeout: 0`],
  [false, `${CHECKED}stability: solid`],
  [false, `${HEAD}ground_truth: {method: http_json, url: "http://a.test"}`],
  [false, 'tasks: [{id: a, expect: {contains: x}}]'],
  [false, 'defaults: {question: q}\ntasks: [{expect: {contains: x}}]'],
  [false, 'tasks: []'],
  [false, 'name: n'],
]

const SETTINGS = [
  [true, 'targets:'],
  [
    true,
    '$schema: s\ntargets: {a: "agent.py:f", b: {use: x, rate_limit: 5, env: {N: 1}, body: {a: [1]}, reply: {answer: a}}}',
  ],
  [false, 'targets: {a: {timeout: 1}}'],
  [false, 'targets: {a: {use: x, reply: {anser: a}}}'],
  [false, 'target: {}'],
]

describe.each([
  ['pack', packJsonSchema, parsePack, PACKS],
  ['checkride', configJsonSchema, parseConfig, SETTINGS],
])('%s.schema.json', (name, generate, read, cases) => {
  const published = JSON.parse(readFileSync(join(ROOT, `schema/${name}.schema.json`), 'utf8'))
  const accepts = new Ajv({ strict: false, code: { optimize: false } }).compile(published)

  test('is current (else run: node scripts/write-schemas.ts)', () => {
    expect(published).toEqual(generate())
  })

  test.each(cases)('and the reader both say %s to %j', (isValid, text) => {
    expect([accepts(parse(text)), problemsFrom(() => read(text, 'p.yaml')).length === 0]).toEqual([isValid, isValid])
  })
})
