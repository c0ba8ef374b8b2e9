import { chmodSync } from 'node:fs'
import { expect, test } from 'vitest'
import { BrowserPool } from '../../../src-main/observers/browser/pool.ts'
import { needsUnix } from '../../support/platform.ts'
import { project } from '../../support/project.ts'

test.each([
  [undefined, 0],
  [0, 0],
  [1, 1],
  [100, 4],
])('with %s attempts to come, %i spare browsers are started', async (toCome, spares) => {
  needsUnix('a Unix shell')
  const work = project()
  work.write('browser', `#!/bin/sh\necho 1 >> '${work.path('starts')}'\n`)
  chmodSync(work.path('browser'), 0o755)
  const pool = new BrowserPool({ env: { CHECKRIDE_BROWSER: work.path('browser') } })
  const need = { isWhole: true, isGated: false }
  await Promise.allSettled([pool.borrow(need), pool.borrow(need)])
  for (const _ of Array(6)) pool.prepare(need, toCome)
  await pool.close()
  expect(work.lines('starts')).toHaveLength(2 + spares)
})
