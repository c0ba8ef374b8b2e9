import * as z from 'zod'
import { type AuthoringOutputs, authoringInputs } from './api/authoring.ts'
import { type EvidenceOutputs, evidenceInputs } from './api/evidence.ts'
import { MOST_SIGHTS, type Sight } from './api/live.ts'
import { type ReviewOutputs, reviewInputs } from './api/review.ts'
import { type ViewingOutputs, viewingInputs } from './api/viewing.ts'
import type { Problem } from './problem.ts'
import type { AttemptRow } from './results/attempt.ts'
import type { AttemptStart, RunEvent } from './results/events.ts'
import type { GateOutcome } from './results/gate/rules.ts'
import type { AttemptDetail } from './results/opened.ts'
import type { Run } from './results/run.ts'
import type { Summary } from './results/summary.ts'

const id = z.string().min(1).max(200)
const blob = z.strictObject({ sha256: z.string().regex(/^[\da-f]{64}$/) })
const nothing = z.strictObject({})

/** The limits of a gate that has a baseline. */
export const regressionLimits = {
  alpha: z.number().gt(0).lt(1).optional(),
  max_unpaired: z.number().min(0).max(1).optional(),
  max_cost_increase: z.number().nonnegative().optional(),
}

export const runRequestSchema = z.strictObject({
  packs: z.array(z.string().min(1)).min(1),
  target: z.string().min(1),
  name: z.string().min(1).max(200).optional(),
  only: z.array(z.string()).optional(),
  labels: z.array(z.string()).optional(),
  variants: z.array(z.string()).optional(),
  ci: z.boolean().optional(),
  headed: z.boolean().optional(),
  repeat: z.union([z.number().int().min(1).max(100_000), z.literal('auto')]).optional(),
  max_attempts: z.number().int().min(1).max(10_000_000).optional(),
  concurrency: z.number().int().min(1).max(1024).optional(),
  timeout: z.number().positive().max(86_400).optional(),
  seed: z.number().int().optional(),
  max_cost: z.number().nonnegative().optional(),
  meta: z.record(z.string(), z.string()).optional(),
  fail_under: z.number().min(0).max(1).optional(),
  fail_under_supported: z.number().min(0).max(1).optional(),
  max_skipped: z.number().min(0).max(1).optional(),
  tape: z.string().min(1).optional(),
  traces: z.union([z.boolean(), z.number().int().min(1).max(65_535)]).optional(),
  baseline: z.string().min(1).optional(),
  ...regressionLimits,
  keys: z.array(z.string()).optional(),
})

/** What to run. The command line's flags and the studio's form both come down to this. */
export type RunRequest = z.output<typeof runRequestSchema>

/** Every call from the studio to the engine, with the schema that its input must pass. */
export const inputs = {
  ...authoringInputs,
  ...viewingInputs,
  ...evidenceInputs,
  ...reviewInputs,
  'workspace.get': nothing,
  'workspace.trust': nothing,
  'runs.list': nothing,
  'runs.get': z.strictObject({ run_id: id }),
  'runs.start': runRequestSchema,
  'runs.stop': z.strictObject({ run_id: id }),
  'runs.resume': z.strictObject({ run_id: id }),
  'attempts.list': z.strictObject({
    run_id: id,
    offset: z.number().int().nonnegative(),
    limit: z.number().int().min(1).max(10_000),
  }),
  'attempts.get': z.strictObject({ attempt_id: id }),
  'attempts.image': blob,
  'attempts.document': blob,
  'runs.live': z.strictObject({ run_id: id, known: z.array(z.number()).max(MOST_SIGHTS) }),
  'demo.start': nothing,
}

export interface PackListing {
  /** Relative to the folder. */
  file: string
  name: string
  tasks: number
  quarantined: { task_id: string; reason: string }[]
  /** Why it does not load. A broken pack is still listed. */
  problems: Problem[]
}

export interface Workspace {
  folder: string
  /** The user has allowed this folder's packs and targets to run commands and read the environment. */
  trusted: boolean
  /** A dashboard for others to look at: only `READING_CALLS` are answered. */
  read_only: boolean
  packs: PackListing[]
  /** The demo's copies, which are shown only to someone who came from one of its runs. */
  demo_packs: PackListing[]
  targets: { name: string; use: string }[]
  /** What is wrong with `checkride.yaml`. */
  problems: Problem[]
}

export interface RunDetail {
  run: Run
  summary: Omit<Summary, 'flaky'>
  gate: GateOutcome
  /** The attempts under way, when it is this engine that runs them. Null for a run that is not its own. */
  running: AttemptStart[] | null
  /** What stopped the run early, if it was this engine's and anything but the user did. */
  stop_reasons: Problem[]
}

export interface Outputs extends AuthoringOutputs, ViewingOutputs, EvidenceOutputs, ReviewOutputs {
  'workspace.get': Workspace
  'workspace.trust': Workspace
  /** Newest first. */
  'runs.list': Run[]
  'runs.get': RunDetail
  /** Answers once the run is under way; events tell the rest. Refused until the folder is trusted. */
  'runs.start': Run
  'runs.stop': Run
  'runs.resume': Run
  /** In the order of the plan. */
  'attempts.list': AttemptRow[]
  'attempts.get': AttemptDetail
  /** A screenshot, as a JPEG in base64. */
  'attempts.image': string
  /** A snapshot of a page. */
  'attempts.document': string
  /** A sight that is `known` comes as its version alone. Pictures are taken for as long as someone keeps asking. */
  'runs.live': (Sight | number)[]
  /** Answers with the first of the demo's runs, once it is under way. */
  'demo.start': Run
}

export type Method = keyof typeof inputs
export type Input<M extends Method> = z.output<(typeof inputs)[M]>
export type Handlers = { [M in Method]: (input: Input<M>) => Promise<Outputs[M]> }

/** The calls that change nothing, run nothing and touch no key. */
export const READING_CALLS: readonly Method[] = [
  'workspace.get',
  'runs.list',
  'runs.get',
  'runs.live',
  'keys.signer',
  'attempts.list',
  'attempts.get',
  'attempts.image',
  'attempts.document',
  'runs.rates',
  'runs.trend',
  'runs.history',
  'runs.pins',
  'runs.with-tasks',
  'runs.causes',
  'tasks.history',
  'runs.compare',
  'attempts.telltale',
  'attempts.diff',
  'attempts.search',
  'attempts.last-pass',
  'attempts.replays',
]

/** Errors cross a process boundary as plain data. */
export type Outcome<T> = { ok: true; value: T } | { ok: false; problems: Problem[] }

/** `store.changed`: another process, such as the command line, wrote to the store. */
export type ApiEvent = RunEvent | { type: 'store.changed' }
