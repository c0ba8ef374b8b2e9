import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { LIMITS } from '../../src-shared/limits.ts'
import { type Config, configSchema } from '../../src-shared/pack/config.ts'
import { parseConfig } from '../../src-shared/pack/parse-config.ts'
import { UserError } from '../../src-shared/problem.ts'
import { readText, shownPath } from './read-text.ts'

export interface Project {
  folder: string
  configFile: string | null
  config: Config
}

const CONFIG_NAMES = ['checkride.yaml', 'checkride.yml']

/** The settings files of the nearest folder, at or above `cwd`, that has any. */
function findConfigFiles(cwd: string): string[] {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    const files = CONFIG_NAMES.map((name) => join(folder, name)).filter((file) => existsSync(file))
    if (files.length > 0 || dirname(folder) === folder) return files
  }
}

/** The folder of the nearest `checkride.yaml`, else `cwd`. It works even when that file is broken. */
export function findProjectFolder(cwd: string): string {
  const [file] = findConfigFiles(cwd)
  return file ? dirname(file) : resolve(cwd)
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
