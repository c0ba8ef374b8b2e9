// An entry point of the build: a process that answers each query that it is sent with the rows.
import { existsSync } from 'node:fs'
import Database from 'better-sqlite3'
import type { Json } from '../../../../src-shared/json.ts'
import { messageOf } from '../../../../src-shared/problem.ts'
import { sha256 } from '../../../system/hash.ts'
import { piecesOf } from '../disk/pieces.ts'
import { exactNumber, ONLY_SELECT, Rows, requireSelect } from './rows.ts'
import type { SqliteAnswer, SqliteQuery } from './sqlite.ts'

function cellOf(cell: unknown): Json {
  if (typeof cell === 'bigint') return exactNumber(String(cell))
  if (cell instanceof Uint8Array) return { sha256: sha256(cell) }
  return typeof cell === 'number' && !Number.isFinite(cell) ? String(cell) : (cell as Json)
}

/**
 * Opening a database in WAL mode that nobody has open makes two files beside it, which only a connection that may
 * write removes again. They would show as a change to the folder.
 */
function wouldLeaveFiles(file: string): boolean {
  const [header] = piecesOf(file)
  return header?.[18] === 2 && !existsSync(`${file}-wal`)
}

function rowsOf({ file, query, timeoutMs }: SqliteQuery): string {
  requireSelect(query)
  const timeout = Math.ceil(timeoutMs)
  const database = new Database(file, { readonly: !wouldLeaveFiles(file), fileMustExist: true, timeout })
  try {
    database.pragma('query_only = true')
    const statement = database.prepare<[], unknown[]>(query)
    if (!statement.readonly || !statement.reader) throw new Error(ONLY_SELECT)
    const rows = new Rows(statement.columns().map(({ name }) => name))
    for (const cells of statement.raw().safeIntegers().iterate()) rows.add(cells.map(cellOf))
    return rows.text
  } finally {
    database.close()
  }
}

function answer(asked: SqliteQuery): SqliteAnswer {
  try {
    return { rows: rowsOf(asked) }
  } catch (error) {
    return { complaint: messageOf(error) }
  }
}

process.on('message', (asked: SqliteQuery) => process.send?.(answer(asked)))
