import { messageOf } from '../../src-shared/problem.ts'
import { codeOf } from '../system/errors.ts'

const NEVER_CONNECTED: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ENOTFOUND: 'its host name was not found',
  EAI_AGAIN: 'its host name could not be looked up',
  EHOSTUNREACH: 'there is no route to its host',
  ENETUNREACH: 'there is no route to its host',
  EADDRNOTAVAIL: 'there is no route to its host',
  EPROTO: 'no secure connection could be agreed on',
  CONNECT_TIMEOUT: 'it did not accept a connection in time',
}

const BAD_HANDSHAKE = /CERT|^ERR_SSL|^ERR_TLS|^UNABLE_TO_/
const NOT_SENT = new Set(['ERR_INVALID_CHAR', 'ERR_INVALID_HTTP_TOKEN', 'PROXY_REFUSED'])
const DROPPED = new Set(['ECONNRESET', 'EPIPE'])

/** The system's own time-out has one code for a connection that was never made and for one that went silent. */
function causeOf(error: unknown): string {
  const { syscall } = (error instanceof AggregateError ? error.errors[0] : error) ?? {}
  return codeOf(error) === 'ETIMEDOUT' && syscall === 'connect' ? 'CONNECT_TIMEOUT' : (codeOf(error) ?? '')
}

/** The request never left this machine, or never got past the handshake. */
export function neverConnected(error: unknown): boolean {
  const code = causeOf(error)
  return code in NEVER_CONNECTED || BAD_HANDSHAKE.test(code) || NOT_SENT.has(code)
}

export function wasDropped(error: unknown): boolean {
  return DROPPED.has(codeOf(error) ?? '')
}

export function describeFailure(error: unknown): string {
  if (wasDropped(error)) return 'the connection was closed before the response was complete'
  return NEVER_CONNECTED[causeOf(error)] ?? messageOf(error)
}

/** `Retry-After` is a number of seconds or a date. */
export function retryAfterMs(value: string | number | undefined): number | null {
  if (value === undefined || value === '') return null
  const ms = Number.isNaN(Number(value)) ? Date.parse(String(value)) - Date.now() : Number(value) * 1000
  return Number.isNaN(ms) ? null : Math.max(0, ms)
}
