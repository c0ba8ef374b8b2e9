// Feeds mutated input to the readers of claims, packs, transcripts and bundles.
//   node scripts/fuzz.ts [ROUNDS] [FIRST_SEED] [READER…]
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fuzz, TARGETS } from './fuzz/targets.ts'

const [rounds = '2000', from = String(Date.now() % 1e9), ...names] = process.argv.slice(2)
const unknown = names.find((name) => !Object.hasOwn(TARGETS, name))
if (unknown !== undefined) {
  console.error(`There is no reader "${unknown}". There are: ${Object.keys(TARGETS).join(', ')}`)
  process.exit(2)
}
const scratch = mkdtempSync(join(tmpdir(), 'checkride-fuzz-'))
for (const [name, target] of Object.entries(TARGETS)) {
  if (names.length > 0 && !names.includes(name)) continue
  const faults = await fuzz(target, { from: Number(from), rounds: Number(rounds) }, scratch)
  console.log(
    [`${name}: ${faults.length} faults in ${rounds} rounds from seed ${from}`, ...faults.slice(0, 5)].join('\n'),
  )
  if (faults.length > 0) process.exitCode = 1
}
rmSync(scratch, { recursive: true })
