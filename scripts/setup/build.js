import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { say } from './messages.js'
import { npmScript } from './npm.js'
import { withNodeFirst } from './paths.js'
import { mustRun } from './run.js'

const INPUTS = /^(src-.+|scripts|resources|examples|task-packs|package(-lock)?\.json|tsconfig.*|electron\.vite\..+)$/
const BY_PRODUCTS = /^\.|^(node_modules|__pycache__)$|\.tsbuildinfo$/

/** In a folder that every build empties, so a build made by hand from other sources takes the stamp with it. */
const STAMP = 'out/main/.built'

/**
 * @param {string} root
 * @param {string} path
 * @returns {string[]}
 */
function filesAt(root, path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : []
  return readdirSync(join(root, path))
    .filter((name) => !BY_PRODUCTS.test(name))
    .flatMap((name) => filesAt(root, `${path}/${name}`))
}

/**
 * @param {string} root
 * @returns {string}
 */
function hashOfSources(root) {
  const hash = createHash('sha256')
  const inputs = readdirSync(root).filter((name) => INPUTS.test(name))
  for (const file of inputs.flatMap((name) => filesAt(root, name)).sort()) {
    const bytes = readFileSync(join(root, file))
    hash.update(`${file}\0${bytes.length}\0`).update(bytes)
  }
  return hash.digest('hex')
}

/**
 * @param {string} root
 * @param {string} sources
 * @returns {string} the sources' hash, then every file that the build left
 */
function describeBuild(root, sources) {
  return [sources, ...filesAt(root, 'out').sort()].join('\n')
}

/**
 * @param {string} node
 * @param {string} root
 */
export async function ensureBuild(node, root) {
  const stamp = join(root, STAMP)
  // Hashed first, so an edit made during the build causes another.
  const sources = hashOfSources(root)
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === describeBuild(root, sources)) return
  say('building')
  rmSync(stamp, { force: true })
  await mustRun(node, [npmScript(node), 'run', 'build'], {
    cwd: root,
    env: { ...withNodeFirst(node), NODE_ENV: 'production' },
    problem: 'The build failed.',
    fix: 'mend the error above; "npm run build" shows all of the output.',
  })
  writeFileSync(stamp, describeBuild(root, sources))
}
