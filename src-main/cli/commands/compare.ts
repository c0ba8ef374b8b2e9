import { compare } from '../../../src-shared/results/compare.ts'
import { findingOf, judgeComparison } from '../../../src-shared/results/regression-gate.ts'
import type { Compared } from '../../reports/results.ts'
import { prepareToWrite, writeWhole } from '../../system/write-whole.ts'
import { regressionGateOf, requireOneTarget } from '../baseline.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingResults } from '../lookup.ts'
import type { RegressionOptions } from '../options.ts'
import { paint, print } from '../terminal.ts'
import { printChangedCells, printMeasures } from '../views/comparison.ts'
import { oneLine } from '../views/layout.ts'
import { GATE_EXIT, printGate } from '../views/outcome.ts'

interface CompareOptions extends RegressionOptions, StoreOption {
  failOnRegression?: boolean
  summary?: string
}

async function conclude({ comparison, gate }: Compared, { summary }: CompareOptions): Promise<ExitCode> {
  printChangedCells(comparison)
  printMeasures(comparison)
  if (summary !== undefined) {
    await writeWhole(summary, `${JSON.stringify({ ...comparison, gate }, null, 2)}\n`)
    print(paint.dim(`Wrote ${oneLine(summary)}`))
  }
  if (gate) printGate(gate)
  else print(oneLine(findingOf(comparison)))
  return gate ? GATE_EXIT[gate.result] : EXIT.ok
}

export function compareRuns(before: string, after: string, options: CompareOptions): Promise<ExitCode> {
  if (options.summary !== undefined) prepareToWrite(options.summary)
  return usingResults(before, options, (baseline) =>
    usingResults(after, options, async (candidate) => {
      await requireOneTarget(before, baseline)
      await requireOneTarget(after, candidate)
      const comparison = compare(baseline, candidate, options.alpha)
      const isGated = options.failOnRegression || options.alpha !== undefined
      const gate = isGated ? judgeComparison(comparison, regressionGateOf(options)) : null
      return conclude({ baseline, candidate, comparison, gate }, options)
    }),
  )
}
