import { execFile } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Run } from '../../../src-shared/results/run.ts'
import { checkrideVersion } from '../../system/places.ts'

const GIT_TIMEOUT_MS = 3000

export function environment(): Run['environment'] {
  return {
    checkride: checkrideVersion(),
    node: process.versions.node,
    platform: `${process.platform}-${process.arch}`,
    ci: Boolean(process.env.CI),
  }
}

function isUnderGit(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isUnderGit(dirname(folder)))
}

/** Null outside a repository, before its first commit, or without git. */
export async function gitState(cwd: string): Promise<Run['git']> {
  if (!process.env.GIT_DIR && !(existsSync(cwd) && isUnderGit(realpathSync(cwd)))) return null
  const args = ['--no-optional-locks', '-c', 'core.fsmonitor=false', 'status', '--porcelain=v2', '--branch', '-uno']
  return new Promise((resolve) => {
    execFile('git', args, { cwd, timeout: GIT_TIMEOUT_MS, windowsHide: true }, (error, status) => {
      const commit = /^# branch\.oid ([0-9a-f]+)$/m.exec(status)?.[1]
      const branch = /^# branch\.head (?!\(detached\))(.+)$/m.exec(status)?.[1] ?? null
      resolve(error || !commit ? null : { commit, branch, dirty: /^[12u] /m.test(status) })
    })
  })
}
