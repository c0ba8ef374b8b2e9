import { describe, expect, test } from 'vitest'
import { parsePack } from '../../../src-shared/pack/parse.ts'
import { CHECKED, HEAD, problemsOf, taskOf } from './support.ts'

const TASK = '{id: a, question: q, expect: {contains: x}}'

describe('shapes', () => {
  test.each([
    ['a pack', `tasks:\n  - ${TASK}`],
    ['a bare list', `- ${TASK}`],
    ['one task', CHECKED],
    ['one task for a list of one', `tasks: ${TASK}`],
    ['document markers', `%YAML 1.2\n---\n${CHECKED}...\n---\n`],
    ['a mark and CRLF', `\ufeff${CHECKED.replaceAll('\n', '\r\n')}`],
    ['CR alone', CHECKED.replaceAll('\n', '\r')],
    ['a bracket closed at the margin', `tasks: [\n  ${TASK},\n]`],
    ['$schema and a place for anchors', `$schema: s.json\nx-base: &t ${TASK}\ntasks: [*t]`],
  ])('%s', (_, text) => {
    expect(parsePack(text, 'dir/shop.v2.yaml')).toMatchObject({
      name: 'shop.v2',
      version: null,
      tasks: [{ id: 'a', expect: { contains: ['x'] }, ci_safe: true, variants: ['clean'] }],
    })
  })

  test('JSON with comments and a trailing comma', () => {
    const text =
      '{"name": "n", "version": 1.10, // note\n"tasks": [{"id": 1, "question": "q", "expect": {"contains": 0}},]}'
    expect(parsePack(text, 'p.json')).toMatchObject({ name: 'n', version: '1.10', tasks: [{ id: '1' }] })
  })
})

describe('typed text', () => {
  test.each(['1.10', '007', 'no', 'true', '2031-03-01', '0', '9007199254740993', '1e3', '0x1F', '12:30', '.inf'])(
    '%s is kept in YAML',
    (typed) => {
      const task = taskOf(
        `id: ${typed}\nquestion: q\nlabels: ${typed}\nground_truth: {method: static, value: ${typed}}`,
      )
      expect([task.id, task.labels, task.ground_truth.value]).toEqual([typed, [typed], typed])
    },
  )

  test.each(['1.10', '0', '-0.0', '9007199254740993', '1E3', 'false'])('%s is kept in JSON', (typed) => {
    const task = taskOf(
      `{"id": ${typed}, "question": "q", "ground_truth": {"method": "static", "value": ${typed}}}`,
      'p.json',
    )
    expect([task.id, task.ground_truth.value]).toEqual([typed, typed])
  })

  test("context keeps YAML's types, and every digit", () => {
    const context =
      '{n: 1.10, s: "1", t: !!str 2, word: no, on: true, none: ~, list: [0x1f, {a: -2e3}], id: 9007199254740993}'
    expect(taskOf(`${CHECKED}context: ${context}`).context).toEqual({
      ...{ n: 1.1, s: '1', t: '2', word: 'no', on: true, none: null },
      ...{ list: [31, { a: -2000 }], id: '9007199254740993' },
    })
  })

  test.each([
    ['yes', true],
    ['No', false],
    ['off', false],
    ['"false"', false],
    ['null', true],
    ['', true],
  ])('ci_safe: %s', (typed, value) => {
    expect(taskOf(`${CHECKED}ci_safe: ${typed}`).ci_safe).toBe(value)
  })

  test("a null for another method's key is as if absent", () => {
    const truth = taskOf(`${HEAD}ground_truth: {method: static, value: 0, url: null, regex: null}`).ground_truth
    expect(truth).toEqual({ method: 'static', value: '0' })
  })
})

describe('anchors', () => {
  test("a task's own keys win over merged ones, and earlier maps over later", () => {
    const text = `x-a: &a {notes: a, timeout: 1}\nx-b: &b {notes: b, timeout: 2, labels: b}\n${CHECKED}timeout: 3\n<<: [*a, *b]`
    expect(taskOf(text)).toMatchObject({ notes: 'a', timeout: 3, labels: ['b'] })
  })

  test('one scalar is text in one place and a number in another', () => {
    expect(taskOf(`${CHECKED}notes: &n 1.50\ntimeout: *n`)).toMatchObject({ notes: '1.50', timeout: 1.5 })
  })
})

describe('defaults', () => {
  const withDefaults = (defaults, task) => taskOf(`defaults: ${defaults}\ntasks: [{id: a, question: q, ${task}}]`)

  test('maps merge, lists and values are replaced', () => {
    const defaults = '{labels: [d], timeout: 5, context: {a: {b: 1, c: 2}, z: 1}, expect: {not_contains: sorry}}'
    expect(
      withDefaults(defaults, 'labels: own, timeout: ~, context: {a: {c: 3}, z: ~}, expect: {contains: x}'),
    ).toMatchObject({
      labels: ['own'],
      timeout: 5,
      context: { a: { b: 1, c: 3 }, z: null },
      expect: { contains: ['x'], not_contains: ['sorry'] },
    })
  })

  const url = 'http://a.test/'
  test.each([
    [`{method: http_json, url: "${url}"}`, 'ground_truth: {field: f}', { method: 'http_json', url, field: 'f' }],
    [
      `{method: http_json, url: "${url}"}`,
      'ground_truth: {method: static, value: 1}',
      { method: 'static', value: '1' },
    ],
    [
      `{url: "${url}", accept: z}`,
      'ground_truth: {method: static, value: 1}',
      { method: 'static', value: '1', accept: ['z'] },
    ],
    [
      `{method: http_regex, url: "${url}", regex: r}`,
      'ground_truth: {method: http_css, selector: b}',
      { method: 'http_css', url, selector: 'b' },
    ],
    [`{method: http_json, url: "${url}"}`, 'expect: {contains: x}', undefined],
    ['{method: static, value: 1}', 'notes: n', { method: 'static', value: '1' }],
  ])('ground_truth %s under %s', (base, task, truth) => {
    expect(withDefaults(`{ground_truth: ${base}}`, task).ground_truth).toEqual(truth)
  })

  test('answer settings may be defaults for only some tasks', () => {
    expect(withDefaults('{answer_type: number, tolerance: 5}', 'expect: {contains: x}').answer_type).toBe('number')
  })

  test('a fault in them is reported once, at its own place', () => {
    const text = `defaults:\n  labls: a\n  timeout: soon\n  tolerance: some\ntasks:\n- ${TASK}\n- ${TASK.replace('a', 'b')}`
    expect(problemsOf(text).map((problem) => problem.split(': ')[0])).toEqual([
      'p.yaml:2:3',
      'p.yaml:3:3',
      'p.yaml:4:3',
    ])
  })

  test('a fault that every task overrides is still reported', () => {
    expect(problemsOf(`defaults: {question: [x]}\ntasks: [${TASK}]`)).toEqual([expect.stringContaining('p.yaml:1:12')])
  })
})

test('placeOf finds a key, in the defaults too, else what is around it', () => {
  const pack = parsePack(
    `defaults:\n  timeout: 5\ntasks:\n  - ${TASK}\n  - id: b\n    question: q\n    expect:\n      contains: [x, y]`,
    'p.yaml',
  )
  const paths = [[], ['expect', 'contains', 1], ['expect', 'matches'], ['timeout']]
  expect(paths.map((keys) => Object.values(pack.placeOf(1, keys)).join(':'))).toEqual([
    'p.yaml:5:5',
    'p.yaml:8:21',
    'p.yaml:7:5',
    'p.yaml:2:3',
  ])
})
