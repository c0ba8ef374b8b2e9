// `--repeat auto`: which attempts to make next, and when to stop. It is pure, so that `verify` can play it again.
import type { Tally } from '../results/statistics.ts'
import type { Tallies } from './likelihood.ts'
import { MAX_TALLY, standingOf, type Weight, weigh } from './weigh.ts'

/** Raise it whenever the same outcomes could lead to other attempts, or to another decision. */
export const POLICY_VERSION = 2

/** The repeats of a critical cell, a new one that fails, and a run with no baseline. The budget is as many for each cell. */
export const USUAL_REPEATS = 5

/** Most of `USUAL_REPEATS`, so a new cell can no longer fail. With fewer, the next run could not show that it died. */
const PASSES_OF_A_NEW_CELL = 3

export const USUAL_ALPHA = 0.05

export type Stopped = 'regressed' | 'cleared' | 'budget'

/** A cell's record. */
export interface Track extends Tally {
  unsure: number
}

/** A cell that is compared has the baseline's record. */
export type Role = Track | 'new' | 'critical' | 'quarantined'

export interface Rules {
  alpha: number
  max_attempts: number
  cells: Role[]
}

export interface Seen extends Track {
  skipped: number
}

export interface Round {
  /** The cells to try next, all at once. None when the run has stopped. */
  cells: number[]
  stopped: Stopped | null
  /** Null before the first round, and where no cell is compared. */
  weight: Weight | null
}

/** A cell that was skipped this often is given up. */
export const MAX_SKIPS = 3

/** Unsure attempts count alike on both sides, so that an agent which is as unsure as before is unchanged. */
export function talliesOf(before: Track, after: Track, unsure: 'passed' | 'failed'): Tallies {
  const counted = (side: Track): Tally => {
    const passed = side.passed + (unsure === 'passed' ? side.unsure : 0)
    return side.graded <= MAX_TALLY
      ? { passed, graded: side.graded }
      : { passed: Math.round((passed * MAX_TALLY) / side.graded), graded: MAX_TALLY }
  }
  return { before: counted(before), after: counted(after) }
}

/** It used to fail, and has not yet. If it goes on passing, the next run must not hold it to its old record. */
export const looksMended = (before: Track, after: Track): boolean =>
  before.passed * 4 < before.graded && after.graded > 0 && after.passed === after.graded

/** How many more attempts a cell needs for its own sake. */
function owed(role: Role, seen: Seen): number {
  if (role === 'quarantined' || seen.skipped >= MAX_SKIPS) return 0
  if (seen.graded === 0) return 1
  const toUsual = Math.max(0, USUAL_REPEATS - seen.graded)
  if (role === 'new') return seen.passed < seen.graded ? toUsual : Math.max(0, PASSES_OF_A_NEW_CELL - seen.passed)
  // One failure decides a critical cell, so it gets as many chances to fail as the fixed gate gives it.
  if (role === 'critical') return failsAlone(role, seen) ? 0 : toUsual
  return looksMended(role, seen) ? Math.min(1, toUsual) : 0
}

function failsAlone(role: Role, { passed, unsure, graded }: Seen): boolean {
  return role === 'critical' ? passed + unsure < graded : role === 'new' && (passed + unsure) * 2 < graded
}

/** The `count` most telling attempts. A cell may be among them more than once. */
function mostTelling(worths: readonly (readonly [cell: number, worth: number])[], count: number): number[] {
  const options = worths.flatMap(([cell, worth]) => [1, 3, 9].map((discount) => ({ cell, worth: worth / discount })))
  const best = options.filter(({ worth }) => worth > 0).sort((a, b) => b.worth - a.worth || a.cell - b.cell)
  // A round is not filled up with attempts that would tell far less than its first.
  const least = (best[0]?.worth ?? 0) / 30
  return best.slice(0, count).flatMap(({ cell, worth }) => (worth >= least ? cell : []))
}

/**
 * Attempts are made in rounds whose size depends on the pack alone. So the same outcomes give the same run at any
 * concurrency, and quick failures never count before slow passes.
 */
export function nextRound({ alpha, max_attempts, cells }: Rules, seen: readonly Seen[]): Round {
  const spent = seen.reduce((sum, { graded, skipped }) => sum + graded + skipped, 0)
  if (spent === 0) return { cells: [...cells.keys()], stopped: null, weight: null }
  const all = cells.map((role, cell) => ({ cell, role, seen: seen[cell] as Seen }))
  const compared = all.flatMap(({ role, ...rest }) => (typeof role === 'object' ? { ...rest, role } : []))
  const hasUnsure = compared.some(({ role, seen }) => role.unsure + seen.unsure > 0)
  const guesses = compared.length === 0 ? [] : hasUnsure ? (['passed', 'failed'] as const) : (['passed'] as const)
  const weights = guesses.map((guess) => weigh(compared.map(({ role, seen }) => talliesOf(role, seen, guess))))
  const weight = weights.toSorted((a, b) => b.evidence - a.evidence)[0] ?? null

  const left = max_attempts - spent
  const needed = all.flatMap(({ cell, role, seen }) => Array<number>(owed(role, seen)).fill(cell))
  const open = weights.filter((one) => standingOf(one, alpha, false) === 'open')
  const worths = compared.flatMap(({ cell, seen }, index) =>
    seen.skipped < MAX_SKIPS
      ? [[cell, open.reduce((sum, { worth }) => sum + (worth[index] as number), 0)] as const]
      : [],
  )
  const wanted = mostTelling(worths, Math.max(4, Math.ceil(cells.length / 10)))
  const isSettled =
    all.some(({ role, seen }) => owed(role, seen) === 0 && failsAlone(role, seen)) ||
    weights.some((one) => standingOf(one, alpha, false) === 'regressed')
  const ofNew = needed.filter((cell) => cells[cell] === 'new')
  const next = (isSettled ? ofNew : [...needed, ...wanted]).slice(0, Math.max(0, left))
  if (next.length > 0) return { cells: next, stopped: null, weight }

  const standings = weights.map((one) => standingOf(one, alpha, true))
  const hasRegressed = standings.includes('regressed') || all.some(({ role, seen }) => failsAlone(role, seen))
  return { cells: [], stopped: hasRegressed ? 'regressed' : standings.includes('open') ? 'budget' : 'cleared', weight }
}
