import { unescape as decodeLeniently } from 'node:querystring'
import { isRecord } from '../../src-shared/json.ts'
import { fillVariables, referencesIn, type Variables } from '../../src-shared/pack/variables.ts'

const SECRET_WORD =
  /(^|_)(api_?key|\w*token|\w*secret|\w*passw(or)?d|key|pass|pwd?|pat|passphrase|credentials?|auth|authorization|cookie|sig|signature)s?(_|$)/

/** Names that mention a secret but hold something about it. */
const ABOUT_A_SECRET =
  /_(file|path|dir|url|uri|sock|name|type|mode|method|user|username|header|enabled|ttl)$|^(old)?pwd$|^max_/

const HARMLESS_HEADER = /^(accept(-.*)?|content-type|user-agent|referer|origin|host|cache-control|.*-version)$/i

/** Inherited variables are not the user's word that something is secret, so only distinctive values count. */
const AMBIENT_MIN_LENGTH = 8

function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toLowerCase()
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words)
}

/** Long, unbroken, and with a run that mixes letters and digits: what keys look like, and names and versions do not. */
function looksGenerated(value: string): boolean {
  if (!/^[\w+/=.~-]{16,}$/.test(value) || value.startsWith('/')) return false
  return value.split(/[-_./]/).some((run) => run.length >= 10 && /\d/.test(run) && /[a-z]/i.test(run))
}

/** Passwords and keys in the addresses within a text, both as written and decoded. */
function inAddresses(text: string): string[] {
  const passwords = [...text.matchAll(/:\/\/([^\s/:@]*)(?::([^\s/@]*))?@/g)].map(
    ([, user = '', password]) => password || (looksGenerated(user) ? user : ''),
  )
  const parameters = [...text.matchAll(/[?&]([\w.-]+)=([^\s&#"']+)/g)].flatMap(([, name = '', value = '']) =>
    // "key" and the like also name plain look-ups, as in ?key=price.
    isSecretName(name) && (value.length >= AMBIENT_MIN_LENGTH || /token|secret|pass|api/i.test(name)) ? value : [],
  )
  return [...passwords, ...parameters].flatMap((secret) => [secret, decodeLeniently(secret)])
}

/** Credentials written into a command line: `Bearer X`, `--token X`, `API_KEY=X`. */
function inCommand(command: string): string[] {
  const bearers = [...command.matchAll(/\b(?:Bearer|Basic) ([\w+/=.~-]{8,})/g)].map(([, value = '']) => value)
  const named = [...command.matchAll(/(?:--([\w-]+)[= ]|([\w-]+)(?:=|: ))["']?([\w+/=.~-]{8,})/g)].flatMap(
    ([, flag, variable, value = '']) => (isSecretName(flag ?? variable ?? '') ? value : []),
  )
  return [...bearers, ...named]
}

/** `Bearer abc` hides only `abc`, since that is the part that gets echoed; a cookie header hides each value. */
function credentialsOf(name: string, value: string): string[] {
  if (/cookie/i.test(name)) {
    const values = value.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1).trim())
    return [value, ...values.filter((part) => part.length >= AMBIENT_MIN_LENGTH)]
  }
  const [, scheme = '', credential = value] = /^(Bearer|Basic|Token|Bot|ApiKey|Key) +(\S+)$/i.exec(value) ?? []
  if (scheme.toLowerCase() !== 'basic') return [credential]
  return [credential, /^[^:]*:([ -~]+)$/.exec(Buffer.from(credential, 'base64').toString())?.[1] ?? '']
}

function inHeaders(headers: Record<string, unknown>, variables: Variables): string[] {
  return Object.entries(headers).flatMap(([name, written]) => {
    if (typeof written !== 'string' || HARMLESS_HEADER.test(name)) return []
    const value = fillVariables(written, variables)
    if (isSecretName(name) || looksGenerated(value)) return credentialsOf(name, value)
    const fromVariables = referencesIn(written).map((reference) => variables[reference.name] ?? '')
    return fromVariables.filter((part) => part.length >= AMBIENT_MIN_LENGTH)
  })
}

/** The secrets that a task's or target's settings spell out or refer to. */
export function secretsInSettings(settings: unknown, variables: Variables, key = ''): string[] {
  if (Array.isArray(settings)) return settings.flatMap((item) => secretsInSettings(item, variables, key))
  if (isRecord(settings)) {
    if (key === 'headers') return inHeaders(settings, variables).filter(isSpelledOut)
    return Object.entries(settings).flatMap(([name, item]) => secretsInSettings(item, variables, name))
  }
  if (typeof settings !== 'string') return []
  const text = fillVariables(settings, variables)
  return [
    ...referencesIn(settings).flatMap(({ name }) => (isSecretName(name) ? (variables[name] ?? []) : [])),
    ...(isSecretName(key) && text.length >= AMBIENT_MIN_LENGTH ? credentialsOf(key, text) : []),
    ...(key === 'run' || text.startsWith('cmd:') ? inCommand(text) : []),
    ...inAddresses(text),
  ].filter(isSpelledOut)
}

function isSpelledOut(value: string): boolean {
  return !value.includes('${') && !value.includes('{{')
}

/** Secrets that no setting mentions, but that an agent or a command can read and print. */
export function secretsInEnvironment(inherited: Variables, envFile: Record<string, string>): string[] {
  const named = [...Object.entries(inherited), ...Object.entries(envFile)].flatMap(([name, value = '']) => [
    ...(isSecretName(name) && value.length >= AMBIENT_MIN_LENGTH ? [value] : []),
    ...inAddresses(value).filter((secret) => secret.length >= AMBIENT_MIN_LENGTH),
  ])
  return [...named, ...Object.values(envFile).filter(looksGenerated)]
}
