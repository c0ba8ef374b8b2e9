import { expect, test } from 'vitest'
import { flakyCells } from '../../../src-shared/results/history.ts'
import { rateOfRun, taskRecords, withQuarantine, worstFirst } from '../../../src-shared/results/standings.ts'

/**
 * Each cell has a word for each run, and each word a letter for each attempt: Pass, Fail, Unsure or Skip. "-" is a run
 * without the cell, and "~" marks another version of the task.
 */
function historyOf(cells, runFields = () => ({})) {
  const words = Object.entries(cells).map(([name, marks]) =>
    [...name.split('/'), 'clean'].slice(0, 2).concat([marks.split(' ')]),
  )
  const runs = words[0][2].map((_, run) => ({ run_id: `r${run}`, packs: ['shop'], partial: false, ...runFields(run) }))
  const records = runs.flatMap(({ run_id }, run) =>
    words.flatMap(([task_id, variant, marks]) => {
      const count = (letters) => [...marks[run]].filter((mark) => letters.includes(mark)).length
      const score = { passed: count('P'), failed: count('F'), graded: count('PFU') }
      return marks[run] === '-'
        ? []
        : { run_id, task_id, variant, task_hash: String(count('~')), quarantine: null, ...score }
    }),
  )
  return { records, tasks: taskRecords(runs, records) }
}

test.each([
  ['P P P', 'steady', false],
  ['F P P', 'steady', false],
  ['P F F', 'broken', false],
  ['P P F', 'broken', false],
  ['F F F', 'broken', false],
  ['P F S', 'broken', false],
  ['P F P', 'flaky', true],
  ['PP PF PP', 'flaky', true],
  ['P F P F', 'flaky', true],
  ['P F P F F', 'broken', true],
  ['P F ~P', 'steady', false],
  ['P U P', 'steady', false],
  ['P P U', 'unjudged', false],
  ['P P S', 'unjudged', false],
  ['- - P', 'new', false],
  ['- - F', 'new', false],
  ['- P P', 'steady', false],
  ['P', 'steady', false],
  ['F F -', 'removed', false],
])('a task that went %s is %s', (marks, standing, isFlaky) => {
  const { tasks, records } = historyOf({ task: marks })
  expect([tasks[0].standing, flakyCells(records).length > 0]).toEqual([standing, isFlaky])
})

test.each([
  ['some tasks only', { partial: true }],
  ['another pack', { packs: ['other'] }],
])('a run of %s makes no task new or removed', (_, fields) => {
  const { tasks } = historyOf({ task: '- F -' }, (run) => (run === 1 ? {} : fields))
  expect(tasks[0].standing).toBe('broken')
})

test('a variant that broke counts until a full run no longer has it', () => {
  const cells = { task: 'P P P', 'task/slow': 'P F -' }
  expect(historyOf(cells, (run) => ({ partial: run === 2 })).tasks[0].standing).toBe('broken')
  expect(historyOf(cells).tasks[0].standing).toBe('steady')
})

test('the worst come first', () => {
  const { tasks } = historyOf({
    steady: 'P P P',
    gone: 'F F -',
    excused: 'F F F',
    fresh: '- - P',
    flaky: 'P F P',
    'fresh and failing': '- - F',
    'broke late': 'P P F',
    'broke early': 'P F F',
  })
  const marked = tasks.map((task) => withQuarantine(task, task.task_id === 'excused' ? 'Its API is down.' : null))
  expect(
    worstFirst(marked)
      .map(({ task_id }) => task_id)
      .join(),
  ).toBe('broke early,broke late,fresh and failing,flaky,fresh,excused,steady,gone')
})

test("a run's bar weighs its tasks alike, however often each was tried", () => {
  const { tasks } = historyOf({ often: 'FFFFFFFFF PU S', once: 'P - S', skipped: 'S P -' })
  expect([0, 1, 2].map((run) => rateOfRun(tasks, run))).toEqual([0.5, 0.75, 0])
})
