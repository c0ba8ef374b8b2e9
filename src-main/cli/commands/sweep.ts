import { UserError } from '../../../src-shared/problem.ts'
import { judgeGate } from '../../../src-shared/results/gate.ts'
import { type Ranked, rank } from '../../../src-shared/results/ranking.ts'
import { DEFAULT_GATE } from '../../../src-shared/results/run.ts'
import { excerpt } from '../../../src-shared/text/excerpt.ts'
import { type Plan, planRun } from '../../engine/plan.ts'
import type { RunEnd } from '../../engine/run.ts'
import { surroundingsOf } from '../../engine/surroundings.ts'
import { startSweep } from '../../engine/sweep.ts'
import { RANKING_HEADER, rankingCells, TIE_NOTE } from '../../reports/ranking.ts'
import { type Results, storedResults } from '../../reports/results.ts'
import { checkSweepOutputs, type SweepFiles, writeSweepOutputs } from '../../reports/sweep-outputs.ts'
import type { Store } from '../../store/sqlite.ts'
import { findBaseline, usingComparison, withBaseline } from '../baseline.ts'
import { printHowToResume, watched } from '../conclude.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingStore } from '../lookup.ts'
import { askedGate, type RunOptions, requestOf } from '../options.ts'
import { paint, print } from '../terminal.ts'
import { columns, oneLine } from '../views/layout.ts'
import { GATE_EXIT, printGate } from '../views/outcome.ts'
import { printPlan } from './run.ts'

interface SweepOptions extends RunOptions, SweepFiles, StoreOption {
  targets?: string[]
  target?: string[]
  models?: string[]
}

function targetsOf({ targets = [], target = [], models = [] }: SweepOptions): string[] {
  const withProvider = (model: string): string => (/^\w+:/.test(model) ? model : `openrouter:${model}`)
  const all = [...targets, ...target, ...models.map(withProvider)]
  if (all.length === 0)
    throw new UserError({ message: 'there is nothing to rank', fix: 'add --targets A,B or --models M,N' })
  const twice = all.find((name, index) => all.indexOf(name) !== index)
  if (twice === undefined) return all
  throw new UserError({
    message: `"${excerpt(twice, 80)}" is named twice`,
    fix: 'name it once; --repeat N runs it more often',
  })
}

async function plansOf(packs: string[], options: SweepOptions): Promise<Plan[]> {
  const surroundings = surroundingsOf(process.cwd())
  const baseline = await findBaseline(options)
  const gate = askedGate(options) ?? (baseline && { ...DEFAULT_GATE, fail_under: 0 })
  return targetsOf(options).map((target) => {
    const plan = planRun(requestOf(packs, target, options), surroundings)
    return withBaseline({ ...plan, settings: { ...plan.settings, gate } }, baseline)
  })
}

function printRanking(ranking: readonly Ranked[]): void {
  const rows = ranking.map((ranked) =>
    [...rankingCells(ranked), ranked.summary.run_id].map((cell) => oneLine(excerpt(cell, 60))),
  )
  print(`\n${columns([[...RANKING_HEADER, 'Run'].map((title) => paint.dim(title.toUpperCase())), ...rows])}`)
  if (ranking.some(({ tied_with }) => tied_with.length > 0)) print(paint.dim(TIE_NOTE))
}

function exitCodeOf({ run, summary, target }: Results): ExitCode {
  // With no gate a low rate is no fault, but a target that could not be measured is.
  const measured = { planned: 0, settings: { gate: { ...DEFAULT_GATE, fail_under: 0 } } }
  const outcome = judgeGate(summary, run?.settings.gate ? run : measured)
  if (run?.settings.gate || outcome.result !== 'met') printGate({ ...outcome, reason: `${target}: ${outcome.reason}` })
  return GATE_EXIT[outcome.result]
}

async function conclude(store: Store, ends: readonly RunEnd[], options: SweepOptions): Promise<ExitCode> {
  const finished: Results[] = []
  for (const { run, problems } of ends) {
    if (run.status === 'finished') {
      finished.push(await usingComparison(store, await storedResults(store, run), options, async (results) => results))
    } else if (problems.length === 0 || run.attempts > 0) printHowToResume(run, options)
  }
  const ranking = rank(finished)
  if (finished.length > 0) printRanking(ranking)
  const problems = ends.flatMap((end) => end.problems)
  if (problems.length > 0) throw new UserError(problems)
  if (finished.length < ends.length) return EXIT.interrupted

  for (const file of await writeSweepOutputs(finished, ranking, options)) print(paint.dim(`Wrote ${oneLine(file)}`))
  return Math.max(...finished.map(exitCodeOf)) as ExitCode
}

export async function sweep(packs: string[], options: SweepOptions): Promise<ExitCode> {
  const plans = await plansOf(packs, options)
  if (options.dryRun) {
    plans.forEach(printPlan)
    return EXIT.ok
  }
  checkSweepOutputs(options)
  return usingStore(options, async (store) =>
    conclude(store, await watched(store, (control) => startSweep(plans, options, control)), options),
  )
}
