import { dirname, resolve } from 'node:path'
import { LIMITS } from '../../src-shared/limits.ts'
import { type Config, configSchema } from '../../src-shared/pack/config.ts'
import { parseConfig } from '../../src-shared/pack/parse-config.ts'
import { UserError } from '../../src-shared/problem.ts'
import { findConfigFiles } from './project-folder.ts'
import { readText, shownPath } from './read-text.ts'

export interface Project {
  folder: string
  configFile: string | null
  config: Config
}

export function loadConfig(file: string, cwd: string): Config {
  const shown = shownPath(file, cwd)
  return parseConfig(readText(file, LIMITS.packBytes, shown), shown)
}

export function loadProject(cwd: string): Project {
  const [configFile, twin] = findConfigFiles(cwd)
  if (!configFile) return { folder: resolve(cwd), configFile: null, config: configSchema.parse({}) }
  if (twin) {
    const at = { file: shownPath(twin, cwd) }
    throw new UserError({ at, message: 'checkride.yaml stands beside this file', fix: 'merge the two into one' })
  }
  return { folder: dirname(configFile), configFile, config: loadConfig(configFile, cwd) }
}
