import type { Run } from '../../../src-shared/results/run.ts'
import { excerpt } from '../../../src-shared/text/excerpt.ts'
import { dollars } from '../../../src-shared/text/units.ts'
import { ratedTally } from '../../store/history.ts'
import { listRuns } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { untrustedSignerOf } from '../../workflows/lookup.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingStoreIfAny } from '../lookup.ts'
import { paint, print } from '../terminal.ts'
import { localTime, passedCell } from '../views/cells.ts'
import { columns, oneLine } from '../views/layout.ts'
import { signerCells } from '../views/signers.ts'

const HEADER = ['RUN', 'NAME', 'STARTED', 'TARGET', 'PASSED', 'UNSURE', 'SKIPPED', 'COST', 'COMMIT', 'STATUS']

async function cellsOf(store: Store, run: Run): Promise<string[]> {
  return [
    run.run_id,
    oneLine(excerpt(run.name ?? '-', 32)),
    localTime(run.created_at),
    oneLine(excerpt(run.target.name, 40)),
    passedCell(await ratedTally(store, run)),
    String(run.unsure),
    String(run.skipped),
    run.cost_usd === null ? '-' : dollars(run.cost_usd),
    run.git ? run.git.commit.slice(0, 7) + (run.git.dirty ? '+' : '') : '-',
    run.status === 'finished' ? run.status : paint.yellow(`${run.status} at ${run.attempts}/${run.planned}`),
    ...signerCells(await untrustedSignerOf(run)),
  ]
}

export async function runs(options: StoreOption & { limit?: number; json?: boolean }): Promise<ExitCode> {
  await usingStoreIfAny(options, async (store) => {
    const listed = store ? (await listRuns(store)).slice(0, options.limit) : []
    if (options.json) print(JSON.stringify(listed, null, 2))
    else if (!store || listed.length === 0)
      print('No runs yet. Try "checkride demo", or "checkride init" for a pack of your own.')
    else print(columns([HEADER.map(paint.dim), ...(await Promise.all(listed.map((run) => cellsOf(store, run))))]))
  })
  return EXIT.ok
}
