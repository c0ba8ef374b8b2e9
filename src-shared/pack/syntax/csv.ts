import { LIMITS } from '../../limits.ts'
import { type Problem, UserError } from '../../problem.ts'
import { type Locate, tooManyValues } from './tree.ts'

export interface Row {
  line: number
  cells: string[]
  /** In a text, where each cell ends, counted from the start of the row. */
  ends?: number[]
  /** In a workbook, by a cell's index: its date in a form that has one reading. */
  dates?: Map<number, string>
  /** In a workbook, by a cell's index: why it has no value. */
  unusable?: Map<number, Omit<Problem, 'at'>>
}

export interface Table {
  /** Empty for a workbook's sheet. */
  delimiter: string
  header: Row
  rows: Row[]
}

/** A cell's position is one number, as an offset is: its line times this, plus its column. */
const COLUMNS = LIMITS.packValues + 1

/** How far down a header is looked for, past titles and notes. */
export const PREAMBLE_LINES = 50

export function cellAt(line: number, index: number): number {
  return line * COLUMNS + index
}

/** A place in a CSV file has the cell's number as its column, which is what a spreadsheet shows. */
export function cellLocator(file: string): Locate {
  return (at) => ({ file, line: Math.max(1, Math.floor(at / COLUMNS)), column: (at % COLUMNS) + 1 })
}

/** `="007"` is how a value is kept from a spreadsheet's number parser. */
export function cleanCell(cell: string): string {
  const text = cell.trim()
  return text.startsWith('="') ? (/^="([^"]*)"$/.exec(text)?.[1] ?? text) : text
}

function findHeader(text: string, isHeading: (cell: string) => boolean): { index: number; delimiter: string } | null {
  const lines = text.split('\n', PREAMBLE_LINES)
  const declared = /^"?sep=(.)/i.exec(lines[0] ?? '')?.[1]
  let best = { index: -1, delimiter: ',', score: 0 }
  for (const [index, line] of lines.entries()) {
    for (const delimiter of new Set([declared ?? ',', ',', ';', '\t', '|'])) {
      const cells = line.split(delimiter, 200).map((cell) => cell.slice(0, 200).replaceAll('"', ''))
      const score = cells.filter(isHeading).length
      if (score > best.score) best = { index, delimiter, score }
    }
    // A title may be one known word, such as "Notes"; a header has more.
    if (best.score > 1) break
  }
  return best.score > 0 ? best : null
}

/** Past the quote that closes the cell opened at `open`, or -1. */
function quotedEnd(text: string, open: number): number {
  let close = text.indexOf('"', open + 1)
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2)
  return close < 0 ? -1 : close + 1
}

/**
 * A quote inside a bare cell (`5" disk`) is text, but a quoted cell must end at its closing quote: otherwise one
 * stray quote would swallow the rows up to the next. csv-parse relaxes both rules or neither.
 * With no `file` the rows were pasted, and a spreadsheet copies a cell that starts with a quoted word as it is.
 */
export function* rowsOf(text: string, firstLine: number, delimiter: string, file?: string): Generator<Row> {
  const bareFrom = (start: number): string => {
    let end = start
    while (end < text.length && text[end] !== delimiter && text[end] !== '\n') end++
    return text.slice(start, end)
  }
  let line = firstLine
  let [row, rowStart]: [Row, number] = [{ line, cells: [], ends: [] }, 0]
  const refuse = (problem: Omit<Problem, 'at'>): UserError =>
    new UserError({ ...problem, at: { file: file ?? 'rows', line, column: row.cells.length + 1 } })
  for (let index = 0, count = 0; index <= text.length; index++, count++) {
    if (count > LIMITS.packValues) throw refuse(tooManyValues())
    let cell = bareFrom(index)
    const open = cell.trimStart().startsWith('"') ? text.indexOf('"', index) : -1
    const end = open < 0 ? -1 : quotedEnd(text, open)
    const rest = end < 0 ? null : bareFrom(end)
    // What runs over a tab was opened by a stray quote, and closed by one in another cell.
    const isPastedWhole = rest?.trim() === '' && !text.slice(open, end).includes('\t')
    if (open >= 0 && (file !== undefined || isPastedWhole)) {
      if (rest?.trim() !== '') {
        throw refuse({
          message: 'a quoted cell is not closed properly',
          fix: 'end the cell with ", and double each " inside it',
        })
      }
      cell = text.slice(open + 1, end - 1).replaceAll('""', '"')
      line += cell.split('\n').length - 1
      index = end + rest.length
    } else index += cell.length
    row.cells.push(cleanCell(cell))
    row.ends?.push(index - rowStart)
    if (text[index] === delimiter) continue
    yield row
    row = { line: ++line, cells: [], ends: [] }
    rowStart = index + 1
  }
}

/** Blank rows, comments, and the fence around a table copied from a chat. */
export function isFiller({ cells: [first = '', ...rest] }: Row): boolean {
  return /^(?:$|#|```)/.test(first) && rest.every((cell) => cell === '')
}

/** The header and rows of a CSV file, whatever its delimiter and whatever stands above the header. */
export function readTable(source: string, file: string, isHeading: (cell: string) => boolean): Table | null {
  const text = source.replace(/\r\n?/g, '\n')
  if (text.trim() === '') return null
  const found = findHeader(text, isHeading)
  if (!found) {
    throw new UserError({
      at: { file, line: 1, column: 1 },
      message: 'no header row was found',
      fix: 'start with a row of keys, such as: id,question,ground_truth.method,ground_truth.value',
    })
  }
  const { delimiter } = found
  const start = text.split('\n', found.index).reduce((length, line) => length + line.length + 1, 0)
  const rows: Row[] = []
  for (const row of rowsOf(text.slice(start), found.index + 1, delimiter, file)) if (!isFiller(row)) rows.push(row)
  const header = rows.shift()
  return header ? { delimiter, header, rows } : null
}
