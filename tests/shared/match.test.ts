import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { exampleOf } from '../../src-shared/match/example.ts'
import { matcherFlaws, nearMisses } from '../../src-shared/match/flaws.ts'
import { fits, missOf } from '../../src-shared/match/match.ts'
import { CannotJudge } from '../../src-shared/match/scope.ts'
import { missText } from '../../src-shared/match/words.ts'

const RESULTS = [
  { names: ['search'], result: { flights: [{ id: 'FL1', price: 149 }] } },
  { names: ['crm.find'], result: '{"id": {"$min": 3}}' },
]
const scope = {
  regex: (pattern, text) => pattern.test(text),
  startedAt: '2031-03-01T23:30:00Z',
  results: () => RESULTS,
}
const SEEDED = { seed: 13, numRuns: 1500 }

const CASES = [
  [{ $min: 1, $max: 3 }, [1, 3, 2.5], [0.99, 4, '2', null, [2], true]],
  [{ $max: '2031-01-31' }, ['2031-01-31', '2031-01-31T23:59:59Z'], ['2031-02-01', '2030-02-30', 5, 'soon']],
  [{ $min: '2031-01-31T12:00:00Z' }, ['2031-01-31T13:00:00+01:00', '2031-01-31 12:00'], ['2031-01-31T12:30+01:00']],
  [{ $min: '09:00', $max: '17:00' }, ['09:00:00', '2031-01-31T17:00'], ['17:00:01', '2031-01-31']],
  [{ $min: { $today: 0 } }, ['2031-03-01', '2032-01-01'], ['2031-02-28']],
  [{ $about: 35, $within: 0.01 }, [35.01, 34.99, 35], [35.011, '35']],
  [{ $matches: '^A-\\d{4}$' }, ['A-1002'], ['xA-1002', 1002, ['A-1002']]],
  [{ $text: 'Lyon Part-Dieu' }, [' lyon  PART-dieu'], ['LyonPart-Dieu', 'Lyon', ['Lyon Part-Dieu']]],
  [{ $contains: 'A-1' }, ['see A-10', ['A-1']], ['a-1', ['A-10'], { 'A-1': 1 }]],
  [{ $contains: { $has: { id: 2 } } }, [[{ id: 1 }, { id: 2, x: 1 }]], [[], [{ id: 1 }], '{"id":2}']],
  [{ $one_of: [1, { $text: 'two' }] }, [1, 'TWO'], ['1', 2]],
  [{ $not: { $one_of: ['a', null] } }, ['b', 0], ['a', null]],
  [{ $has: { a: { b: 1 }, l: [{ c: 2 }] } }, [{ a: { b: 1, x: 0 }, l: [{ c: 2, y: 0 }], z: 0 }], [{ a: { b: 1 } }]],
  [{ $has: { b: 1 } }, [{ b: 1 }], [{ a: { b: 1 } }, [{ b: 1 }], null]],
  [{ $has: { a: { $literal: { b: 1 } } } }, [{ a: { b: 1 } }], [{ a: { b: 1, c: 2 } }]],
  [
    { $unordered: [{ $min: 0 }, 1] },
    [
      [1, 5],
      [5, 1],
      [1, 1],
    ],
    [[5, 5], [1], [1, 5, 5]],
  ],
  [{ $each: { $min: 1 }, $count: { $min: 1 } }, [[1, 2]], [[], [1, 0], 'ab']],
  [{ a: { $present: false }, b: { $present: true } }, [{ b: null }], [{ a: null, b: 1 }, {}]],
  [{ a: { $not: 1 } }, [{ a: 2 }], [{}]],
  [{ a: { $one_of: [1, { $present: false }] } }, [{}, { a: 1 }], [{ a: 2 }]],
  [{ $today: 0 }, [1930132800, 1930132800000, '1930132800000'], [1930219200, 19301328000, 0, [1930132800]]],
  [{ $today: 1 }, ['2031-03-02', '2031-03-02T08:00:00Z'], ['2031-03-01', '2031-03-03']],
  [{ $from: 'search.flights.0.id' }, ['FL1'], ['FL2', null]],
  [{ $max: { $from: 'search.flights.0.price' } }, [149], [150]],
  [{ $from: 'crm.find.id' }, [{ $min: 3 }], [4]],
  [{ $literal: { $min: 1 } }, [{ $min: 1 }], [1]],
  [
    { a: [1, { b: 2 }] },
    [{ a: [1, { b: 2 }] }],
    [{ a: [1, { b: 2, c: 3 }] }, { a: [1, { b: 2 }, 3] }, { a: ['1', { b: 2 }] }],
  ],
]

test.each(CASES)('%j', (expected, fitting, others) => {
  expect(matcherFlaws({ keys: [], value: expected })).toEqual([])
  expect([...fitting, ...others].filter((actual) => fits(expected, actual, scope))).toEqual(fitting)
  expect(fits(expected, exampleOf(expected, scope), scope)).toBe(true)
})

test("dates are those of the task's zone", () => {
  const inOslo = { ...scope, timezone: 'Europe/Oslo' }
  expect(fits({ $today: 0 }, '2031-03-02', inOslo)).toBe(true)
  expect(fits({ $today: 0 }, '2031-03-01T23:10:00Z', inOslo)).toBe(true)
  expect(fits({ $today: 0 }, '2031-03-01', { ...scope, timezone: 'America/New_York' })).toBe(true)
  expect(fits({ $today: 0 }, '2031-03-02', scope)).toBe(false)
})

