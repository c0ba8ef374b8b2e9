import type { RunRequest } from '../../src-shared/api.ts'
import { DEFAULT_GATE, type Gate } from '../../src-shared/results/run.ts'
import type { Selection } from '../engine/select.ts'

export interface SelectionOptions {
  only?: string[]
  label?: string[]
  variant?: string[]
  ci?: boolean
  concurrency?: number
  timeout?: number
}

export interface GateOptions {
  failUnder?: number
  failUnderSupported?: number
  maxSkipped?: number
}

export interface RegressionOptions {
  alpha?: number
  maxUnpaired?: number
}

export interface RunOptions extends SelectionOptions, GateOptions, RegressionOptions {
  baseline?: string
  repeat?: number
  seed?: number
  name?: string
  meta?: Record<string, string>
  maxCost?: number
  dryRun?: boolean
  headed?: boolean
}

export function selectionOf({ only, label, variant, ci }: SelectionOptions): Selection {
  return { only, labels: label, variants: variant, ci }
}

export function requestOf(packs: string[], target: string, options: RunOptions): RunRequest {
  const { concurrency, timeout, repeat, seed, name, meta } = options
  return {
    packs,
    target,
    ...selectionOf(options),
    concurrency,
    timeout,
    repeat,
    seed,
    name,
    meta,
    headed: options.headed,
    max_cost: options.maxCost,
    fail_under: options.failUnder ?? (options.baseline === undefined ? undefined : 0),
    fail_under_supported: options.failUnderSupported,
    max_skipped: options.maxSkipped,
  }
}

/** For commands that have a gate only when one of its flags is given. */
export function askedGate({ failUnder, failUnderSupported, maxSkipped }: GateOptions): Gate | null {
  if ((failUnder ?? failUnderSupported ?? maxSkipped) === undefined) return null
  return {
    fail_under: failUnder ?? 0,
    fail_under_supported: failUnderSupported ?? null,
    max_skipped: maxSkipped ?? DEFAULT_GATE.max_skipped,
  }
}
