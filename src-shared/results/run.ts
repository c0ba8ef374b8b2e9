import type { TargetSettings } from '../pack/config.ts'
import type { GateOutcome } from './gate.ts'
import type { RegressionGate } from './regression-gate.ts'

/** `interrupted` also covers a run whose process died, or that a set-up failure stopped. It can be resumed. */
export type RunStatus = 'running' | 'finished' | 'interrupted'

export interface Gate {
  /** The least pass rate, of the attempts that were graded. */
  fail_under: number
  fail_under_supported: number | null
  /** The largest share of attempts that may be skipped. */
  max_skipped: number
  baseline?: BaselineGate
}

/** `run --baseline`: the run must not be worse than another. */
export interface BaselineGate extends RegressionGate {
  run_id: string
  /** Null for a run in the same store. */
  file: string | null
  /** Kept once the run has been compared, since the baseline may not be at hand later. */
  outcome: GateOutcome | null
}

export const DEFAULT_GATE: Gate = { fail_under: 1, fail_under_supported: null, max_skipped: 0.2 }

export interface RunSettings {
  repeat: number
  concurrency: number
  /** Nobody chose `concurrency`, so with workers the run goes as fast as they do. */
  elastic?: true
  /** Seconds. Null leaves it to the target's own setting or the default. */
  timeout: number | null
  seed: number
  max_cost: number | null
  /** Null for an import that was given none. */
  gate: Gate | null
  /** Set for a run that was posted to a server, which carries it on after a restart unless it is `halted`. */
  served?: { halted: string | null }
}

export interface Target extends TargetSettings {
  /** What results call it: its name in `checkride.yaml`, else what was typed. */
  name: string
  /** The folder that its relative paths start from. */
  folder: string
}

export interface PackInfo {
  file: string
  name: string
  version: string | null
}

export interface Counts {
  attempts: number
  passed: number
  failed: number
  skipped: number
}

/** Where a run came from, if its attempts were not made for it. A regrade inherits the rest. */
export interface Origin {
  /** It came in a bundle that the key with this fingerprint signed. */
  signer?: string
  /** It was imported from a log of this other tool. */
  log?: string
  /** The id of the run whose evidence it grades. */
  regrade_of?: string
}

export interface Run extends Counts {
  run_id: string
  name: string | null
  status: RunStatus
  created_at: string
  finished_at: string | null
  /** How many attempts the finished run has. */
  planned: number
  cost_usd: number | null
  target: Target
  packs: PackInfo[]
  settings: RunSettings
  meta: Record<string, string>
  grader_version: number
  environment: { checkride: string; node: string; platform: string; ci: boolean }
  git: { commit: string; branch: string | null; dirty: boolean } | null
  origin?: Origin
}
