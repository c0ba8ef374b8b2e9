import { makeUpHistory } from '../../scripts/support/made-up-history.ts'
import { openStore } from '../../src-main/store/location.ts'
import { cli } from './cli.ts'

const RECORDS = {
  steady: ['PP', 'PP', 'PP'],
  broke: ['PP', 'FF', 'FF'],
  mixed: ['PP', 'PF', 'PP'],
  flips: ['PP', 'FF', 'PP'],
  mended: ['FF', 'PP', 'PP'],
  added: ['', '', 'PP'],
}

const marksIn = (run) =>
  Object.fromEntries(Object.entries(RECORDS).flatMap(([id, marks]) => (marks[run] ? [[id, marks[run]]] : [])))
const own = (run) => ({ marks: marksIn(run), fields: { name: `r${run}`, meta: { model: `m${run}` } } })
const allPassed = (name, fields) => ({ marks: { steady: 'PP', broke: 'PP' }, fields: { name, ...fields } })

/** Three runs of one target, among three that belong in no history of it and in which all passed. By name. */
export async function withOtherRuns(work, location = work.path('.checkride')) {
  const written = await makeUpHistory(
    work.folder,
    [
      own(0),
      own(1),
      allPassed('rival', { target: { name: 'rival', use: 'builtin:null', folder: work.folder } }),
      own(2),
      allPassed('regrade', { origin: { regrade_of: 'elsewhere' } }),
      allPassed('stopped', { planned: 12 }),
    ],
    location,
    (folder, args, env) => cli({ folder }, args, env),
  )
  const runs = Object.fromEntries(written.map((run) => [run.name, run]))
  const store = await openStore(location)
  await store.updateTable('runs').set({ status: 'interrupted' }).where('name', '=', 'stopped').execute()
  await store.destroy()
  return { ...runs, stopped: { ...runs.stopped, status: 'interrupted' } }
}
