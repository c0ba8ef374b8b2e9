import type { AttemptRow } from './attempt.ts'
import type { Pair } from './exact/drop-tests.ts'
import type { Tally } from './statistics.ts'
import { cellKey } from './summary.ts'

export type CellName = Pick<AttemptRow, 'task_id' | 'variant'>

/** One task under one variant, in one run. */
interface Cell extends CellName, Tally {
  /** Its graded attempts. */
  rows: AttemptRow[]
  skipped: number
  /** More than one only in a results file that was put together from several runs. */
  hashes: Set<string>
}

export interface PairedCell extends CellName, Pair {
  before: Cell
  after: Cell
}

export interface UnpairedCell extends CellName {
  reason: 'only_in_baseline' | 'only_in_candidate' | 'skipped_in_baseline' | 'skipped_in_candidate' | 'task_changed'
}

function cellsOf(rows: readonly AttemptRow[]): Map<string, Cell> {
  const cells = new Map<string, Cell>()
  for (const row of rows) {
    const { task_id, variant, task_hash, status } = row
    const cell = cells.get(cellKey(row)) ?? {
      task_id,
      variant,
      passed: 0,
      graded: 0,
      skipped: 0,
      rows: [],
      hashes: new Set(),
    }
    cells.set(cellKey(row), cell)
    // Another tool's log may not say what the task was, which is no sign that it changed.
    if (task_hash) cell.hashes.add(task_hash)
    if (status === 'skipped') cell.skipped++
    if (status !== 'passed' && status !== 'failed') continue
    cell.graded = cell.rows.push(row)
    if (status === 'passed') cell.passed++
  }
  return cells
}

function obstacle(before: Cell, after: Cell): UnpairedCell['reason'] | null {
  if (new Set([...before.hashes, ...after.hashes]).size > 1) return 'task_changed'
  if (after.graded === 0) return 'skipped_in_candidate'
  return before.graded === 0 ? 'skipped_in_baseline' : null
}

/** Every cell of either run ends up in one list or the other. */
export function pairCells(
  baseline: readonly AttemptRow[],
  candidate: readonly AttemptRow[],
): { paired: PairedCell[]; unpaired: UnpairedCell[] } {
  const waiting = cellsOf(candidate)
  const paired: PairedCell[] = []
  const unpaired: UnpairedCell[] = []
  for (const [key, before] of cellsOf(baseline)) {
    const { task_id, variant } = before
    const after = waiting.get(key)
    waiting.delete(key)
    const reason = after ? obstacle(before, after) : 'only_in_baseline'
    if (reason) unpaired.push({ task_id, variant, reason })
    else if (after) paired.push({ task_id, variant, before, after })
  }
  for (const { task_id, variant } of waiting.values()) unpaired.push({ task_id, variant, reason: 'only_in_candidate' })
  return { paired, unpaired }
}

export const UNPAIRED_WORDS: Record<UnpairedCell['reason'], string> = {
  only_in_baseline: 'only in the baseline',
  only_in_candidate: 'only in the candidate',
  skipped_in_baseline: 'not graded in the baseline',
  skipped_in_candidate: 'not graded in the candidate',
  task_changed: 'the task changed',
}

export function cellName({ task_id, variant }: CellName): string {
  return variant === 'clean' ? task_id : `${task_id} [${variant}]`
}
