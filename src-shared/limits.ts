const MB = 1024 * 1024

/** Past each of these, input is refused rather than allowed to exhaust time or memory. */
export const LIMITS = {
  packBytes: 64 * MB,
  packDepth: 64,
  packValues: 4_000_000,
  aliasExpansions: 100_000,
  replyBytes: 8 * MB,
  oracleBytes: 32 * MB,
  toolCalls: 20_000,
  toolLogBytes: 32 * MB,
  regexMs: 1000,
} as const

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`
}
