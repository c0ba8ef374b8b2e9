import { messageOf, UserError } from '../../src-shared/problem.ts'
import { codeOf } from '../system/errors.ts'

const ELSEWHERE = 'or keep results elsewhere with --store DIR'

const EXPLANATIONS: [code: RegExp, message: string, fix: string][] = [
  [/^(SQLITE_FULL|ENOSPC)/, 'the disk is full', 'free some space, then resume the run; what was stored is kept'],
  [
    /^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)/,
    'the store cannot be written',
    `make it a folder that you can write to, ${ELSEWHERE}`,
  ],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    'the store is damaged, and has been left as it is',
    `restore it from a backup or move it aside, ${ELSEWHERE}`,
  ],
  [/^SQLITE_(BUSY|LOCKED)/, 'another program has kept the store locked', `close that program, ${ELSEWHERE}`],
  [/^SQLITE_IOERR/, 'the disk failed to read or write the store', `check its free space and health, ${ELSEWHERE}`],
]

/** Turns the failures that a user can do something about into a `UserError`, and passes on the rest. */
export function explainStoreError(error: unknown, file: string): unknown {
  const [, message, fix] = EXPLANATIONS.find(([code]) => code.test(codeOf(error) ?? '')) ?? []
  return message && fix ? new UserError({ at: { file }, message: `${message} (${messageOf(error)})`, fix }) : error
}
