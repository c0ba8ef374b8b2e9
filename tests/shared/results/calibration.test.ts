import { expect, test } from 'vitest'
import { calibration } from '../../../src-shared/results/calibration.ts'

/** `pass`, `skip`, or the id of the first failed checkpoint. */
const rows = (variant, outcomes) =>
  outcomes.split(' ').map((outcome) => {
    const status = { pass: 'passed', skip: 'skipped' }[outcome] ?? 'failed'
    return {
      task_id: 'a',
      variant,
      status,
      first_failed_checkpoint: status === 'failed' ? outcome : null,
      headline: '',
    }
  })

test.each([
  ['clean', 'pass pass', 'pass pass', null],
  ['popup-overlay', 'pass pass', 'email email', null],
  ['late-popup', 'pass', 'pass', null],
  ['late-popup', 'pass', 'sent', null],
  ['layout-shift', 'pass pass', 'pass email', 'failed with no pop-up'],
  ['popup-overlay', 'pass pass', 'email pass', 'passed behind the pop-up'],
  ['popup-overlay', 'pass pass', 'email sent', '2 different checkpoints'],
  ['popup-overlay', 'pass sent', 'email email', 'The reference failed'],
  ['popup-overlay', 'pass pass', 'email skip', 'skipped'],
])('%s: %s against %s', (variant, reference, blind, surprise) => {
  const [cell] = calibration(rows(variant, reference), rows(variant, blind))
  expect(cell.surprise).toEqual(surprise && expect.stringContaining(surprise))
})

test('a cell has its rates, and where most of its failures were', () => {
  const [cell] = calibration(rows('clean', 'pass skip'), rows('clean', 'sent email email email pass'))
  expect(cell).toMatchObject({ baseline_rate: 1, candidate_rate: 0.2, failed_checkpoint: 'email', agreement: 0.75 })
})
