import { rmSync } from 'node:fs'
import { findProgram } from './find-program.js'
import { SetupError } from './messages.js'
import { mustRun } from './run.js'

const CHANNEL = ['--override-channels', '--channel', 'conda-forge']

/** @returns {string | null} */
export function findMicromamba() {
  return findProgram('micromamba')
}

/**
 * @param {string[]} args
 * @returns {Promise<string>}
 */
function micromamba(args) {
  return mustRun('micromamba', args, {
    problem: `"micromamba ${args[0]}" failed.`,
    fix: 'check that this machine can reach conda-forge, then run the command again.',
  })
}

/**
 * Installs into `folder`, replacing whatever an interrupted try left there.
 * @param {string} folder
 * @param {string} spec a package with its version, or the address of one build
 */
export async function createEnvironment(folder, spec) {
  rmSync(folder, { recursive: true, force: true })
  await micromamba(['create', '--yes', '--quiet', '--always-copy', '--prefix', folder, ...CHANNEL, spec])
}

/**
 * The address of one exact build, wherever this machine gets conda-forge from. It ends in the checksum, which
 * micromamba holds the download to.
 * @param {{ spec: string, sha256: string }} build
 * @returns {Promise<string>}
 */
export async function addressOf({ spec, sha256 }) {
  /** @type {{ result?: { pkgs?: { url: string, sha256: string }[] } }} */
  const { result } = JSON.parse(await micromamba(['search', '--json', ...CHANNEL, spec]))
  const found = result?.pkgs?.find((candidate) => candidate.sha256 === sha256)
  if (found) return `${found.url}#sha256:${sha256}`
  throw new SetupError(
    `conda-forge lists no build of ${spec} with the SHA-256 ${sha256}.`,
    'check which mirror micromamba uses ("micromamba info"), or set up where the official download can be reached.',
  )
}
