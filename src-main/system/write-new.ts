import { lstatSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { UserError } from '../../src-shared/problem.ts'
import { codeOf } from './errors.ts'
import { cannotWrite, prepareToWrite } from './write-whole.ts'

function alreadyThere(file: string): UserError {
  return new UserError({ at: { file }, message: 'this file exists, and is never overwritten', fix: 'name a new file' })
}

/** Refuses now, before any work is done, a file that `writeNew` would refuse. */
export function prepareNew(file: string): void {
  prepareToWrite(file)
  if (lstatSync(file, { throwIfNoEntry: false })) throw alreadyThere(file)
}

export async function writeNew(file: string, text: string): Promise<void> {
  prepareNew(file)
  await writeFile(file, text, { flag: 'wx', flush: true }).catch((error: unknown) => {
    throw codeOf(error) === 'EEXIST' ? alreadyThere(file) : cannotWrite(file, codeOf(error), error)
  })
}
