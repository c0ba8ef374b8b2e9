import { expect, test } from 'vitest'
import { lintPacks } from '../../../src-shared/pack/lint.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'

const EMAIL = { label: 'Email' }
const ORDER = { id: 'sent', request: { method: 'POST', path: '/orders' } }
const APP = { fixture: undefined, url: 'http://127.0.0.1:3000/shop' }
const task = (browser, keys = {}) => ({
  id: 'a',
  question: 'Order as pat@example.test.',
  browser: {
    fixture: 'shop',
    checkpoints: [{ id: 'email', find: EMAIL, value: 'pat@example.test' }],
    reference: [{ fill: EMAIL, with: 'pat@example.test' }],
    ...browser,
  },
  ...keys,
})
const packOf = (tasks, file = 'p.json') => parsePack(JSON.stringify({ version: 1, tasks }, null, 1), file)
const rulesOf = (...packs) => lintPacks(packs).map(({ rule }) => rule)
const clicking = (css) => ({ reference: [{ click: { css } }] })

test.each([
  [null, task({})],
  ['fragile-find', task(clicking('li:nth-child(3) a'))],
  ['fragile-find', task(clicking('main > div > div > button'))],
  ['fragile-find', task({ reference: [{ click: { role: 'button', within: { css: '.css-1q2w3e' } } }] })],
  [null, task(clicking('#cart > .cart__total'))],
  ['no-reference', task({ reference: undefined })],
  [
    'idle-passes',
    task({
      checkpoints: [
        { ...ORDER, count: 0 },
        { id: 'home', url: '/**' },
      ],
    }),
  ],
  ['idle-passes', task({ ...APP, checkpoints: [{ id: 'home', url: '/shop' }] })],
  [null, task({ checkpoints: [{ ...ORDER, count: 0 }] }, { expect: { contains: 'cannot' } })],
  ['no-reset', task({ ...APP, checkpoints: [ORDER] })],
  [null, task({ ...APP, checkpoints: [ORDER], reset: { url: '/reset' } })],
  ['unanswered-request', task({ checkpoints: [ORDER], routes: [{ method: 'GET', path: '/orders' }] })],
  [null, task({ checkpoints: [ORDER], routes: [{ path: '/*' }] })],
  ['unasked-value', task({}, { question: 'Order it.' })],
  [null, task({}, { question: 'Order it.', context: { email: 'pat@example.test' } })],
  ['literal-password', task({ ...APP, reference: [{ fill: { label: 'Password' }, with: 'not-a-real-pw' }] })],
  [null, task({ ...APP, reference: [{ fill: { label: 'Password' }, with: '${APP_PASSWORD}' }] })],
])('case %#: %s', (rule, one) => {
  expect(rulesOf(packOf([one]))).toEqual(rule ? [rule] : [])
})

test('the same words are a duplicate only on the same site', () => {
  const other = (browser) => task(browser, { id: 'b' })
  expect(rulesOf(packOf([task({}), other({ fixture: './shop/' })]))).toEqual(['duplicate-question'])
  expect(rulesOf(packOf([task({}), other({ fixture: 'shop-v2' })]))).toEqual([])
  expect(rulesOf(packOf([task({}), other({ routes: [{ path: '/orders', status: 500 }] })]))).toEqual([])
  expect(rulesOf(packOf([task({})], 'old/p.json'), packOf([other({})], 'new/p.json'))).toEqual([])
})
