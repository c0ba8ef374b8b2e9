import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '../system/hash.ts'
import { homeFolder } from '../system/places.ts'
import { writeWhole } from '../system/write-whole.ts'

/** Kept outside the folder, which could otherwise vouch for itself. A file each, so no two writers collide. */
function markerFor(folder: string): string {
  return join(homeFolder(), 'trusted-folders', sha256(realpathSync(folder)))
}

export function isTrusted(folder: string): boolean {
  return existsSync(markerFor(folder))
}

export function trust(folder: string): Promise<void> {
  return writeWhole(markerFor(folder), `${folder}\n`)
}
