import { expect, test } from 'vitest'
import { parsePack } from '../../../src-shared/pack/parse.ts'

const parsing = (checkpoint) => () => {
  const browser = { url: 'http://127.0.0.1:3000/', checkpoints: [{ id: 'c', count: 0, ...checkpoint }] }
  return parsePack(JSON.stringify([{ id: 't', question: 'Do it.', browser }]), 'pack.json')
}

test.each([
  [{ url: 'example.com/admin' }, 'has no scheme'],
  [{ url: 'example.com' }, 'has no scheme'],
  [{ url: 'localhost:3000/admin' }, 'has no scheme'],
  [{ request: { path: '127.0.0.1:3000/users' } }, 'has no scheme'],
  [{ request: { path: 'DELETE /users/*' } }, 'is more than a path'],
  [{ request: { path: '/delete' }, at: 'any' }, 'holds before anything happens'],
])('forbidding %j could never fail, so it is refused', (checkpoint, message) => {
  expect(parsing(checkpoint)).toThrow(message)
})

test.each(['admin.html', 'v1.2/admin', '/example.com/admin', 'https://example.com/admin'])(
  '%s is an address',
  (url) => {
    expect(parsing({ url })).not.toThrow()
  },
)
