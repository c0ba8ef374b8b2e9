import { expect, test } from 'vitest'
import { fuzz, TARGETS } from '../../scripts/fuzz/targets.ts'
import { project } from '../support/project.ts'

test.each(Object.entries({ claims: 1000, packs: 150, transcripts: 2000, bundles: 25 }))(
  'mutated %s are read or refused, and never break the reader',
  async (name, rounds) => {
    expect(await fuzz(TARGETS[name], { from: 1, rounds }, project().folder)).toEqual([])
  },
)
