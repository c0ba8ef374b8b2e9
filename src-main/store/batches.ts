/** Keeps a statement well below the limit that databases set on its parameters. */
const ROWS_PER_STATEMENT = 200

export async function inBatches<T>(rows: readonly T[], insert: (batch: T[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    await insert(rows.slice(start, start + ROWS_PER_STATEMENT))
  }
}
