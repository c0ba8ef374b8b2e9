import type { ApiEvent, Outcome } from '../../src-shared/api.ts'

export type ToEngine = { type: 'call'; id: number; method: unknown; input: unknown } | { type: 'close' }

export type FromEngine =
  { type: 'reply'; id: number; outcome: Outcome<unknown> } | { type: 'events'; events: ApiEvent[] }
