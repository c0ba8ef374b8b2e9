import type { TargetSettings } from '../pack/config.ts'
import type { Auto } from '../policy/auto.ts'
import type { Filter } from './filter.ts'
import type { Gate } from './gate/rules.ts'
import type { Replayed } from './replayed.ts'

/** `interrupted` also covers a run whose process died, or that a set-up failure stopped. It can be resumed. */
export type RunStatus = 'running' | 'finished' | 'interrupted'

export interface RunSettings {
  /** With `auto`, the most attempts that any cell has had. */
  repeat: number
  /** For `--repeat auto` against a baseline. */
  auto?: Auto | undefined
  concurrency: number
  /** Nobody chose `concurrency`, so with workers the run goes as fast as they do. */
  elastic?: true
  /** Seconds. Null leaves it to the target's own setting or the default. */
  timeout: number | null
  seed: number
  max_cost: number | null
  /** Null for an import that was given none. */
  gate: Gate | null
  /** The id of the run whose recorded results answered for the tools. */
  tape?: string | undefined
  /** Absent for a run of whole packs. */
  filter?: Filter | undefined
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
  unsure: number
  skipped: number
}

/** Where a run came from, if its attempts were not made for it. A regrade inherits the rest. */
export interface Origin {
  /** It came in a bundle that the key with this fingerprint signed. */
  signer?: string
  /** Its name in that bundle, which another run of the store had already. */
  taken_name?: string
  /** It was imported from a log of this other tool. */
  log?: string
  /** The id of the run that made the evidence it grades, however many regrades lie between. */
  regrade_of?: string
}

export interface Run extends Counts {
  run_id: string
  name: string | null
  status: RunStatus
  created_at: string
  finished_at: string | null
  /** How many attempts the finished run has. With `auto`, the most that it may have, until it stops. */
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
  /** Only for a replay, whose attempts are not the agent's: the run that it did again, and how each attempt compares. */
  replay?: { of: string; outcomes: Replayed[] } | undefined
}
