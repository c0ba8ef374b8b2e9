import { collapseSpaces } from '../../src-shared/text/excerpt.ts'
import { terminalSafe } from '../../src-shared/text/terminal-safe.ts'

export type Cell = string | number | boolean | null

/** A spreadsheet runs a cell that starts like a formula, so such text gets the apostrophe that marks it as text. */
function csvCell(cell: Cell): string {
  const text = terminalSafe(String(cell ?? ''))
  const inert = /^\s*[=+\-@]/.test(text) && !/^-?\d+(\.\d+)?$/.test(text) ? `'${text}` : text
  return /[",;\n\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert
}

export function csvRow(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`
}

/** One line in which nothing is markup, a link or a mention. An underscore inside a word is no markup. */
export function markdownText(cell: Cell): string {
  return collapseSpaces(terminalSafe(String(cell ?? '')))
    .replace(/[\\`*[\]|~#$!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@|#(?=\d)|:(?=\/\/)|(?<=www)\./gi, '$&&#8203;')
}

export function markdownTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |\n`
  return line(header) + line(header.map(() => '---')) + rows.map((row) => line(row.map(markdownText))).join('')
}
