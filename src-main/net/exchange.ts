import type { Readable } from 'node:stream'

export interface Asked {
  url: URL
  method: 'GET' | 'POST'
  /** Their names are in lower case. */
  headers: Record<string, string>
  body: string | undefined
  /** The one deadline of the whole exchange. */
  signal: AbortSignal
}

export interface Answered {
  statusCode: number
  headers: Record<string, string | string[] | undefined>
  /** It fails, rather than ends, if it is cut short. */
  body: Readable
}

/** Below the idle limit of common servers: reusing a connection just as it is closed would look like a crash. */
export const IDLE_MS = 1000
