import { expect, test } from 'vitest'
import { EMPTY_DRAFT, readDraft } from '../../src-renderer/new-run/draft.ts'
import { runRequestSchema } from '../../src-shared/api.ts'

const pack = (file, problems = []) => ({ file, name: file, tasks: 1, problems })
const folder = {
  packs: [pack('good.yaml'), pack('broken.yaml', [{ message: 'Broken.', fix: 'Mend it.' }])],
  targets: [{ name: 'staging', use: 'agent.py:answer' }],
}
const read = (typed, choices = folder) => readDraft({ ...EMPTY_DRAFT, ...typed }, choices)

test('an untouched form takes the only pack that loads and the first target, and sets no option', () => {
  expect(read({})).toEqual({ request: { packs: ['good.yaml'], target: 'staging' }, errors: {} })
})

test('what the form accepts at its limits, the engine accepts', () => {
  const typed = { name: 'n'.repeat(200), repeat: '100000', concurrency: ' 1024 ', timeout: '86400' }
  const { request, errors } = read({ ...typed, namedTarget: '', typedTarget: ' cmd:agent ' })
  expect(errors).toEqual({})
  expect(runRequestSchema.parse(request)).toMatchObject({
    target: 'cmd:agent',
    repeat: 100_000,
    concurrency: 1024,
    timeout: 86_400,
  })
})

test.each([
  ['repeat', { repeat: '0' }],
  ['repeat', { repeat: '1.5' }],
  ['repeat', { repeat: '1e3' }],
  ['repeat', { repeat: '100001' }],
  ['concurrency', { concurrency: '-1' }],
  ['timeout', { timeout: '30s' }],
  ['timeout', { timeout: '1,5' }],
  ['name', { name: 'n'.repeat(201) }],
  ['packs', { packs: ['broken.yaml', 'deleted.yaml'] }],
  ['typedTarget', { namedTarget: '', typedTarget: '  ' }],
  ['typedTarget', { namedTarget: 'renamed-since' }],
])('%s is pointed out in %j', (field, typed) => {
  expect(Object.keys(read(typed).errors)).toEqual([field])
})

test('of several packs, none is chosen for the user', () => {
  expect(read({}, { ...folder, packs: [pack('a.yaml'), pack('b.yaml')] }).errors).toHaveProperty('packs')
})
