import Big from 'big.js'
import type { Json } from '../../../../src-shared/json.ts'
import { LIMITS, megabytes } from '../../../../src-shared/limits.ts'
import { counted } from '../../../../src-shared/text/excerpt.ts'

export const ONLY_SELECT = 'it must be one SELECT, which only reads'

export const TOO_LARGE = `its rows pass the limit of ${megabytes(LIMITS.readingBytes)}`

/** Comments may come first. This is for a clear message: it is the database that refuses to write. */
export function requireSelect(query: string): void {
  const start = query.replace(/--.*|\/\*[\s\S]*?\*\//g, ' ')
  if (!/^[\s(]*(select|with|values|table)\b/i.test(start)) throw new Error(ONLY_SELECT)
}

/** A number if that reads back as the same digits, else the digits. */
export function exactNumber(digits: string): number | string {
  const number = Number(digits)
  const isSafe = Math.abs(number) <= Number.MAX_SAFE_INTEGER
  return isSafe && (String(number) === digits || new Big(digits).eq(number)) ? number : digits
}

/** Gathers a query's rows as JSON text, within the limits. */
export class Rows {
  readonly #labels: string[]
  readonly #rows: string[] = []
  #bytes = 0

  constructor(columns: readonly string[]) {
    const twice = columns.find((name, index) => columns.indexOf(name) !== index)
    if (twice !== undefined) throw new Error(`two columns are named "${twice}", so rename one with AS`)
    this.#labels = columns.map((name) => `${JSON.stringify(name)}:`)
  }

  add(cells: readonly Json[]): void {
    const row = `{${cells.map((cell, index) => this.#labels[index] + JSON.stringify(cell)).join(',')}}`
    this.#bytes += Buffer.byteLength(row) + 1
    if (this.#bytes > LIMITS.readingBytes) throw new Error(TOO_LARGE)
    if (this.#rows.push(row) > LIMITS.readingRows) {
      throw new Error(`it passes the limit of ${counted(LIMITS.readingRows, 'row')}`)
    }
  }

  get text(): string {
    return `[${this.#rows.join(',')}]`
  }
}
