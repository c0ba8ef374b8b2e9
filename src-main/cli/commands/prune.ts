import { DAY_MS } from '../../../src-shared/match/dates.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { counted } from '../../../src-shared/text/excerpt.ts'
import { fileSize } from '../../../src-shared/text/units.ts'
import { pinnedRuns } from '../../store/pins.ts'
import { compact, deleteRuns, storeBytes } from '../../store/prune.ts'
import { findRunOrReplay, listRuns, refuseRunning, requireRun } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingStoreIfAny } from '../lookup.ts'
import { paint, print } from '../terminal.ts'
import { localTime } from '../views/cells.ts'
import { columns, oneLine } from '../views/layout.ts'

interface PruneOptions extends StoreOption {
  keep?: number
  olderThan?: number
  dryRun?: boolean
}

/** What a run needs to be resumed, and the baseline that an agent which missed its gate is still held to. */
function neededBy({ status, settings: { gate, tape } }: Run): (string | undefined)[] {
  if (status !== 'finished') return [gate?.baseline?.run_id, tape]
  return gate?.baseline?.outcome?.result === 'met' ? [] : [gate?.baseline?.run_id]
}

/** With both rules, a run goes only when both let it go. One that is pinned, or needed by one that stays, goes only by name. */
async function chosenRuns(store: Store, references: string[], { keep, olderThan }: PruneOptions): Promise<Run[]> {
  const named = await Promise.all(references.map((reference) => requireRun(store, reference, findRunOrReplay)))
  named.forEach(refuseRunning)
  const spared = new Set<string | undefined>((await pinnedRuns(store)).values())
  const hasRule = keep !== undefined || olderThan !== undefined
  const isOld = ({ created_at }: Run): boolean => Date.now() - Date.parse(created_at) >= (olderThan ?? 0) * DAY_MS
  const chosen: Run[] = []
  for (const [newer, run] of (await listRuns(store)).entries()) {
    const mayGo = hasRule && run.status !== 'running' && !spared.has(run.run_id) && newer >= (keep ?? 0) && isOld(run)
    if (mayGo || named.some(({ run_id }) => run_id === run.run_id)) chosen.push(run)
    else for (const id of neededBy(run)) spared.add(id)
  }
  return [...chosen, ...named.filter(({ replay }) => replay)]
}

export function prune(references: string[], options: PruneOptions): Promise<ExitCode> {
  return usingStoreIfAny(options, async (store) => {
    if (store === null) {
      print('There are no results here.')
      return references.length === 0 ? EXIT.ok : EXIT.error
    }
    const runs = await chosenRuns(store, references, options)
    const rows = runs.map((run) => [
      run.run_id,
      oneLine(run.name ?? '-'),
      localTime(run.created_at),
      oneLine(run.target.name),
    ])
    if (runs.length > 0) print(columns(rows))
    if (options.dryRun) print(`Would delete ${counted(runs.length, 'run')}.`)
    else {
      const before = await storeBytes(store)
      await deleteRuns(
        store,
        runs.map(({ run_id }) => run_id),
      )
      await compact(store)
      const after = await storeBytes(store)
      const sizes = before && after ? ` The store went from ${fileSize(before)} to ${fileSize(after)}.` : ''
      print(`Deleted ${counted(runs.length, 'run')}.${sizes}`)
    }
    if (runs.length === 0) print(paint.dim('Name the runs to delete, or give --keep N or --older-than DAYS.'))
    return EXIT.ok
  })
}
