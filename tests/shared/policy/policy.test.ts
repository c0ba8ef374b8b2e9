import { expect, test } from 'vitest'
import { simulate } from '../../../scripts/auto-simulation.ts'
import { budgetNeeded } from '../../../src-shared/policy/forecast.ts'
import { Play } from '../../../src-shared/policy/play.ts'
import { seeded } from '../../../src-shared/random.ts'

const record = (passed, graded = 5, unsure = 0) => ({ passed, graded, unsure })
const steady = (count) => Array(count).fill(record(5))
const rulesOf = (cells, max_attempts = 5 * cells.length) => ({ alpha: 0.05, max_attempts, cells })
const play = (cells, letters, budget) => Play.through(rulesOf(cells, budget), ({ cell }) => letters[cell] ?? 'p')
const triesAt = ({ seen }, cell) => seen[cell].graded + seen[cell].skipped

test.each(['steady', 'flaky', 'coin toss', 'mixed'])('an unchanged agent seldom misses the gate: %s', (pack) => {
  for (const repeats of [1, 5])
    expect(simulate({ pack, tasks: 10, change: 'unchanged', repeats }, 150).missed).toBeLessThanOrEqual(0.05)
})

test.each([0, 5])('a typical pack is decided with a fraction of the attempts, after %i runs in a row', (between) => {
  const outcomeOf = (change) => simulate({ pack: 'typical', tasks: 20, change, between }, 60)
  const [same, dead, three] = ['unchanged', 'one task dead', 'three tasks at 30%'].map(outcomeOf)
  expect(same.missed).toBeLessThanOrEqual(0.05)
  expect(same.spent).toBeLessThan(0.45)
  expect(dead.missed).toBeGreaterThan(0.9)
  expect(dead.spent).toBeLessThan(0.35)
  expect(three.missed).toBeGreaterThan(0.75)
})

test('attempts go to the cell that failed, and to no other', () => {
  const played = play(steady(20), { 7: 'f' })
  expect(played.round.stopped).toBe('regressed')
  expect(played.seen.filter((_, cell) => triesAt(played, cell) > 2)).toEqual([played.seen[7]])
})

test('a new cell that fails, and a critical one that passes, are tried five times', () => {
  const played = play([...steady(10), 'new', 'new', 'quarantined'], { 10: 'f', 12: 'f' })
  expect([10, 11, 12].map((cell) => triesAt(played, cell))).toEqual([5, 3, 1])
  expect(played.round.stopped).toBe('regressed')
  expect(triesAt(play([...steady(10), 'critical'], {}), 10)).toBe(5)
  expect(play([...steady(10), 'critical'], { 10: 'f' })).toMatchObject({
    outcomes: 'ppppppppppf',
    round: { stopped: 'regressed' },
  })
})

test('a new cell leaves a record against which the next run shows that it died', () => {
  const others = [...steady(14), ...Array(4).fill(record(3)), record(0), record(0)]
  const { seen } = Play.through(rulesOf(['new', ...others]), ({ cell }) => (cell < 19 ? 'p' : 'f'))
  expect(play([seen[0], ...others], { 0: 'f', 19: 'f', 20: 'f' }).round.stopped).toBe('regressed')
})

test('a budget must give each critical cell its five attempts', () => {
  expect([2, 5, 6].map((budget) => budgetNeeded(rulesOf(['critical', 'new'], budget)))).toEqual([6, 6, null])
})

test('a skipped attempt is no evidence, and an agent as unsure as before is unchanged', () => {
  const skipping = play(steady(20), { 3: 's' })
  expect([skipping.round.stopped === 'regressed', triesAt(skipping, 3) <= 6]).toEqual([false, true])
  expect(play([...steady(19), record(0, 5, 5)], { 19: 'u' }).round.stopped).toBe('cleared')
  expect(play(steady(20), { 19: 'u' }).round.stopped).toBe('regressed')
})

test('no run goes over its budget, and its outcomes alone give the same run again', () => {
  const random = seeded(3)
  for (let trial = 0; trial < 40; trial++) {
    const cells = Array.from({ length: 1 + Math.floor(random() * 15) }, () =>
      random() < 0.1 ? 'new' : record(Math.floor(random() * 6)),
    )
    const rules = rulesOf(cells, Math.ceil(cells.length * (1 + 4 * random())))
    const asked = []
    const first = Play.through(rules, (attempt) => asked.push(attempt) && 'pppppffus'[Math.floor(random() * 9)])
    expect(first.outcomes.length).toBeLessThanOrEqual(rules.max_attempts)
    const again = new Play(rules)
    expect(again.replay(first.outcomes)).toEqual(asked)
    expect(again.round.stopped).toBe(first.round.stopped)
  }
})
