import type { RunRequest } from '../../src-shared/api.ts'
import type { AttemptRow } from '../../src-shared/results/attempt.ts'

/** One run of the demo. */
export interface DemoStep {
  name: string
  introduction: string
  /** Paths are relative to examples/demo. */
  request: RunRequest
  /** Whether a planted fault breaks this attempt. The demo is only a success if those fail, and no others. */
  isPlanted(attempt: AttemptRow): boolean
}

export interface Stage {
  /** Makes the step's run, with `env` added to the environment. Does nothing once the demo has been stopped. */
  play(step: DemoStep, env?: Record<string, string>): Promise<void>
  say(text: string): void
}

export type DemoPart = (stage: Stage) => Promise<void>
