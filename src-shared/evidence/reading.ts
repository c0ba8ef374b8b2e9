import type { OracleMethodName } from '../pack/ground-truth.ts'
import type { DocumentRef } from './evidence.ts'

export type ReadingStatus =
  | 'verified'
  | 'low_confidence'
  | 'conflicting_values'
  | 'source_unreachable'
  | 'selector_broken'
  | 'ground_truth_ambiguous'
  | 'oracle_failed'

/** What an oracle saw at one moment. Only a verified reading is ever graded against. */
export interface Reading {
  status: ReadingStatus
  method: OracleMethodName
  value: string | null
  /** The value with what surrounds it in the source. */
  snippet: string | null
  /** The distinct values found, when there was more than one. */
  candidates: string[]
  final_url: string | null
  read_at: string
  /** SHA-256 of the bytes received. */
  body_sha256: string | null
  document: DocumentRef | null
  /** Why the reading is not verified, and what would mend it. */
  problem: string | null
  repair: string | null
}

export interface EarlierValue {
  value: string
  last_seen_at: string
}
