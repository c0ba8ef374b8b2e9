import { summarise } from '../../../src-shared/results/summary.ts'

const MARKS = {
  P: { status: 'passed', verdict: 'correct', first_failed_checkpoint: null },
  F: { status: 'failed', verdict: 'wrong_value', first_failed_checkpoint: 'value' },
  A: { status: 'failed', verdict: 'no_answer', first_failed_checkpoint: 'answer' },
  S: { status: 'skipped', verdict: 'oracle_failed', first_failed_checkpoint: null },
}

/** A run from one mark for each attempt at each task, as in `{ price: 'PPF' }`. */
export function sideOf(marksByTask, fields = () => ({})) {
  const rows = Object.entries(marksByTask).flatMap(([task_id, marks]) =>
    [...marks].map((mark, repeat) => ({
      task_id,
      task_hash: 'same',
      variant: 'clean',
      repeat,
      citation_supported: null,
      latency_ms: null,
      cost_usd: null,
      ...MARKS[mark],
      ...fields(task_id),
    })),
  )
  return { run: null, target: 'agent', rows, summary: summarise('run', rows) }
}

export function alike(tasks, marks) {
  return Object.fromEntries(Array.from({ length: tasks }, (_, index) => [`t${index}`, marks]))
}
