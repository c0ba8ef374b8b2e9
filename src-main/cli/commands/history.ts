import { cellName } from '../../../src-shared/results/cells.ts'
import type { TaskHistory, TaskRun } from '../../../src-shared/results/history.ts'
import { agentOf } from '../../../src-shared/results/lineage.ts'
import { excerpt, someOf } from '../../../src-shared/text/excerpt.ts'
import { dollars, duration } from '../../../src-shared/text/units.ts'
import { flakyIn, taskHistory } from '../../reports/history.ts'
import { pinRun, unpinRun } from '../../store/pins.ts'
import { renameRun, requireRun } from '../../store/runs.ts'
import { untrustedSignerOf } from '../../workflows/lookup.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingStore, usingStoreIfAny } from '../lookup.ts'
import { paint, print, printError } from '../terminal.ts'
import { localTime, passedCell, rateBar } from '../views/cells.ts'
import { columns, oneLine } from '../views/layout.ts'
import { type Marked, signerCells, withSigners } from '../views/signers.ts'

type Options = StoreOption & { target?: string; json?: boolean }

function runCells(run: Marked<TaskRun>): string[] {
  return [
    localTime(run.created_at),
    oneLine(excerpt(run.name ?? run.run_id, 24)),
    rateBar(run.graded === 0 ? null : run.passed / run.graded),
    passedCell(run),
    run.latency_ms === null ? '-' : duration(run.latency_ms),
    run.cost_usd === null ? '-' : dollars(run.cost_usd),
    run.commit?.slice(0, 7) ?? '-',
    ...signerCells(run.untrusted_signer),
  ]
}

function printHistory({ task_id, target, runs, streak }: TaskHistory): void {
  print(`${paint.bold(oneLine(task_id))} against ${oneLine(target)}`)
  const header = ['STARTED', 'RUN', '', 'PASSED', 'TIME', 'COST', 'COMMIT']
  print(columns([header.map(paint.dim), ...runs.map(runCells)]))
  if (streak === null) return
  const { variant, since, changed, broke_too } = streak
  print(`\n${paint.red(`Failing${variant ? ` under ${variant}` : ''} since`)} run ${since}.`)
  if (changed.length > 0) print(`Changed then: ${oneLine(changed.join(', '))}.`)
  if (broke_too.length > 0) print(`Broke then too: ${oneLine(someOf(broke_too, 5))}.`)
}

export async function history(task: string, options: Options): Promise<ExitCode> {
  const found = await usingStore(options, async (store) => {
    const whole = await taskHistory(store, task, options)
    return { ...whole, runs: await withSigners(store, whole.runs) }
  })
  if (options.json) print(JSON.stringify(found, null, 2))
  else printHistory(found)
  return EXIT.ok
}

export async function flaky(options: Options & { limit: number }): Promise<ExitCode> {
  const { cells, runs } = await usingStoreIfAny(options, async (store) =>
    store ? flakyIn(store, options) : { cells: [], runs: [] },
  )
  const rows = cells.map((cell) => [
    oneLine(cellName(cell)),
    passedCell(cell),
    `${cell.mixed} of ${cell.runs}`,
    String(cell.flips),
  ])
  if (options.json) print(JSON.stringify(cells, null, 2))
  else if (cells.length === 0) print('No task was flaky.')
  else print(columns([['TASK', 'PASSED', 'MIXED RUNS', 'FLIPS'].map(paint.dim), ...rows]))
  const signers = await Promise.all(runs.map((run) => untrustedSignerOf(run)))
  const unknown = runs.filter((_, index) => signers[index]).map(({ run_id }) => run_id)
  if (unknown.length > 0) printError(paint.yellow(`This counts runs from an unknown signer: ${someOf(unknown, 5)}.`))
  return EXIT.ok
}

export function rename(reference: string, name: string, options: StoreOption): Promise<ExitCode> {
  return usingStore(options, async (store) => {
    const run = await requireRun(store, reference)
    await renameRun(store, run.run_id, name)
    print(`Run ${run.run_id} is now called ${oneLine(name)}.`)
    return EXIT.ok
  })
}

export function pin(reference: string, options: StoreOption & { remove?: boolean }): Promise<ExitCode> {
  return usingStore(options, async (store) => {
    const run = await requireRun(store, reference)
    await (options.remove ? unpinRun(store, run.run_id) : pinRun(store, run))
    const baseline = `now the baseline of ${oneLine(agentOf(run))}. To gate on it: --baseline pinned`
    print(`Run ${run.run_id} is ${options.remove ? 'not pinned.' : baseline}`)
    return EXIT.ok
  })
}
