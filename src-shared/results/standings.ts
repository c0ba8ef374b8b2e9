// Where each task stands after the recent runs of one target.
import { type CellRecord, flakyCells, type HistoryRun, type Score, scoreOf } from './history.ts'
import { mean } from './statistics.ts'

/** Worst first. */
export const STANDINGS = ['broken', 'flaky', 'unjudged', 'new', 'quarantined', 'steady', 'removed'] as const
export type TaskStanding = (typeof STANDINGS)[number]

export interface TaskRecord {
  task_id: string
  standing: TaskStanding
  /** Its reason in the task's newest run. `withQuarantine` works it into the standing. */
  quarantine: string | null
  /** They go with the grid's runs, and are null where a run left the task out. */
  scores: (Score | null)[]
}

export interface HistoryGrid {
  target: string | null
  targets: string[]
  /** Oldest first. */
  runs: HistoryRun[]
  tasks: TaskRecord[]
}

/** The pass rate of the grid's run at `index`. Tasks weigh alike, since `--repeat auto` spends its attempts on those that fail. */
export function rateOfRun(tasks: readonly Pick<TaskRecord, 'scores'>[], index: number): number {
  const own = tasks.flatMap(({ scores }) => scores[index] ?? []).filter(({ graded }) => graded > 0)
  return mean(own.map(({ passed, graded }) => passed / graded)) ?? 0
}

const isFailing = ({ passed, failed }: Score): boolean => failed > 0 && passed === 0

/** A run of the same packs in full, which would have had every task of `own` that was there at the time. */
function covers(run: HistoryRun, own: HistoryRun | undefined): boolean {
  return (
    !run.partial && own !== undefined && own.packs.length > 0 && own.packs.every((pack) => run.packs.includes(pack))
  )
}

function standingOf(own: CellRecord[], scores: TaskRecord['scores'], runs: readonly HistoryRun[]): TaskStanding {
  const [first, last] = [scores.findIndex(Boolean), scores.findLastIndex(Boolean)]
  if (runs.slice(last + 1).some((run) => covers(run, runs[last]))) return 'removed'
  if (first === last && runs.slice(0, first).some((run) => covers(run, runs[first]))) return 'new'
  const flaky = new Set(flakyCells(own).map(({ variant }) => variant))
  // A run of some variants says nothing of the others, but a variant that a full run lacks is gone.
  const lastFull = runs.findLast((run, index) => !run.partial && scores[index])?.run_id
  const sinceFull = own.findIndex(({ run_id }) => run_id === lastFull)
  const present = new Set(own.slice(Math.max(0, sinceFull)).map(({ variant }) => variant))
  const cells = [...present].map((variant) => own.filter((record) => record.variant === variant))
  // A flaky cell fails a run now and then. It has broken once it fails two in a row.
  const hasBroken = (cell: CellRecord[]): boolean => {
    const judged = cell.filter(({ graded }) => graded > 0).slice(flaky.has((cell[0] as CellRecord).variant) ? -2 : -1)
    return judged.length > 0 && judged.every(isFailing)
  }
  if (cells.some(hasBroken)) return 'broken'
  if ([...present].some((variant) => flaky.has(variant))) return 'flaky'
  const newest = cells.flatMap((cell) => cell.slice(-1))
  return newest.some(({ graded, passed }) => graded === 0 || passed < graded) ? 'unjudged' : 'steady'
}

/** Both are oldest first. */
export function taskRecords(runs: readonly HistoryRun[], records: readonly CellRecord[]): TaskRecord[] {
  return [...Map.groupBy(records, ({ task_id }) => task_id)].map(([task_id, own]) => {
    const byRun = Map.groupBy(own, ({ run_id }) => run_id)
    const scores = runs.map(({ run_id }) => (byRun.has(run_id) ? scoreOf(byRun.get(run_id) ?? []) : null))
    return { task_id, standing: standingOf(own, scores, runs), quarantine: own.at(-1)?.quarantine ?? null, scores }
  })
}

export function withQuarantine(task: TaskRecord, quarantine: string | null): TaskRecord {
  const isShown = quarantine !== null && task.standing !== 'removed'
  return { ...task, quarantine, standing: isShown ? 'quarantined' : task.standing }
}

/** By standing, then by pass rate. A new task that fails comes straight after the broken ones. */
export function worstFirst(tasks: readonly TaskRecord[]): TaskRecord[] {
  const ranked = tasks.map((task) => {
    const { passed, failed, graded } = scoreOf(task.scores.flatMap((score) => score ?? []))
    const rank = task.standing === 'new' && failed > 0 ? 0.5 : STANDINGS.indexOf(task.standing)
    return { task, rank, rate: passed / (graded || 1) }
  })
  return ranked.sort((a, b) => a.rank - b.rank || a.rate - b.rate).map(({ task }) => task)
}
