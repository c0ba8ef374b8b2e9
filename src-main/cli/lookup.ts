import { statSync } from 'node:fs'
import { UserError } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { isBundle } from '../evidence/is-bundle.ts'
import { findProjectFolder } from '../project/project-folder.ts'
import { type Results, storedResults } from '../reports/results.ts'
import { hasStore, openStore, shownLocation, storeLocation } from '../store/location.ts'
import { findRun } from '../store/runs.ts'
import type { Store } from '../store/sqlite.ts'

export interface StoreOption {
  store?: string
  database?: string
}

export function chosenStore({ store, database }: StoreOption): string {
  return storeLocation(findProjectFolder(process.cwd()), database ?? store)
}

export async function usingStore<T>(options: StoreOption, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(chosenStore(options))
  try {
    return await work(store)
  } finally {
    await store.destroy()
  }
}

/** For commands that only look: where there is no store, none is made. */
export function usingStoreIfAny<T>(options: StoreOption, work: (store: Store | null) => Promise<T>): Promise<T> {
  return hasStore(chosenStore(options)) ? usingStore(options, work) : work(null)
}

function isResultsFile(reference: string): boolean {
  const isFile = reference.endsWith('.jsonl') || statSync(reference, { throwIfNoEntry: false })?.isFile()
  return Boolean(isFile) && !bundleIn(reference)
}

function noSuchRun(reference: string, options: StoreOption): UserError {
  return new UserError({
    message: `there is no run "${reference}" in ${shownLocation(chosenStore(options))}`,
    fix: '"checkride runs" lists the runs there, and --store DIR looks elsewhere',
  })
}

/** A bundle's file, and which of its runs is meant: `F.checkride#baseline`. Null for any other reference. */
function bundleIn(reference: string): { file: string; side: string | undefined } | null {
  const [, file = reference, side] = /^(.+)#(baseline|candidate)$/s.exec(reference) ?? []
  return isBundle(file) ? { file, side } : null
}

/** A stored run, or a bundle's, which is verified and unpacked into a store of its own. */
export async function usingRun<T>(
  reference: string,
  options: StoreOption,
  work: (run: Run, store: Store) => Promise<T>,
): Promise<T> {
  const bundle = bundleIn(reference)
  if (bundle) return (await import('./bundle-run.ts')).usingBundle(bundle.file, bundle.side, work)
  return usingStoreIfAny(options, async (store) => {
    const run = store && (await findRun(store, reference))
    if (!run && isResultsFile(reference)) {
      const message = 'a results file holds verdicts, and this needs the evidence behind them'
      throw new UserError({ at: { file: reference }, message, fix: 'give the id of the run, or a bundle of it' })
    }
    if (!store || !run) throw noSuchRun(reference, options)
    return work(run, store)
  })
}

/** A stored run, a bundle or a results file. `store` is null for a file, which has no evidence. */
export async function usingResults<T>(
  reference: string,
  options: StoreOption,
  work: (results: Results, store: Store | null) => Promise<T>,
): Promise<T> {
  if (isResultsFile(reference)) {
    const { readResultsFile } = await import('../reports/results-file.ts')
    return work(readResultsFile(reference), null)
  }
  return usingRun(reference, options, async (run, store) => work(await storedResults(store, run), store))
}
