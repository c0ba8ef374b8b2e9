import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '../system/hash.ts'
import { checkrideVersion, shippedFile } from '../system/places.ts'

let name: string | undefined

/** Names this very program: its version, and a hash of its built code. */
export function thisBuild(): string {
  if (name) return name
  const folder = shippedFile('out', 'main')
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  const hashes = files.filter((file) => file.endsWith('.js')).map((file) => sha256(readFileSync(join(folder, file))))
  name = `${checkrideVersion()}+${sha256(hashes.sort().join()).slice(0, 16)}`
  return name
}
