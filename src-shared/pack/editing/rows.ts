// Edits of packs with a task on each row. Each answers with the new text, in which nothing else has moved.
import { isRecord, parseOrUndefined } from '../../json.ts'
import { isHeading } from '../reading/csv-tasks.ts'
import { asName } from '../reading/shapes.ts'
import { type Row, readTable } from '../syntax/csv.ts'
import { removeValue, setValue } from './edit.ts'
import { splice } from './part.ts'
import { readSource } from './source.ts'
import { nodeOf } from './values.ts'

/** One key of one task, with its new text. Null takes the key out. */
export interface TaskChange {
  id: string
  key: string
  value: string | null
}

export function withChangedLine(text: string, { id, key, value }: TaskChange): string {
  return text.replace(/\{.*\}/g, (line) => {
    const task = parseOrUndefined(line)
    if (!isRecord(task) || String(task.id) !== id) return line
    const source = readSource(line, 'json')
    return value === null ? removeValue(source, [key]) : setValue(source, [key], nodeOf(value))
  })
}

function withCell(written: string, { ends = [] }: Row, column: number, cell: string, delimiter: string): string {
  const safe = /^[\p{L}\p{N} .]*$/u.test(cell) ? cell : `"${cell.replaceAll('"', '""')}"`
  const [before = -1, own, last = 0] = [ends[column - 1], ends[column], ends.at(-1)]
  return own === undefined
    ? splice(written, last, last, delimiter.repeat(column - ends.length + 1) + safe)
    : splice(written, before + 1, own, safe)
}

/** A column that is missing is added to every row, since other programs want rows of one length. */
export function withChangedCell(text: string, file: string, { id, key, value }: TaskChange): string {
  const table = readTable(text, file, isHeading)
  if (!table) return text
  const { header, delimiter } = table
  const [ids = 0, found = -1] = ['id', key].map((name) => header.cells.findIndex((cell) => asName(cell) === name))
  const column = found < 0 ? header.cells.length : found
  const [lines, rows] = [text.split('\n'), [header, ...table.rows]]
  const changed = rows.map((row, index) => {
    const written = lines.slice(row.line - 1, (rows[index + 1]?.line ?? Infinity) - 1).join('\n')
    const isOwn = row !== header && row.cells[ids] === id
    const cell = isOwn ? (value ?? '') : row.cells[ids] === header.cells[ids] ? key : ''
    return isOwn || found < 0 ? withCell(written, row, column, cell, delimiter) : written
  })
  return [...lines.slice(0, header.line - 1), ...changed].join('\n')
}
