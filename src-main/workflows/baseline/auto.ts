// Sets up `--repeat auto` against a baseline.
import type { RunRequest } from '../../../src-shared/api.ts'
import type { Auto } from '../../../src-shared/policy/auto.ts'
import { attemptsToShow, budgetNeeded } from '../../../src-shared/policy/forecast.ts'
import { POLICY_VERSION, type Role, type Rules, USUAL_ALPHA, USUAL_REPEATS } from '../../../src-shared/policy/policy.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { cellsOf, pairCells } from '../../../src-shared/results/cells.ts'
import type { Side } from '../../../src-shared/results/side.ts'
import { cellKey } from '../../../src-shared/results/summary.ts'
import { withEarlier } from '../../../src-shared/results/weighed.ts'
import { counted } from '../../../src-shared/text/excerpt.ts'

/** A baseline, and a candidate that passes every attempt that is planned. */
export interface Prospect {
  baseline: Side
  candidate: Side
}

/** In the order of the plan's cells. */
export function rolesOf({ baseline, candidate }: Prospect): Role[] {
  const { paired } = pairCells(baseline.rows, candidate.rows, candidate.filter)
  const records = new Map(withEarlier(paired, baseline).map((cell) => [cellKey(cell), cell.before]))
  return [...cellsOf(candidate.rows)].map(([key, { critical, quarantine }]) => {
    if (quarantine !== null) return 'quarantined'
    if (critical) return 'critical'
    const record = records.get(key)
    return record ? { passed: record.passed, graded: record.graded, unsure: record.unsure } : 'new'
  })
}

/** A gate that would pass an agent with a dead task is refused before any call is paid for. */
function requireTelling(rules: Rules, baselineId: string): void {
  const { cells, max_attempts } = rules
  const records = cells.filter((role) => typeof role === 'object')
  const isTelling = (broken: 'one' | 'all'): boolean => attemptsToShow(rules, broken) !== null
  const needed = budgetNeeded(rules)
  if (needed !== null) {
    const tries = cells.includes('critical') ? `, and try each critical one ${USUAL_REPEATS} times` : ''
    throw new UserError({
      message: `${counted(max_attempts, 'attempt')} could not show that one of ${counted(cells.length, 'cell')} is dead${tries}`,
      fix: `give --max-attempts ${needed} or more; nothing was called`,
    })
  }
  if (records.length === 0 || isTelling('one')) return
  if (records.every(({ passed, unsure }) => passed + unsure === 0)) {
    throw new UserError({
      message: `nothing passed in the baseline ${baselineId}, so nothing can get worse`,
      fix: 'run without --baseline until some tasks pass (in the Action, accept: true); nothing was called',
    })
  }
  // Where tasks fail by themselves, one that is dead may never stand out. The gate is then for wider drops.
  if (records.some(({ passed, unsure, graded }) => passed + unsure < graded) && isTelling('all')) return
  throw new UserError({
    message: `the baseline ${baselineId} has too few attempts for a dead task to show against it`,
    fix: `make it again with --repeat ${Math.max(USUAL_REPEATS, 2 * (records[0]?.graded ?? 0))}; nothing was called`,
  })
}

export function autoFor(prospect: Prospect, asked: Pick<RunRequest, 'alpha' | 'max_attempts'>): Auto {
  const cells = rolesOf(prospect)
  const { alpha = USUAL_ALPHA, max_attempts = USUAL_REPEATS * cells.length } = asked
  requireTelling({ alpha, max_attempts, cells }, prospect.baseline.summary.run_id)
  return { version: POLICY_VERSION, alpha, max_attempts, cells, outcomes: '', stopped: null, leaning: 0 }
}
