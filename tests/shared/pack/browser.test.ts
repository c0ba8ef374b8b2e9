import { expect, test } from 'vitest'
import { parsePack } from '../../../src-shared/pack/parse.ts'
import { parseConfig } from '../../../src-shared/pack/parse-config.ts'

const task = (...lines) => ['id: t', 'question: q', 'browser:', '  fixture: a.html', ...lines].join('\n')
const checkpoint = (body) => task('  checkpoints:', `    - {id: a, ${body}}`)

test('expected values and typed text keep their spelling, and JSON keeps its types', () => {
  const pack = task(
    '  checkpoints: [{id: 1, find: {label: 007}, value: 1.10}, {id: 2, request: {path: /a, json: {n: 1}, form: }}]',
    '  reference: [{select: {label: A}, with: 1.10}, {press: 1}, {fill: {css: a, within: {text: no}}, with: ""}]',
  )
  expect(parsePack(pack, 'p.yaml').tasks[0].browser).toMatchObject({
    checkpoints: [{ id: '1', find: { label: '007' }, value: '1.10' }, { request: { json: { n: 1 } } }],
    reference: [{ with: '1.10' }, { press: '1' }, { fill: { within: { text: 'no' } }, with: '' }],
  })
})

test.each([
  [task(), /p.yaml:3:1: .*checks nothing/],
  [task('  checkpoints: []'), /p.yaml:5:3: .*checks nothing/],
  [checkpoint('find: {css: p}'), /p.yaml:6:7: .*has no condition/],
  [checkpoint('find: {css: p, label: A}, visible: true'), /p.yaml:6:\d+: .*more than one of/],
  [checkpoint('find: {role: buton}, visible: true'), /did you mean "button"/],
  [checkpoint('find: {css: p}, vaule: x'), /p.yaml:6:31: unknown key "vaule"/],
  [checkpoint('find: {css: p}, count: 0, text: x'), /contradict/],
  [checkpoint('url: /a, text: x'), /"text" needs a "find"/],
  [checkpoint('url: /a, at: {before: b}'), /p.yaml:6:29: there is no checkpoint "b"/],
  [checkpoint('url: /a, at: {before: a}'), /judged before itself/],
  [`${checkpoint('url: /a')}\n    - {id: a, url: /b}`, /p.yaml:7:8: duplicate checkpoint id/],
  [`${checkpoint('url: /a')}\n  url: http://a.test`, /more than one of: fixture, url/],
  [`${checkpoint('url: /a')}\n  reference: [{clik: {css: a}}]`, /did you mean "click"/],
  [`${checkpoint('url: /a')}\n  reference: [{fill: {css: a}}]`, /"with"/],
  ['id: t\nquestion: q\nexpect: {contains: a}\nvariants: [clean, late-popup]', /p.yaml:4:19: .*has no "browser"/],
])('%j is refused', (pack, message) => {
  expect(() => parsePack(pack, 'p.yaml')).toThrow(message)
})

test("a login's check is a find or a checkpoint's body, and its steps are checked", () => {
  const login = (body) => parseConfig(`logins:\n  a: {url: /in, ${body}}`, 'c.yaml').logins.a
  expect(login('check: {text: Hello}').check).toEqual({ text: 'Hello' })
  expect(login('check: {find: {css: h1}, text: Hello}').check).toEqual({ find: { css: 'h1' }, text: 'Hello' })
  expect(() => login('steps: [{click: {name: Go}}]')).toThrow(/c.yaml:2:\d+: the find has none of/)
})
