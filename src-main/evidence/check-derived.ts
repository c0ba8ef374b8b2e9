import * as z from 'zod'
import { describeDifference, firstDifference } from '../../src-shared/difference.ts'
import { judgeComparison } from '../../src-shared/results/regression-gate.ts'
import type { Run } from '../../src-shared/results/run.ts'
import type { Derived } from './derived.ts'
import { FILES, type Manifest } from './format.ts'
import { parseEntry } from './parse.ts'
import { Refusal } from './refusal.ts'
import { findingsIn } from './report-findings.ts'
import { otherRelease } from './same-grade.ts'
import type { SignedZip } from './signed-zip.ts'

const summarySchema = z.looseObject({ format: z.number() })

/** `runs` have the totals that their attempts add up to. */
export function checkTotals(manifest: Manifest, runs: readonly Run[]): void {
  const totals = ({ attempts, passed, failed, skipped, cost_usd }: Run) => ({
    attempts,
    passed,
    failed,
    skipped,
    cost_usd,
  })
  const difference = firstDifference({ runs: manifest.runs.map(({ run }) => totals(run)) }, { runs: runs.map(totals) })
  if (difference) throw new Refusal(FILES.manifest, describeDifference(difference, 'counting the attempts'))
}

export async function checkSummaries(zip: SignedZip, { summaries }: Derived, exact: boolean): Promise<void> {
  for (const [name, text] of summaries) {
    const recorded = parseEntry(await zip.read(name), summarySchema, name)
    const difference = firstDifference(recorded, JSON.parse(text), exact ? undefined : otherRelease)
    if (difference) throw new Refusal(name, describeDifference(difference, 'working it out from the attempts'))
  }
}

/** Checks the outcome of `run --baseline` where the baseline is at hand. Gives a note for each that is not. */
export function checkBaselineGates(runs: readonly Run[], { comparison }: Derived): string[] {
  return runs.flatMap(({ run_id, settings }) => {
    const gate = settings.gate?.baseline
    if (!gate?.outcome) return []
    if (comparison?.candidate.run_id !== run_id || comparison.baseline.run_id !== gate.run_id) {
      return `The gate of run ${run_id} was not checked: its baseline, run ${gate.run_id}, is not in the bundle.`
    }
    const { result } = judgeComparison(comparison, gate, settings.gate?.max_skipped)
    if (result === gate.outcome.result) return []
    const message = `"gate.baseline.outcome" is ${gate.outcome.result}, but comparing the runs gives ${result}`
    throw new Refusal(FILES.manifest, message)
  })
}

/** How much of a bundle's report its evidence gives again: every byte, its verdict and marks, or not even those. */
export type ReportMatch = 'whole' | 'findings' | 'none'

/** The report must match whole, where `exact`. */
export async function checkReport(zip: SignedZip, derived: Derived, exact: boolean): Promise<ReportMatch> {
  const [recorded, fresh] = [await zip.read(FILES.report), await derived.report()]
  if (recorded.equals(Buffer.from(fresh))) return 'whole'
  if (exact) throw new Refusal(FILES.report, 'this is not the report that the attempts and their evidence give')
  return findingsIn(recorded.toString()) === findingsIn(fresh) ? 'findings' : 'none'
}
