import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { UserError } from '../../src-shared/problem.ts'
import { compare } from '../../src-shared/results/compare.ts'
import { judgeGate } from '../../src-shared/results/gate.ts'
import { DEFAULT_MAX_UNPAIRED, judgeComparison, type RegressionGate } from '../../src-shared/results/regression-gate.ts'
import type { BaselineGate, Run } from '../../src-shared/results/run.ts'
import type { Plan } from '../engine/plan.ts'
import { type Compared, type Results, requireOneTarget } from '../reports/results.ts'
import { saveDetails } from '../store/runs.ts'
import type { Store } from '../store/sqlite.ts'
import { type StoreOption, usingResults } from './lookup.ts'
import type { RegressionOptions } from './options.ts'

export function regressionGateOf({ alpha, maxUnpaired }: RegressionOptions): RegressionGate {
  return { alpha: alpha ?? null, max_unpaired: maxUnpaired ?? DEFAULT_MAX_UNPAIRED }
}

/** Finds the baseline before the run begins, when "latest" still means the run before it. */
export async function findBaseline(
  options: RegressionOptions & StoreOption & { baseline?: string },
): Promise<BaselineGate | null> {
  const { baseline: reference } = options
  if (reference === undefined) {
    if ((options.alpha ?? options.maxUnpaired) === undefined) return null
    throw new UserError({ message: '--alpha and --max-unpaired need a run to compare with', fix: 'add --baseline RUN' })
  }
  return usingResults(reference, options, async (results) => {
    const { run, summary } = results
    await requireOneTarget(reference, results)
    if (summary.graded === 0 || (run && run.status !== 'finished')) {
      const lack = run && run.status !== 'finished' ? 'has not finished' : 'has no graded attempt'
      throw new UserError({ message: `the baseline ${summary.run_id} ${lack}`, fix: 'resume it, or choose another' })
    }
    const file = existsSync(reference.replace(/#\w+$/, '')) && run?.name !== reference ? resolve(reference) : null
    return { ...regressionGateOf(options), run_id: summary.run_id, file, outcome: null }
  })
}

export function withBaseline(plan: Plan, baseline: BaselineGate | null): Plan {
  const { settings } = plan
  return baseline && settings.gate ? { ...plan, settings: { ...settings, gate: { ...settings.gate, baseline } } } : plan
}

/** Compares a finished run with its baseline, if it has one that it was not yet compared with, and keeps the outcome. */
export async function usingComparison<T>(
  store: Store,
  results: Results & { run: Run },
  options: StoreOption,
  work: (results: Results & { run: Run }, compared?: Compared) => Promise<T>,
): Promise<T> {
  const { run } = results
  const { gate } = run.settings
  const wanted = gate?.baseline
  if (!gate || !wanted || wanted.outcome) return work(results)

  return usingResults(wanted.file ?? wanted.run_id, options, async (baseline) => {
    if (baseline.summary.run_id !== wanted.run_id) {
      throw new UserError({
        message: `${wanted.file} no longer holds the baseline, run ${wanted.run_id}`,
        fix: `put it back and resume run ${run.run_id}, or use "checkride compare"`,
      })
    }
    const comparison = compare(baseline, results, wanted.alpha ?? undefined)
    const outcome = judgeComparison(comparison, wanted, gate.max_skipped)
    const settings = { ...run.settings, gate: { ...gate, baseline: { ...wanted, outcome } } }
    await saveDetails(store, run.run_id, { settings })
    const candidate = { ...results, run: { ...run, settings } }
    return work(candidate, { baseline, candidate, comparison, gate: judgeGate(results.summary, candidate.run) })
  })
}
