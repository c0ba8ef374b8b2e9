import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, TOOLS } from './paths.js'

const PACKAGE = join(ROOT, 'node_modules/electron')

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }
const EXECUTABLE = EXECUTABLES[process.platform] ?? 'electron'

/**
 * The Electron executable: the one in ELECTRON_OVERRIDE_DIST_PATH, else the official download, else the fall-back.
 * It only looks; importing the `electron` package would start a download.
 * @param {string} [tools]
 * @returns {string | null}
 */
export function findElectron(tools = TOOLS) {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  // The installer writes path.txt last.
  const official = existsSync(join(PACKAGE, 'path.txt')) ? [join(PACKAGE, 'dist')] : []
  const folders = override ? [override] : [...official, join(tools, 'electron')]
  return folders.map((folder) => join(folder, EXECUTABLE)).find(existsSync) ?? null
}
