import type { Task, Variant } from '../../src-shared/pack/task.ts'

/** One attempt to be made. Plain data, so that any process can execute it. */
export interface Job {
  attempt_id: string
  /** As written; `variables` has the values of its `${NAME}` references. */
  task: Task
  variables: Record<string, string>
  variant: Variant
  repeat: number
  seed: number
  timeoutMs: number
}
