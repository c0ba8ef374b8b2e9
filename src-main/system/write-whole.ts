import { accessSync, constants, createWriteStream, mkdirSync, realpathSync, statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { messageOf, UserError } from '../../src-shared/problem.ts'
import { codeOf } from './errors.ts'

const REASONS: Record<string, string> = {
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is a file',
  EEXIST: 'part of its path is a file',
}

export function cannotWrite(file: string, code: string | undefined, error?: unknown): UserError {
  return new UserError({
    at: { file },
    message: `cannot be written: ${REASONS[code ?? ''] ?? messageOf(error)}`,
    fix: code === 'ENOSPC' ? 'free some space, then try again' : 'name a file in a folder that you can write to',
  })
}

/** Makes the file's folder and refuses a bad path now, rather than after a long run. */
export function prepareToWrite(file: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true })
    const existing = statSync(file, { throwIfNoEntry: false })
    if (existing?.isDirectory()) throw cannotWrite(file, 'EISDIR')
    accessSync(existing && !existing.isFile() ? file : dirname(file), constants.W_OK)
  } catch (error) {
    throw error instanceof UserError ? error : cannotWrite(file, codeOf(error), error)
  }
}

/** Writes a file whole or not at all: a reader never sees half of it, and a failure keeps what was there. */
export async function writeWhole(file: string, content: string | AsyncIterable<string | Uint8Array>): Promise<void> {
  prepareToWrite(file)
  const chunks = typeof content === 'string' ? [content] : content
  const existing = statSync(file, { throwIfNoEntry: false })
  // Devices and pipes, such as /dev/stdout, cannot be replaced by a rename.
  const direct = existing !== undefined && (!existing.isFile() || file.startsWith('/dev/std'))
  const destination = existing && !direct ? realpathSync(file) : file
  const draft = direct ? file : `${destination}.${process.pid}.tmp`
  try {
    await pipeline(chunks, createWriteStream(draft, direct ? { flags: 'a' } : { flush: true }))
    if (!direct) await rename(draft, destination)
  } catch (error) {
    if (!direct) await rm(draft, { force: true })
    const code = codeOf(error)
    throw code?.startsWith('E') ? cannotWrite(file, code, error) : error
  }
}
