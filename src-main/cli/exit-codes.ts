/** The process's exit codes. CI must be able to tell a worse agent (1) from a broken run (2). */
export const EXIT = { ok: 0, gateMissed: 1, error: 2, interrupted: 130 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]
