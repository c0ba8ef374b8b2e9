// Marks the runs in a list that came in a bundle whose signer is not trusted.
import { listRuns } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { untrustedSignerOf } from '../../workflows/lookup.ts'
import { paint } from '../terminal.ts'

export type Marked<Row> = Row & { untrusted_signer?: string | undefined }

/** Gives those rows the signer's fingerprint. */
export async function withSigners<Row extends { run_id: string }>(store: Store, rows: Row[]): Promise<Marked<Row>[]> {
  const runs = new Map((await listRuns(store)).map((run) => [run.run_id, run]))
  return Promise.all(
    rows.map(async (row) => {
      const run = runs.get(row.run_id)
      return { ...row, untrusted_signer: run && (await untrustedSignerOf(run)) }
    }),
  )
}

/** A last cell, under no heading. */
export const signerCells = (signer: string | undefined): string[] => (signer ? [paint.yellow('unknown signer')] : [])
