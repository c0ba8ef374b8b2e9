import { statSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { LIMITS } from '../../src-shared/limits.ts'
import { readText } from './read-text.ts'

/** The variables in a folder's `.env`. A folder of that name is a Python environment, and holds none. */
export function readEnvFile(folder: string): Record<string, string> {
  const file = join(folder, '.env')
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats || stats.isDirectory()) return {}
  return { ...parseEnv(readText(file, LIMITS.packBytes).replace(/\r\n?/g, '\n')) } as Record<string, string>
}
