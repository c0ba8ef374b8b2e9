import { UserError } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { type BundleVerification, openBundle } from '../evidence/open-bundle.ts'
import type { Store } from '../store/sqlite.ts'
import { paint, printError } from './terminal.ts'
import { oneLine } from './views/layout.ts'
import { doubtsAbout } from './views/verification.ts'

export function warnOfDoubts(verification: BundleVerification): void {
  if (verification.outcome === 'verified') return
  const warning = `${oneLine(verification.file)} is intact, but ${doubtsAbout(verification)}. "checkride verify" says more.`
  printError(paint.yellow(warning))
}

/** Verifies a bundle and lends its run: the candidate of two, unless `side` asks for the baseline. */
export async function usingBundle<T>(
  file: string,
  side: string | undefined,
  work: (run: Run, store: Store) => Promise<T>,
): Promise<T> {
  const { store, verification } = await openBundle(file)
  try {
    const chosen = verification.runs.at(side === 'baseline' ? -2 : -1)
    if (!chosen)
      throw new UserError({ at: { file }, message: 'this bundle has only one run', fix: 'leave out #baseline' })
    warnOfDoubts(verification)
    return await work(chosen.run, store)
  } finally {
    await store.destroy()
  }
}
