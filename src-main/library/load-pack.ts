import type { Pack } from '../../src-shared/pack/pack.ts'
import { loadPack as loadFrom } from '../project/packs.ts'

/** Reads and validates one pack file. Throws a `UserError` that has the place of each problem. */
export function loadPack(file: string): Pack {
  return loadFrom(file, process.cwd())
}
