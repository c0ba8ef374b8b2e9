import type { Evidence } from '../evidence/evidence.ts'
import type { Attempt } from './attempt.ts'

/** An attempt with what is known of it. A results file holds no evidence. */
export interface OpenedAttempt {
  attempt: Attempt
  evidence: Evidence | null
}
