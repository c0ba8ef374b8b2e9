// Loaded by bin/checkride.js on any Node: keep to Node 12's syntax.
import { existsSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), '../..')
export const TOOLS = join(ROOT, '.tools')

/**
 * Where the fetched Node goes. It counts only once `marker` exists, which is written last.
 * @param {string} tools
 * @returns {{ folder: string, executable: string, marker: string }}
 */
export function nodeLayout(tools) {
  const folder = join(tools, 'node')
  const executable = join(folder, process.platform === 'win32' ? 'node.exe' : 'bin/node')
  return { folder, executable, marker: join(folder, '.complete') }
}

/**
 * @param {string} [tools]
 * @returns {string | null}
 */
export function fetchedNode(tools = TOOLS) {
  const { executable, marker } = nodeLayout(tools)
  return existsSync(marker) && existsSync(executable) ? executable : null
}

/**
 * This process's environment, in which `node` means the given one.
 * @param {string} node
 * @returns {NodeJS.ProcessEnv}
 */
export function withNodeFirst(node) {
  // Windows spells it "Path", and a copy of the environment no longer ignores case.
  const key = (process.platform === 'win32' && Object.keys(process.env).find((name) => /^path$/i.test(name))) || 'PATH'
  return { ...process.env, [key]: [dirname(node), process.env[key]].filter(Boolean).join(delimiter) }
}
