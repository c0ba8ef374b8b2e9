import { createHmac } from 'node:crypto'
import { mapStrings } from '../../src-shared/json.ts'
import { literally } from '../../src-shared/text/literally.ts'
import { tokenKey } from './key.ts'
import { encodedSpellings } from './spellings.ts'

const TOKEN = /\[secret:[a-z]{10}\]/g

/** Anything shorter cannot be told from ordinary text. */
export const MIN_LENGTH = 4

/** Below this, a secret is replaced only where it stands as a word, so that "pass" leaves "passenger" alone. */
const DISTINCTIVE_LENGTH = 8

/** Keys like our own are left alone, or a password such as "question" would take a record apart. */
const FIELD_NAME = /^[a-z_]+$/

export function asPattern(spelling: string): string {
  const literal = literally(spelling)
  return spelling.length >= DISTINCTIVE_LENGTH ? literal : `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`
}

let hmacKey: Buffer | undefined

/** Letters only, so that no grader can take part of a token for a number. */
export function tokenFor(secret: string): string {
  hmacKey ??= tokenKey()
  const digest = createHmac('sha256', hmacKey).update(secret).digest().subarray(0, 10)
  return `[secret:${String.fromCharCode(...digest.map((byte) => 97 + (byte % 26)))}]`
}

/**
 * Replaces secrets with keyed tokens. A secret gets the same token wherever it appears, so a task and its
 * evidence still agree once both are redacted, and what is stored grades the same for ever.
 */
export class Secrets {
  readonly #values: readonly string[]
  readonly #secretBySpelling = new Map<string, string>()
  readonly #pattern: RegExp | null
  readonly #tokenFor: (secret: string) => string

  /** `tokens` are those that another process, with another key, has given to some of the values. */
  constructor(values: Iterable<string>, tokens: ReadonlyMap<string, string> = new Map()) {
    this.#tokenFor = (secret) => tokens.get(secret) ?? tokenFor(secret)
    this.#values = [...new Set(values)].filter((value) => value.length >= MIN_LENGTH)
    for (const secret of this.#values) {
      for (const spelling of encodedSpellings(secret)) this.#secretBySpelling.set(spelling, secret)
    }
    for (const secret of this.#values) this.#secretBySpelling.set(secret, secret)
    const longestFirst = [...this.#secretBySpelling.keys()].sort((a, b) => b.length - a.length)
    // Tokens match first and are kept, so redacting twice changes nothing.
    const alternatives = [TOKEN.source, ...longestFirst.map(asPattern)]
    this.#pattern = this.#values.length === 0 ? null : new RegExp(alternatives.join('|'), 'g')
  }

  /** A copy of `value` with every secret in its strings replaced. */
  redact<T>(value: T): T {
    const pattern = this.#pattern
    if (pattern === null) return value
    const hide = (text: string): string =>
      text.replace(pattern, (spelling) => {
        const secret = this.#secretBySpelling.get(spelling)
        return secret === undefined ? spelling : this.#tokenFor(secret)
      })
    return mapStrings(value, hide, (key) => (FIELD_NAME.test(key) ? key : hide(key)))
  }

  /** Puts back the secrets that this set knows. Tokens for any others stay. */
  restore<T>(value: T): T {
    if (!holdsToken(value)) return value
    const secretByToken = new Map(this.#values.map((secret) => [this.#tokenFor(secret), secret]))
    const reveal = (text: string): string => text.replace(TOKEN, (token) => secretByToken.get(token) ?? token)
    return mapStrings(value, reveal, reveal)
  }
}

export function tokensIn(value: unknown): string[] {
  return JSON.stringify(value).match(TOKEN) ?? []
}

export function holdsToken(value: unknown): boolean {
  return JSON.stringify(value).search(TOKEN) !== -1
}
