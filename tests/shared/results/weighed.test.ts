import { expect, test } from 'vitest'
import { Play } from '../../../src-shared/policy/play.ts'
import { summarise } from '../../../src-shared/results/summary.ts'
import { alike, gateOn, sideOf } from './support.ts'

const CELLS = 40
const LAST = `t${CELLS - 1}`

/**
 * A run of `--repeat auto` whose last task had the marks `before` in the baseline, and has `seen` now, with the last
 * of them over and over. `decided` is what a review or a regrade has made of those marks since.
 */
function autoRun(before, seen, decided = {}, failing = 0) {
  const count = (mark) => before.split(mark).length - 1
  const cells = Array(CELLS).fill({ passed: 5, graded: 5, unsure: 0 })
  cells.fill({ passed: 0, graded: 5, unsure: 0 }, 0, failing)
  cells[CELLS - 1] = { passed: count('P'), graded: before.length, unsure: count('U') }
  const rules = { alpha: 0.05, max_attempts: 5 * CELLS, cells }
  const rows = []
  const { outcomes, round } = Play.through(rules, ({ cell, repeat, position }) => {
    const mark = cell === CELLS - 1 ? (seen[repeat] ?? seen.at(-1)) : cell < failing ? 'F' : 'P'
    const [row] = sideOf({ [`t${cell}`]: (cell === CELLS - 1 && decided[mark]) || mark }).rows
    rows.push({ ...row, repeat, attempt_id: `auto-${position}` })
    return mark.toLowerCase()
  })
  const auto = { ...rules, version: 1, outcomes, stopped: round.stopped, leaning: 0 }
  return { ...sideOf({}), rows, auto, planned: rows.length, summary: summarise('auto', rows, auto) }
}

test.each([
  ['fails, and is then skipped until it is given up', 'PPPPP', 'PPPPP', 'FS', {}, 'inconclusive'],
  ['passes after as many skips as are allowed', 'PPPPP', 'PPPPP', 'SSP', {}, 'met'],
  ['passed once, and was failed afterwards', 'PPPPP', 'PPPPP', 'P', { P: 'F' }, 'inconclusive'],
  ['is as unsure as before', 'UUUUU', 'UUUUU', 'U', {}, 'met'],
  ['was unsure, and was passed on both sides', 'UUUUU', 'PPPPP', 'U', { U: 'P' }, 'met'],
  ['was unsure, and was failed on both sides', 'UUUUU', 'FFFFF', 'U', { U: 'F' }, 'met'],
  ['was unsure, and was passed in the baseline alone', 'UUUUU', 'PPPPP', 'U', {}, 'inconclusive'],
  ['was unsure, and was failed in the candidate alone', 'UUUUU', 'UUUUU', 'U', { U: 'F' }, 'inconclusive'],
  ['was unsure, and was passed before and failed now', 'UUUUU', 'PPPPP', 'U', { U: 'F' }, 'inconclusive'],
])('auto, with a task that %s', (_, heldTo, baseline, seen, decided, result) => {
  const gate = gateOn({ ...alike(CELLS, 'PPPPP'), [LAST]: baseline }, autoRun(heldTo, seen, decided), { alpha: 0.05 })
  expect(gate.result, gate.reason).toBe(result)
})

test.each([
  ['P', 'inconclusive'],
  ['PPP', 'missed'],
])('a task that dies after a record of %s is %s', (before, result) => {
  const baseline = { ...alike(CELLS, 'PPPPP'), ...alike(4, 'FFFFF'), [LAST]: before }
  const gate = gateOn(baseline, autoRun(before, 'F', {}, 4), { alpha: 0.05 })
  expect([gate.result, gate.reason]).toEqual([result, expect.stringContaining(LAST)])
})

test('a rate is of first tries, but a gate that allows no failure sees every attempt', () => {
  const run = autoRun('PPPFF', 'P')
  run.rows.push({ ...sideOf({ t0: 'PF' }).rows[1], attempt_id: 'auto-99' })
  expect([0.999, 1].map((fail_under) => gateOn(null, run, { fail_under }).result)).toEqual(['met', 'missed'])
})
