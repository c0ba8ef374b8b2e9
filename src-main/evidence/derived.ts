import { type Comparison, compare } from '../../src-shared/results/compare.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { htmlReport } from '../reports/html/report.ts'
import { summaryJson } from '../reports/outputs.ts'
import { type Results, storedResults } from '../reports/results.ts'
import type { Store } from '../store/sqlite.ts'
import { FILES, type Manifest } from './format.ts'
import { OPENSSL_COMMANDS } from './statement.ts'

/** All of a bundle that follows from its attempts. `export` writes it, and `verify` works it out again. */
export interface Derived {
  results: Results[]
  comparison: Comparison | null
  /** JSON texts, by their files' names. */
  summaries: Map<string, string>
  report(): Promise<string>
}

export async function derive(
  store: Store,
  runs: readonly Run[],
  { report_key, screenshots }: Pick<Manifest, 'report_key' | 'screenshots'>,
): Promise<Derived> {
  const results = await Promise.all(runs.map((run) => storedResults(store, run)))
  const candidate = results.at(-1) as Results
  const baseline = results.at(-2)
  const alpha = candidate.run?.settings.gate?.baseline?.alpha ?? undefined
  const compared = baseline && { baseline, candidate, comparison: compare(baseline, candidate, alpha), gate: null }
  const summaries = new Map<string, string>([[FILES.summary, summaryJson(candidate)]])
  if (compared) {
    summaries.set(FILES.baselineSummary, summaryJson(compared.baseline))
    summaries.set(FILES.comparison, `${JSON.stringify(compared.comparison, null, 2)}\n`)
  }
  const signer = { fingerprint: report_key, openssl: OPENSSL_COMMANDS }
  return {
    results,
    comparison: compared?.comparison ?? null,
    summaries,
    report: () => htmlReport(compared ?? candidate, { signer, screenshots }),
  }
}
