/** The `code` that Node and SQLite put on their errors, looked for in causes too. */
export function codeOf(error: unknown): string | undefined {
  if (typeof error !== 'object' || error === null) return undefined
  const { code, cause, errors } = error as { code?: unknown; cause?: unknown; errors?: unknown[] }
  return typeof code === 'string' ? code : codeOf(cause ?? errors?.[0])
}
