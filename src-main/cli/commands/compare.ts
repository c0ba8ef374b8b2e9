import { UserError } from '../../../src-shared/problem.ts'
import { compare } from '../../../src-shared/results/compare.ts'
import { findingOf, judgeComparison } from '../../../src-shared/results/regression-gate.ts'
import { cellsOfTask } from '../../reports/changes.ts'
import { checkOutputs, type OutputFiles } from '../../reports/outputs.ts'
import type { Compared } from '../../reports/results.ts'
import { requireOneTarget } from '../../reports/results.ts'
import { regressionGateOf } from '../baseline.ts'
import { writeAndList } from '../conclude.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingResults } from '../lookup.ts'
import type { RegressionOptions } from '../options.ts'
import { print } from '../terminal.ts'
import { printChangedCells, printMeasures } from '../views/comparison.ts'
import { printChanges } from '../views/diff.ts'
import { oneLine } from '../views/layout.ts'
import { GATE_EXIT, printGate } from '../views/outcome.ts'

interface CompareOptions extends RegressionOptions, StoreOption, OutputFiles {
  failOnRegression?: boolean
  maxSkipped?: number
}

async function conclude(compared: Compared, task: string | undefined, options: CompareOptions): Promise<ExitCode> {
  const { comparison, gate } = compared
  const cells = task === undefined ? null : cellsOfTask(compared, task)
  printChangedCells(comparison)
  await printChanges(compared, cells)
  printMeasures(comparison)
  await writeAndList(compared, options)
  if (gate) printGate(gate)
  else print(oneLine(findingOf(comparison)))
  return gate ? GATE_EXIT[gate.result] : EXIT.ok
}

export function compareRuns(
  before: string,
  after: string,
  task: string | undefined,
  options: CompareOptions,
): Promise<ExitCode> {
  const isGated = options.failOnRegression || options.alpha !== undefined
  if (!isGated && (options.maxUnpaired ?? options.maxSkipped) !== undefined) {
    throw new UserError({
      message: '--max-unpaired and --max-skipped are limits of a gate, and none was asked for',
      fix: 'add --fail-on-regression or --alpha',
    })
  }
  checkOutputs(options)
  return usingResults(before, options, (baseline) =>
    usingResults(after, options, async (candidate) => {
      await requireOneTarget(before, baseline)
      await requireOneTarget(after, candidate)
      const comparison = compare(baseline, candidate, options.alpha)
      const gate = isGated ? judgeComparison(comparison, regressionGateOf(options), options.maxSkipped) : null
      return conclude({ baseline, candidate, comparison, gate }, task, options)
    }),
  )
}
