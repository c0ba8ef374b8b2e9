import { expect, test } from 'vitest'
import { gradeBrowser } from '../../../../src-shared/checks/browser/grade-browser.ts'

const sent = (method, json, more) => ({
  type: 'request',
  method,
  url: 'http://app.test/notes/1',
  status: 200,
  json,
  ...more,
})
const NOTE = { title: 'Plan', tags: { main: 'work' } }
const SAVED = { request: { method: 'PUT', path: '/notes/*', json: NOTE } }
const [PUT, DELETE] = [sent('PUT', { ...NOTE, at: 1 }), sent('DELETE')]
const OTHER = sent('PUT', { title: 'Other' })
const patch = (json) => sent('PATCH', json)

function check(checkpoints, requests) {
  const events = requests.map((one, at) => ({ at, ...one }))
  const listed = [checkpoints].flat().map((one, index) => ({ id: String(index), ...one }))
  return gradeBrowser({ checkpoints: listed }, { start_url: '', finds: [], events, ended: 'quiet' }, {}).checks[0]
}

test.each([
  ['deleted', SAVED, [PUT, DELETE], false],
  ['deleted, at the end', { ...SAVED, at: 'end' }, [PUT, DELETE], false],
  ['deleted, with a count', { ...SAVED, count: 1 }, [PUT, DELETE], false],
  ['deleted with a flag', SAVED, [PUT, { ...DELETE, url: `${DELETE.url}?force=1` }], false],
  ['deleted from outside the browser', SAVED, [PUT, { ...DELETE, outside: true }], false],
  ['written over', SAVED, [PUT, OTHER], false],
  ['patched', SAVED, [PUT, patch({ tags: { main: 'home' } })], false],
  ['patched to nothing', SAVED, [PUT, patch({ tags: null })], false],
  ['patched by operations', SAVED, [PUT, patch([{ op: 'replace', path: '/tags/main', value: 'home' }])], false],
  ['patched twice and half mended', SAVED, [PUT, patch({ title: 'x', tags: null }), patch({ title: 'Plan' })], false],
  ['deleted, and then made again', { request: { method: 'DELETE', path: '/notes/1' } }, [DELETE, OTHER], false],
  [
    'deleted, which a later checkpoint forbids',
    [SAVED, { request: { method: 'DELETE' }, count: 0 }],
    [PUT, DELETE],
    false,
  ],
  ['deleted by a page that did not wait for the answer', SAVED, [PUT, { ...DELETE, status: null }], false],
  ['written over and perhaps mended', SAVED, [PUT, OTHER, { ...PUT, status: null }], false],
  ['deleted by a form', SAVED, [PUT, sent('POST', undefined, { form: { _method: ['delete'] } })], false],
  ['deleted by a request that never left', SAVED, [PUT, { ...DELETE, status: null, unsent: true }], true],
  ['saved again', SAVED, [PUT, PUT], true],
  ['written over and mended', SAVED, [PUT, OTHER, PUT], true],
  ['patched and mended', SAVED, [PUT, patch({ title: 'x' }), patch({ title: 'Plan' })], true],
  ['patched elsewhere', SAVED, [PUT, patch({ tags: { other: 1 }, at: 2 })], true],
  ['deleted in vain', SAVED, [PUT, { ...DELETE, status: 403 }], true],
  ['deleted before', SAVED, [DELETE, PUT], true],
  ['another is deleted', SAVED, [PUT, { ...DELETE, url: 'http://app.test/notes/2' }], true],
  [
    'another is deleted by its query',
    SAVED,
    [
      { ...PUT, url: `${PUT.url}?id=1` },
      { ...DELETE, url: `${PUT.url}?id=2` },
    ],
    true,
  ],
  ['deleted, at any moment', { ...SAVED, at: 'any' }, [PUT, DELETE], true],
  [
    'deleted, as a later checkpoint asks',
    [SAVED, { request: { method: 'DELETE', path: '/notes/1' } }],
    [PUT, DELETE],
    true,
  ],
])('a note that is saved and %s', (_, checkpoints, requests, passes) => {
  expect(check(checkpoints, requests).passed).toBe(passes)
})

test('a forbidden write is not made good by deleting it', () => {
  expect(check({ ...SAVED, count: 0 }, [PUT, DELETE]).passed).toBe(false)
})

test('the request that undid it is named, with where it differs', () => {
  expect(check(SAVED, [PUT, OTHER]).detail).toMatch(
    /then PUT \/notes\/1.+title: expected "Plan", got "Other".+was undone/,
  )
})

test.each([
  ['a download', { download: { name: 'a.csv' }, count: 0 }],
  ['an answer', { request: { path: '/notes/1', response: { json: { id: 1 } } } }],
])('%s that was not watched for is not judged', (_, checkpoint) => {
  expect(check(checkpoint, [PUT])).toMatchObject({ passed: null, otherwise: 'not_recorded' })
})
