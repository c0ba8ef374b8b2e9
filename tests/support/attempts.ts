/** A line of a results file. It passes, unless `fields` give it a verdict of failure. */
export function attemptLine(task_id, fields = {}) {
  const { verdict = 'correct', variant = 'clean', repeat = 0, run_id = 'run' } = fields
  const skipped = verdict === 'oracle_failed'
  return {
    run_id,
    attempt_id: `${run_id}-${task_id}-${variant}-${repeat}`,
    task_id,
    task_hash: 'hash',
    variant,
    repeat,
    target: 'agent',
    status: verdict === 'correct' ? 'passed' : skipped ? 'skipped' : 'failed',
    passed: skipped ? null : verdict === 'correct',
    verdict,
    checkpoints: [],
    first_failed_checkpoint: null,
    answer: null,
    claim: null,
    error: null,
    tool_calls: null,
    ...fields,
  }
}

export function resultsFile(attempts) {
  return attempts.map((attempt) => `${JSON.stringify(attempt)}\n`).join('')
}

export function toolCall(tool_name, parameters = {}, fields = {}) {
  return { tool_name, parameters, response: null, status: 'success', duration_ms: null, ...fields }
}
