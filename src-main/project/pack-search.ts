import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { LIMITS } from '../../src-shared/limits.ts'
import { plainlyNoPack } from '../../src-shared/pack/recognise.ts'
import { type Problem, UserError } from '../../src-shared/problem.ts'
import { readText, shownPath, unreadable } from './read-text.ts'

export interface PackSearch {
  /** Absolute, in the order given; a folder's files sorted by name. */
  files: string[]
  /** Files in the folders that could have been packs by their names, but hold something else. */
  leftOut: string[]
}

const PACK_NAME = /\.(?:ya?ml|json|csv|tsv)$/i
const OTHER_FOLDER = /^(?:\..*|node_modules|fixtures|__pycache__|__MACOSX)$/
const OTHER_FILE =
  /^(?:\..*|~\$.*|checkride\.ya?ml|(?:package(?:-lock)?|[jt]sconfig(?:\..+)?|.+\.schema)\.json|pnpm-.+\.yaml)$/i

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false
}

/** A file that cannot be read is kept, so that loading it says what is wrong. */
function holdsSomethingElse(file: string): boolean {
  try {
    return plainlyNoPack(readText(file, LIMITS.packBytes), basename(file))
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}

function entriesOf(folder: string, cwd: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch (error) {
    throw unreadable(shownPath(folder, cwd), error)
  }
}

function* candidatesIn(folder: string, cwd: string, visited: Set<string>): Generator<string> {
  const real = realpathSync(folder)
  if (visited.has(real)) return
  visited.add(real)
  for (const entry of entriesOf(folder, cwd)) {
    const path = join(folder, entry.name)
    if (entry.isDirectory() || (entry.isSymbolicLink() && existsSync(path) && isFolder(path))) {
      const isPythonEnvironment = existsSync(join(path, 'pyvenv.cfg'))
      if (!OTHER_FOLDER.test(entry.name) && !isPythonEnvironment) yield* candidatesIn(path, cwd, visited)
    } else if (PACK_NAME.test(entry.name) && !OTHER_FILE.test(entry.name) && !entry.isFIFO()) {
      yield path
    }
  }
}

/** Two names for one file, through a link or a difference in case, have the same identity. */
function identity(file: string): string {
  try {
    return realpathSync.native(file)
  } catch {
    return file
  }
}

/** A file that is named is always taken for a pack. In a folder, only what plainly is none is left out. */
export function searchPacks(paths: string[], cwd: string): PackSearch {
  const files = new Map<string, string>()
  const leftOut = new Set<string>()
  const problems: Problem[] = []
  for (const path of paths.map((typed) => resolve(cwd, typed))) {
    const shown = shownPath(path, cwd)
    let found = [path]
    try {
      if (statSync(path).isDirectory()) {
        const candidates = [...candidatesIn(path, cwd, new Set())]
        for (const other of candidates.filter(holdsSomethingElse)) leftOut.add(other)
        found = candidates.filter((file) => !leftOut.has(file))
      }
    } catch (error) {
      problems.push(...(error instanceof UserError ? error : unreadable(shown, error)).problems)
    }
    if (found.length === 0) {
      const fix = 'name a .yaml, .json or .csv file of tasks; "checkride init" writes an example'
      problems.push({ at: { file: shown }, message: 'no packs were found in this folder', fix })
    }
    for (const file of found) if (!files.has(identity(file))) files.set(identity(file), file)
  }
  if (paths.length === 0) problems.push({ message: 'no pack was named', fix: 'name a pack file, or a folder of them' })
  if (problems.length > 0) throw new UserError(problems)
  return { files: [...files.values()], leftOut: [...leftOut].filter((file) => !files.has(identity(file))) }
}
