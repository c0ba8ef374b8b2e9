import type { Run } from './run.ts'
import type { Summary } from './summary.ts'

/** One run, counting only the pack's own tasks, and with `--repeat auto` only their first tries. */
export interface TrendPoint
  extends Pick<Run, 'run_id' | 'name' | 'created_at' | 'status'>,
    Pick<Summary, 'passed' | 'graded' | 'unsure' | 'skipped' | 'pass_rate' | 'interval' | 'cost_usd'> {
  target: string
  commit: string | null
}

export interface OracleHistory {
  task_id: string
  /** One entry for each change, oldest first. */
  values: { value: string; since: string }[]
}

export interface Trend {
  pack: string
  /** Oldest first. */
  runs: TrendPoint[]
  oracles: OracleHistory[]
}