test('where there is only text, a plain decimal is a number', () => {
  const passing = ['3', '3.00', ' 3 ', '3 items', '$3', '3e0', '0x3', ''].filter((text) =>
    fits({ $min: 0, $one_of: [3] }, text, scope, { isText: true }),
  )
  expect(passing).toEqual(['3', '3.00', ' 3 '])
})

test.each([
  [{ flows: [1, { wires: ['d1'] }] }, { flows: [1, { wires: ['d2'] }] }, 'flows.1.wires.0: expected "d1", got "d2"'],
  [{ a: 1 }, { a: 1, b: 2 }, 'b: expected nothing, got 2'],
  [{ a: { $about: 35, $within: 1 } }, {}, 'a: expected 35 ± 1, got nothing'],
  [{ $each: { $has: { n: { $max: 2 } } } }, [{ n: 1 }, { n: 3 }], '1.n: expected at most 2, got 3'],
  [{ $unordered: [1, 2] }, [2, 2, 1], 'expected 2 items, got 3 items, [2,2,1]'],
  [{ $today: 1 }, 'x', 'expected today + 1 day ("2031-03-02"), got "x"'],
])('a miss of %j names the path and both sides', (expected, actual, text) => {
  expect(missText(missOf(expected, actual, scope), scope)).toBe(text)
})

test('a pattern that runs away is no miss, which $not would turn into a pass', () => {
  const regex = () => {
    throw new Error('too slow')
  }
  expect(() => fits({ $not: { $matches: 'a' } }, 'a', { ...scope, regex })).toThrow(CannotJudge)
})

test.each([
  [{ a: { $mni: 1 } }, '"$mni" is not a matcher'],
  [{ $not: [{ $gt: 1 }] }, '"$gt" is not a matcher'],
  [{ $min: 1, unit: 'kg' }, 'stands beside plain fields'],
  [{ $about: 3 }, 'go together'],
  [{ $min: 'three' }, '"$min" takes a number'],
  [{ $min: 2, $max: 1 }, 'no value can fit'],
  [{ $matches: '(' }, 'is not valid'],
  [{ $one_of: [] }, 'at least one value'],
  [{ $contains: '' }, 'something to look for'],
])('%j is refused', (value, message) => {
  expect(matcherFlaws({ keys: [], value })).toMatchObject([{ message: expect.stringContaining(message) }])
})

test('a matcher without its $ is a near miss, and ordinary data is not', () => {
  const flagged = (value) => nearMisses({ keys: ['args'], value }).map(({ keys }) => keys.join('.'))
  expect(flagged({ n: { min: 1 }, m: { $not: { contains: 'x' } } })).toEqual(['args.n', 'args.m.$not'])
  expect(flagged({ a: { text: 'hi' }, b: { min: 1, unit: 'kg' }, c: { $literal: { min: 1 } }, d: {} })).toEqual([])
})

describe('against brute force', () => {
  const small = fc.integer({ min: 0, max: 3 })
  const key = fc.constantFrom('a', 'b', 'c')
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.integer({ min: 0, max: 1 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
  }))

  const orders = (items) =>
    items.length === 0
      ? [[]]
      : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]))

  test('$unordered holds just when some order fits item by item', async () => {
    const item = fc.oneof(small, fc.record({ $min: small }), fc.record({ $max: small }), fc.record({ $not: small }))
    const outcomes = new Set()
    await fc.assert(
      fc.property(fc.array(fc.tuple(item, small), { maxLength: 5 }), (pairs) => {
        const [wanted, actual] = [pairs.map(([one]) => one), pairs.map(([, one]) => one)]
        const holds = orders(actual).some((order) => wanted.every((one, at) => fits(one, order[at], scope)))
        outcomes.add(holds)
        expect(fits({ $unordered: wanted }, actual, scope)).toBe(holds)
      }),
      SEEDED,
    )
    expect(outcomes.size).toBe(2)
  })

  /** Every value that is left when fields are taken out of objects, at any depth. */
  function prunings(one) {
    if (typeof one !== 'object') return [JSON.stringify(one)]
    const [open, close] = Array.isArray(one) ? '[]' : '{}'
    const parts = Object.keys(one)
      .sort()
      .map((name) =>
        Array.isArray(one) ? prunings(one[name]) : ['', ...prunings(one[name]).map((text) => `"${name}":${text}`)],
      )
    const all = parts.reduce((heads, options) => heads.flatMap((head) => options.map((text) => [...head, text])), [[]])
    return all.map((texts) => open + texts.filter(Boolean).join(',') + close)
  }

  test('$has holds just when taking fields out gives the expected object', async () => {
    const object = fc.dictionary(key, value, { maxKeys: 2, noNullPrototype: true })
    await fc.assert(
      fc.property(object, object, fc.nat(), (actual, other, pick) => {
        const pruned = prunings(actual)
        expect(fits({ $has: JSON.parse(pruned[pick % pruned.length]) }, actual, scope)).toBe(true)
        expect(fits({ $has: other }, actual, scope)).toBe(
          pruned.includes(prunings(other).reduce((a, b) => (b.length > a.length ? b : a))),
        )
      }),
      SEEDED,
    )
  })
})
