import { statSync } from 'node:fs'
import { UserError } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { findProjectFolder } from '../project/config.ts'
import { type Results, storedResults } from '../reports/results.ts'
import { findRun } from '../store/runs.ts'
import { hasStore, openStore, type Store, storeFolder } from '../store/sqlite.ts'

export interface StoreOption {
  store?: string
}

export function chosenStoreFolder({ store }: StoreOption): string {
  return storeFolder(findProjectFolder(process.cwd()), store)
}

export async function usingStore<T>(options: StoreOption, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(chosenStoreFolder(options))
  try {
    return await work(store)
  } finally {
    await store.destroy()
  }
}

/** For commands that only look: where there is no store, none is made. */
export function usingStoreIfAny<T>(options: StoreOption, work: (store: Store | null) => Promise<T>): Promise<T> {
  return hasStore(chosenStoreFolder(options)) ? usingStore(options, work) : work(null)
}

function noSuchRun(reference: string, options: StoreOption): UserError {
  return new UserError({
    message: `there is no run "${reference}" in ${chosenStoreFolder(options)}`,
    fix: '"checkride runs" lists the runs there, and --store DIR looks elsewhere',
  })
}

export function usingRun<T>(
  reference: string,
  options: StoreOption,
  work: (run: Run, store: Store) => Promise<T>,
): Promise<T> {
  return usingStoreIfAny(options, async (store) => {
    const run = store && (await findRun(store, reference))
    if (!store || !run) throw noSuchRun(reference, options)
    return work(run, store)
  })
}

/** A stored run or a results file. `store` is null for a file, which has no evidence. */
export async function usingResults<T>(
  reference: string,
  options: StoreOption,
  work: (results: Results, store: Store | null) => Promise<T>,
): Promise<T> {
  if (reference.endsWith('.jsonl') || statSync(reference, { throwIfNoEntry: false })?.isFile()) {
    const { readResultsFile } = await import('../reports/results-file.ts')
    return work(readResultsFile(reference), null)
  }
  return usingRun(reference, options, async (run, store) => work(await storedResults(store, run), store))
}
