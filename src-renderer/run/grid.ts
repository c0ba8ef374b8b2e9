import type { AttemptRow } from '../../src-shared/results/attempt.ts'
import type { AttemptStart } from '../../src-shared/results/events.ts'
import { cellKey } from '../../src-shared/results/summary.ts'
import type { Status } from '../../src-shared/results/verdict.ts'

export type Mark = AttemptRow | (AttemptStart & { status: 'running' })
export type Filter = 'all' | Exclude<Status, 'ungraded'>

/** One task under one variant. */
export interface Cell extends Pick<AttemptRow, 'task_id' | 'variant'> {
  key: string
  /** The place in the plan of its earliest attempt. */
  position: number
  /** By repeat. */
  marks: Mark[]
}

/**
 * A run's attempts by cell, in the order of the plan, whatever order they arrive in and however often.
 * It changes in place, since copying 100,000 attempts for each batch of events would not keep up.
 */
export class Grid {
  readonly #cells = new Map<string, Cell>()
  readonly #ordered: Cell[] = []
  readonly #finished = new Set<number>()
  readonly #running = new Map<number, AttemptStart>()
  #firstGap = 0

  get finished(): number {
    return this.#finished.size
  }

  /** Every attempt before this place in the plan is here, so loading can go on from it. */
  get firstGap(): number {
    while (this.#finished.has(this.#firstGap)) this.#firstGap++
    return this.#firstGap
  }

  finish(row: AttemptRow): void {
    this.#finished.add(row.position)
    this.#running.delete(row.position)
    this.#put(row)
  }

  start(attempt: AttemptStart): void {
    if (this.#finished.has(attempt.position)) return
    this.#running.set(attempt.position, attempt)
    this.#put({ ...attempt, status: 'running' })
  }

  /** Makes these the only attempts under way. */
  setRunning(attempts: AttemptStart[]): void {
    for (const attempt of this.#running.values()) {
      const cell = this.#cellOf(attempt)
      cell.marks = cell.marks.filter(({ repeat }) => repeat !== attempt.repeat)
    }
    this.#running.clear()
    for (const attempt of attempts) this.start(attempt)
  }

  cells(): Cell[] {
    return this.#ordered.sort((a, b) => a.position - b.position).filter(({ marks }) => marks.length > 0)
  }

  #cellOf({ task_id, variant, position }: AttemptStart): Cell {
    const key = cellKey({ task_id, variant })
    let cell = this.#cells.get(key)
    if (!cell) {
      cell = { key, task_id, variant, position, marks: [] }
      this.#cells.set(key, cell)
      this.#ordered.push(cell)
    }
    return cell
  }

  #put(mark: Mark): void {
    const cell = this.#cellOf(mark)
    cell.position = Math.min(cell.position, mark.position)
    const before = cell.marks.findLastIndex(({ repeat }) => repeat <= mark.repeat)
    if (cell.marks[before]?.repeat === mark.repeat) cell.marks[before] = mark
    else cell.marks.splice(before + 1, 0, mark)
  }
}

function isFinished(mark: Mark): mark is AttemptRow {
  return mark.status !== 'running'
}

/** The attempt that speaks for a cell: the first of the filter's kind, else its first failure, skip or pass. */
export function leadOf({ marks }: Cell, filter: Filter): AttemptRow | undefined {
  const first = (status: string): Mark | undefined => marks.find((mark) => mark.status === status)
  const lead = (filter !== 'all' && first(filter)) || first('failed') || first('skipped') || marks.find(isFinished)
  return lead && isFinished(lead) ? lead : undefined
}

export function finishedAttempts(cells: readonly Cell[]): AttemptRow[] {
  const rows: AttemptRow[] = []
  for (const { marks } of cells) {
    for (const mark of marks) if (isFinished(mark)) rows.push(mark)
  }
  return rows
}
