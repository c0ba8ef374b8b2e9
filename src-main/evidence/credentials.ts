import { isRecord, parseJsonKeepingIds } from '../../src-shared/json.ts'
import { tokenFor } from '../secrets/secrets.ts'

const CREDENTIAL_NAME = new RegExp(
  `^(${[
    '.*(apikey|password|passwd|passphrase|secret|secretkey|accesskey|privatekey|signingkey)',
    '(x?(access|refresh|id|auth|api|session|bearer|oauth))?token',
    '(proxy)?authorization',
    '(set)?cookies?',
    'credentials?',
  ].join('|')})$`,
)

/** What stands in for a credential: a secret's token, a mask, or a reference to a variable. */
const STAND_IN = /\[secret:[a-z]{10}\]|\[masked\]|\$\{\w+\}|^(Bearer|Basic|Token) /gi

const verdictByName = new Map<string, boolean>()
const MAX_REMEMBERED_NAMES = 10_000

function isCredentialName(name: string): boolean {
  const known = verdictByName.get(name)
  if (known !== undefined) return known
  const verdict = CREDENTIAL_NAME.test(
    name
      .slice(-100)
      .replace(/[^a-z]/gi, '')
      .toLowerCase(),
  )
  if (verdictByName.size < MAX_REMEMBERED_NAMES) verdictByName.set(name, verdict)
  return verdict
}

function isExposed(value: unknown): value is string {
  return typeof value === 'string' && value.replace(STAND_IN, '').trim() !== ''
}

/** The path of the first field that is named like a credential and holds text in the clear. */
export function findCredential(value: unknown, isNamed = false): string | null {
  if (typeof value !== 'object' || value === null) return isNamed && isExposed(value) ? '' : null
  for (const [key, item] of Object.entries(value)) {
    const below = findCredential(item, Array.isArray(value) ? isNamed : isCredentialName(key))
    if (below !== null) return below === '' ? key : `${key}.${below}`
  }
  return null
}

/** Agents often report a call's arguments as JSON text, which the grader reads like any others. */
function maskedArguments(text: string): string {
  try {
    const parsed = parseJsonKeepingIds(text)
    return findCredential(parsed) === null ? text : JSON.stringify(maskCredentials(parsed))
  } catch {
    return text
  }
}

/**
 * A copy in which `findCredential` finds nothing. Equal values get equal tokens, so an expected argument
 * and the call that had it still agree.
 */
export function maskCredentials<T>(value: T, key = ''): T {
  if (Array.isArray(value)) return value.map((item) => maskCredentials(item, key)) as T
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, maskCredentials(item, name)])) as T
  }
  if (key === 'parameters' && typeof value === 'string') return maskedArguments(value) as T
  return isCredentialName(key) && isExposed(value) ? (tokenFor(value) as T) : value
}
