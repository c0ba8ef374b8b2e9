// Which of the runs that have one name is the baseline.
import { UserError } from '../../../src-shared/problem.ts'
import { type Filter, filterKey, leftOutBy } from '../../../src-shared/results/filter.ts'
import { ownGate } from '../../../src-shared/results/gate/gate.ts'
import { agentOf, isOwnWork } from '../../../src-shared/results/lineage.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { quoted } from '../../../src-shared/text/excerpt.ts'
import { type Results, type StoredResults, storedResults } from '../../reports/results.ts'
import { pinnedRuns } from '../../store/pins.ts'
import { findRun, getRun, listRuns } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'

/** Null if it exited 0, or had no baseline and judged what it had to. A run that got worse must not become normal. */
function whyUnfit(results: StoredResults): string | null {
  if (ownGate(results).result === 'met') return null
  const { run, summary } = results
  if (run.settings.gate?.baseline) return 'did not meet its gate against a baseline'
  const isAllowed = summary.skipped / summary.attempts <= (run.settings.gate?.max_skipped ?? 0)
  if (summary.graded > 0 && (summary.unjudged === 0 || isAllowed)) return null
  return 'could not judge every task (quarantine those, or allow them with --max-skipped)'
}

/** Its attempts were made for it, here. */
function isLive(run: Run): boolean {
  return isOwnWork(run) && run.origin?.signer === undefined
}

/** Finds the baseline of one candidate, and remembers what it passed over on the way. */
export class BaselineChoice {
  readonly #filter: Filter | undefined
  readonly #agents: readonly string[]
  readonly #reasons = new Map<Run, string>()
  #passedOver: string | undefined

  /** Both are the candidate's. A sweep has several agents. */
  constructor(filter: Filter | undefined, agents: readonly string[]) {
    this.#filter = filter
    this.#agents = agents
  }

  static of({ filter, run, target }: Results): BaselineChoice {
    return new BaselineChoice(filter, [run ? agentOf(run) : target])
  }

  /** Why the baseline is not the newest run of its name. */
  get passedOver(): string | undefined {
    return this.#passedOver
  }

  /** For `--baseline`. An id is taken at its word. */
  readonly find = async (store: Store, reference: string): Promise<Run | null> => {
    const runs = await runsNamed(store, reference)
    if (runs.length === 0) return this.#taken(store, reference)
    const chosen = await this.#among(store, runs, reference)
    if (chosen) return chosen
    throw new UserError({
      message: `no run "${reference}" can be a baseline: ${this.#explain(runs)}`,
      fix: `make one without --baseline, or give the id of the newest: --baseline ${runs[0]?.run_id}`,
    })
  }

  /** For `compare`, which also looks at runs that could not be a baseline. */
  readonly findOrNewest = async (store: Store, reference: string): Promise<Run | null> => {
    const runs = reference === 'latest' ? [] : await runsNamed(store, reference)
    return (await this.#among(store, runs, reference)) ?? this.#taken(store, reference)
  }

  /** A pin, like an id, is the user's own choice. A run that is called "pinned" comes first. */
  async #taken(store: Store, reference: string): Promise<Run | null> {
    const run = await findRun(store, reference)
    if (run || reference !== 'pinned') return run
    const [agent = '', ...others] = new Set(this.#agents)
    if (others.length > 0) {
      throw new UserError({
        message: 'each target has its own pin, and a sweep has one baseline',
        fix: 'give its id or name',
      })
    }
    const id = (await pinnedRuns(store)).get(agent)
    if (id !== undefined) return getRun(store, id)
    throw new UserError({
      message: `no run of the target ${quoted(agent)} is pinned`,
      fix: 'pin one with "checkride pin RUN", or in the studio',
    })
  }

  /** Null when none is fit. `runs` is newest first. */
  async #among(store: Store, runs: readonly Run[], reference: string): Promise<Run | null> {
    // "latest" is the run just made, however few tasks it had.
    const filterOf = (run: Run): string => (reference === 'latest' ? '' : filterKey(run.settings.filter))
    // A regrade of a run that missed its gate has no baseline of its own, and so would look fit.
    const others = runs.some(isOwnWork) ? runs.filter(isOwnWork) : runs
    const chosen =
      (await this.#best(store, runs.filter(isLive), filterOf)) ?? (await this.#best(store, others, filterOf))
    const newer = chosen ? runs.slice(0, runs.indexOf(chosen)) : []
    if (newer.length > 0) this.#passedOver = `Newer runs than the baseline were passed over: ${this.#explain(newer)}.`
    return chosen
  }

  /** The newest that is fit, unless it left out cells that an older one has and the candidate needs. */
  async #best(store: Store, runs: readonly Run[], filterOf: (run: Run) => string): Promise<Run | null> {
    const newest = new Map<string, StoredResults>()
    for (const run of runs) {
      if (newest.has('')) break
      if (newest.has(filterOf(run))) continue
      const results = run.status === 'finished' ? await storedResults(store, run) : null
      const reason = results ? whyUnfit(results) : 'has not finished'
      if (reason) this.#reasons.set(run, reason)
      else if (results) newest.set(filterOf(run), results)
    }
    if (newest.size === 0) return null
    const isUnwanted = leftOutBy(this.#filter)
    return [...newest.values()].reduceRight((kept, newer) => {
      if (!kept.rows.filter((row) => !isUnwanted(row)).some(leftOutBy(newer.filter))) return newer
      this.#reasons.set(newer.run, 'left out tasks or variants that are run now')
      return kept
    }).run
  }

  /** The newest run for each reason. */
  #explain(runs: readonly Run[]): string {
    const reasonOf = (run: Run): string | undefined =>
      this.#reasons.get(run) ??
      (isLive(run) ? undefined : 'is a regrade or a task run again, ran on a tape, or came in a bundle')
    return [...Map.groupBy(runs, reasonOf)]
      .flatMap(([reason, [run]]) => (reason ? `${run?.run_id} ${reason}` : []))
      .join('; ')
  }
}

async function runsNamed(store: Store, reference: string): Promise<Run[]> {
  const runs = await listRuns(store)
  if (reference === 'latest') return runs
  return runs.some(({ run_id }) => run_id === reference) ? [] : runs.filter(({ name }) => name === reference)
}
