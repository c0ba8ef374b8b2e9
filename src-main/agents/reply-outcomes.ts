import type { ToolCall } from '../../src-shared/evidence/turn.ts'
import { isRecord } from '../../src-shared/json.ts'

const YES = /^(true|yes|1)$/i
const NO = /^(false|no|0)$/i

const WORKED =
  /^(succe(ss|ed)|ok(ay)?$|complete|done$|finished$|passed$|fulfilled$|executed$|output-available$|true$|[23]\d\d\b)/i
const DID_NOT_WORK =
  /error|fail|exception|time(d[ _-]?)?out|limit|throttl|cancel|abort|interrupt|denied|reject|refus|block|forbid|invalid|skip|pending|running|progress|partial|^(un(success|avail|author)|not[ _-]|incomplete$|false$|[45]\d\d\b)/i

function wordOf(value: unknown): string {
  return typeof value === 'object' ? '' : String(value).trim()
}

/** A yes or no, as languages and templates spell it. Null when none is given, and undefined when it is neither. */
export function flagOf(value: unknown): boolean | null | undefined {
  if (value === undefined || value === null) return null
  if (YES.test(wordOf(value))) return true
  return NO.test(wordOf(value)) ? false : undefined
}

/** An `error` field that is empty, or holds only nulls, reports nothing. */
export function isReportedError(error: unknown): boolean {
  if (Array.isArray(error)) return error.length > 0
  return Boolean(error) && !(isRecord(error) && Object.values(error).every((member) => member === null))
}

/** How a reported call ended. Undefined for a status that says neither, which must not count as a success. */
export function callStatusOf(call: Record<string, unknown>): ToolCall['status'] | undefined {
  const { status, error, is_error, isError, success, ok } = call
  if (isReportedError(error) || flagOf(is_error ?? isError) || flagOf(success ?? ok) === false) return 'error'
  if (status === undefined || status === null || status === '') return 'success'
  if (DID_NOT_WORK.test(wordOf(status))) return 'error'
  return WORKED.test(wordOf(status)) ? 'success' : undefined
}
