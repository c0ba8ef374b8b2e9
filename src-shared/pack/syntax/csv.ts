import { CsvError, parse } from 'csv-parse/browser/esm/sync'
import { UserError } from '../../problem.ts'
import type { Locate } from './tree.ts'

export interface Row {
  line: number
  cells: string[]
}

export interface Table {
  delimiter: string
  header: Row
  rows: Row[]
}

/** A cell's position is one number, as an offset is: its line times this, plus its column. */
const COLUMNS = 2 ** 20

/** Twice what the widest spreadsheet holds. */
const MAX_LINE_CELLS = 32_768

/** How far down a header is looked for, past titles and notes. */
const PREAMBLE_LINES = 50

export function cellAt(line: number, index: number): number {
  return line * COLUMNS + index
}

/** A place in a CSV file has the cell's number as its column, which is what a spreadsheet shows. */
export function cellLocator(file: string): Locate {
  return (at) => ({ file, line: Math.max(1, Math.floor(at / COLUMNS)), column: (at % COLUMNS) + 1 })
}

/** `="007"` is how a value is kept from a spreadsheet's number parser. */
function cleanCell(cell: string): string {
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
  let line = found.index + 1
  const keep = (record: string[]): null => {
    const cells = record.slice(0, MAX_LINE_CELLS).map(cleanCell)
    const isComment = cells[0]?.startsWith('#') && cells.slice(1).every((cell) => cell === '')
    if (!isComment && cells.some(Boolean)) rows.push({ line, cells })
    for (const cell of record) if (cell.includes('\n')) line += cell.split('\n').length - 1
    line++
    return null
  }
  try {
    parse(text.slice(start), {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
      on_record: keep,
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new UserError({
      at: { file, line, column: typeof error.index === 'number' ? error.index + 1 : 1 },
      message: 'a quoted cell is not closed properly',
      fix: 'end the cell with ", and double each " inside it',
    })
  }
  const [header, ...body] = rows
  return header ? { delimiter, header, rows: body } : null
}
