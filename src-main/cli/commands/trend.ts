import type { OracleHistory, Trend, TrendPoint } from '../../../src-shared/results/trend.ts'
import { counted, excerpt } from '../../../src-shared/text/excerpt.ts'
import { dollars, percent } from '../../../src-shared/text/units.ts'
import { loadPacks } from '../../project/packs.ts'
import { type TrendFilter, trendOf } from '../../reports/trend.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingStoreIfAny } from '../lookup.ts'
import { paint, print } from '../terminal.ts'
import { intervalCell, localTime, rateBar } from '../views/cells.ts'
import { columns, oneLine } from '../views/layout.ts'
import { type Marked, signerCells, withSigners } from '../views/signers.ts'

const HEADER = ['STARTED', 'RUN', 'TARGET', '', 'PASSED', '95% INTERVAL', 'UNSURE', 'SKIPPED', 'COST', 'COMMIT']

function cellsOf(point: Marked<TrendPoint>): string[] {
  return [
    localTime(point.created_at),
    oneLine(excerpt(point.name ?? point.run_id, 24)),
    oneLine(excerpt(point.target, 32)),
    rateBar(point.pass_rate),
    point.pass_rate === null ? '-' : `${point.passed}/${point.graded} ${percent(point.pass_rate)}`,
    intervalCell(point.interval),
    String(point.unsure),
    String(point.skipped),
    point.cost_usd === null ? '-' : dollars(point.cost_usd),
    point.commit?.slice(0, 7) ?? '-',
    ...signerCells(point.untrusted_signer),
  ]
}

function historyOf({ task_id, values }: OracleHistory): string[] {
  const steps = values.map(
    ({ value, since }, index) => oneLine(excerpt(value, 40)) + (index === 0 ? '' : paint.dim(` (${localTime(since)})`)),
  )
  return [`  ${oneLine(task_id)}`, steps.join(' → ') || paint.dim('never read')]
}

function printTrend({ pack, runs, oracles }: Trend): void {
  print(`${paint.bold(oneLine(pack))}: ${runs.length === 0 ? 'no runs yet' : counted(runs.length, 'run')}`)
  if (runs.length > 0) print(columns([HEADER.map(paint.dim), ...runs.map(cellsOf)]))
  if (oracles.length > 0) print(`\nTrue values\n${columns(oracles.map(historyOf))}`)
}

export async function trend(path: string, options: TrendFilter & StoreOption & { json?: boolean }): Promise<ExitCode> {
  const packs = loadPacks([path], process.cwd())
  const trends = await usingStoreIfAny(options, (store) =>
    Promise.all(
      packs.map(async (pack) => {
        const found = await trendOf(store, pack, options)
        return store ? { ...found, runs: await withSigners(store, found.runs) } : found
      }),
    ),
  )
  if (options.json) print(JSON.stringify(trends, null, 2))
  else {
    trends.forEach((one, index) => {
      if (index > 0) print()
      printTrend(one)
    })
  }
  return EXIT.ok
}
