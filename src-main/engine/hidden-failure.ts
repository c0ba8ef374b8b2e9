import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import { grade } from '../../src-shared/grading/grade.ts'
import type { Task } from '../../src-shared/pack/task.ts'
import { holdsToken, type Secrets } from '../secrets/secrets.ts'
import { testRegex } from '../system/regex.ts'

/**
 * Replacing a leaked key also removes the "sk-" that a task forbids, which would turn the leak into a pass.
 * Gives the check on the prose that fails once the secrets are put back, if there is one.
 */
export function failureHiddenBySecrets(task: Task, evidence: Evidence, secrets: Secrets): string | null {
  if (!holdsToken(evidence.turns.map(({ reply }) => [reply?.answer, reply?.value]))) return null
  const { verdict, first_failed_checkpoint } = grade(task, secrets.restore(evidence), testRegex)
  return verdict === 'text_mismatch' ? first_failed_checkpoint : null
}
