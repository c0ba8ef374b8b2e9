import { UNPAIRED_WORDS, type UnpairedCell } from '../../src-shared/results/cells.ts'
import type { CellChange, Comparison } from '../../src-shared/results/compare.ts'
import { cellKey } from '../../src-shared/results/summary.ts'
import { verdictLabel } from '../../src-shared/results/verdict.ts'

export type Entry =
  | { kind: 'worse' | 'better'; key: string; group: string; cell: CellChange }
  | { kind: 'unpaired'; key: string; group: string; cell: UnpairedCell }

export type Item = Entry | { kind: 'heading'; key: string; title: string; count: number }

/** A cell that went from always to never, or back, is listed in its own right even where it had few repeats. */
function mayBeChance({ significant, baseline_rate, candidate_rate }: CellChange): boolean {
  return !significant && Math.abs(baseline_rate - candidate_rate) < 1
}

function regressionGroup({ failed_checkpoint, verdict }: CellChange): string {
  return failed_checkpoint === null ? `Worse: ${verdictLabel(verdict).toLowerCase()}` : `Worse, at ${failed_checkpoint}`
}

function grouped(entries: Entry[]): Item[] {
  return [...Map.groupBy(entries, ({ group }) => group)]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([title, members]): Item[] => [{ kind: 'heading', key: title, title, count: members.length }, ...members])
}

/** Every changed or unpaired cell under a heading, in the order in which they deserve a look. */
export function itemsOf({ regressions, improvements, unpaired }: Comparison): Item[] {
  const section = (kind: 'worse' | 'better', cells: CellChange[], groupOf: (cell: CellChange) => string): Item[] =>
    grouped(cells.map((cell) => ({ kind, key: cellKey(cell), group: groupOf(cell), cell })))
  const isClear = (cell: CellChange): boolean => !mayBeChance(cell)
  return [
    ...section('worse', regressions.filter(isClear), regressionGroup),
    ...section('worse', regressions.filter(mayBeChance), () => 'Worse, but may be chance'),
    ...section('better', improvements.filter(isClear), () => 'Better'),
    ...section('better', improvements.filter(mayBeChance), () => 'Better, but may be chance'),
    ...grouped(
      unpaired.map((cell) => {
        return { kind: 'unpaired', key: cellKey(cell), group: `No pair: ${UNPAIRED_WORDS[cell.reason]}`, cell }
      }),
    ),
  ]
}
