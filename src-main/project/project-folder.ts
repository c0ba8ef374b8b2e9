import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'

const CONFIG_NAMES = ['checkride.yaml', 'checkride.yml']

export function isSettings(path: string): boolean {
  return CONFIG_NAMES.includes(basename(path))
}

/** The settings files of the nearest folder, at or above `cwd`, that has any. */
export function findConfigFiles(cwd: string): string[] {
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
