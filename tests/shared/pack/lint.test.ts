import { expect, test } from 'vitest'
import { lintPacks } from '../../../src-shared/pack/lint.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'

const GOOD = {
  id: 'a',
  question: 'What does Pro cost?',
  required_source: 'example.com/pricing',
  stability: 'stable',
  answer_type: 'currency',
  source_policy: { match: 'same_path' },
  ground_truth: { method: 'static', value: '19', source_url: 'example.com/pricing' },
}
const page = (keys) => ({
  ground_truth: {
    method: 'http_regex',
    url: 'https://example.com/p',
    regex: 'Pro \\$(\\d+)',
    require_near_text: 'month',
    ...keys,
  },
})
const word = (question, keys) => ({
  question,
  answer_type: 'string',
  ground_truth: { ...GOOD.ground_truth, value: 'MIT' },
  ...keys,
})
const prose = (checks) => ({ ground_truth: null, answer_type: null, required_source: null, expect: checks })
const packOf = (tasks, file = 'p.json') => parsePack(JSON.stringify({ version: 1, tasks }, null, 1), file)
const rulesOf = (...packs) => lintPacks(packs).map(({ rule }) => rule)

test.each([
  [null, {}],
  [null, page()],
  ['volatile-in-ci', { stability: 'volatile' }],
  [null, { stability: 'volatile', ci_safe: false }],
  ['any-number-regex', page({ regex: '\\$\\s*([0-9,]+(?:\\.[0-9]{2})?)' })],
  ['any-number-regex', page({ regex: '(?P<price>\\d+) USD' })],
  [null, page({ method: 'http_css', selector: '#pro', regex: '(\\d+)', require_near_text: null })],
  ['no-near-text', page({ require_near_text: null })],
  ['search-page', page({ url: 'https://www.google.com/search?q=pro' })],
  ['search-page', page({ url: 'https://duckduckgo.com/?t=h&q=pro' })],
  [null, page({ url: 'https://example.com/research?plan=pro' })],
  ['no-provenance', { ground_truth: { method: 'static', value: 19 } }],
  [null, { ground_truth: { method: 'static', value: 19 }, notes: 'From the contract.' }],
  ['loose-source', { source_policy: null }],
  ['loose-source', { source_policy: { match: 'same_domain' } }],
  [null, { source_policy: null, ci_safe: false }],
  ['unchecked-source', { required_source: 'the handbook', source_policy: { required: true } }],
  ['unchecked-source', { source_policy: { match: 'same_path', allowed_sources: 'b.test' } }],
  ['unchecked-source', { ...prose({ contains: 'x1' }), required_source: 'example.com' }],
  [null, { required_source: '${SITE}/p', source_policy: { match: 'same_path', required: true } }],
  ['answer-in-question', { question: 'Does Pro cost $19?' }],
  [null, { question: 'What did Pro cost in 2019?' }],
  ['answer-in-question', word('Which licence does this MIT project use?')],
  [null, word('Which licence did they submit?')],
  [null, word('Is the licence MIT or ISC?')],
  ['answer-in-question', prose({ contains: 'pro' })],
  [null, prose({ contains: ['pro', '$19'] })],
  ['wide-tolerance', { tolerance: '50%' }],
  ['wide-tolerance', { tolerance: 10 }],
  [null, { tolerance: 1 }],
  ['unused-tolerance', word('Which licence?', { tolerance: 1 })],
  ['literal-credential', page({ headers: { Authorization: 'Bearer fake-token-123' } })],
  ['literal-credential', page({ url: 'https://example.com/p?api_key=fake' })],
  [
    null,
    page({
      url: 'https://example.com/p?key=price&api_key=${K}',
      headers: { Authorization: 'Bearer ${T}', Cookie: 'region=us' },
    }),
  ],
  ['matches-anything', prose({ matches: 'yes|' })],
  [null, prose({ matches: '^(?!.*sorry)' })],
  ['cannot-pass', prose({ contains: 'unavailable', not_contains: 'available' })],
  [null, prose({ contains: 'available', not_contains: 'unavailable' })],
  ['pattern-slip', prose({ matches: '\bcat\b' })],
  ['pattern-slip', prose({ matches: '/order \\d+/i' })],
  [null, prose({ matches: '/orders/' })],
])('%s: %j', (rule, change) => {
  expect(rulesOf(packOf([{ ...GOOD, ...change }]))).toEqual(rule ? [rule] : [])
})

test('a pack needs a version, unless it is a table', () => {
  expect(rulesOf(parsePack(JSON.stringify([GOOD]), 'p.json'))).toEqual(['no-version'])
  expect(rulesOf(parsePack('id,question,expect.contains\na,q,x', 'p.csv'))).toEqual([])
})

test('a list in one cell that would be taken for a phrase', () => {
  expect(rulesOf(parsePack('id,question,expect.not_contains\na,q,sorry; cannot', 'p.csv'))).toEqual(['joined-list'])
})

test('a question is a duplicate across packs, but not with another context', () => {
  const again = { ...GOOD, id: 'b', question: 'what does  PRO cost' }
  expect(lintPacks([packOf([GOOD]), packOf([again], 'q.json')])).toMatchObject([
    { rule: 'duplicate-question', at: { file: 'q.json', line: 6 }, message: expect.stringContaining('p.json:6') },
  ])
  expect(rulesOf(packOf([GOOD, { ...again, context: { region: 'eu' } }]))).toEqual([])
})

test('a cause in the defaults is warned of once', () => {
  const text =
    'version: 1\ndefaults: {stability: volatile, expect: {contains: x}}\ntasks: [{id: a, question: q}, {id: b, question: r}]'
  expect(lintPacks([parsePack(text, 'p.yaml')])).toMatchObject([{ at: { line: 2, column: 12 }, tasks: ['a', 'b'] }])
})
