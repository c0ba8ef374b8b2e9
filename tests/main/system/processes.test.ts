import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { spawnOwned } from '../../../src-main/system/processes.ts'

test("a child is not given Checkride's own credentials", async () => {
  const env = { CHECKRIDE_SIGNING_KEY: 'a', CHECKRIDE_TOKEN: 'b', CHECKRIDE_DATABASE: 'c', CHECKRIDE_HOME: 'kept' }
  const child = spawnOwned(process.execPath, ['-p', 'Object.keys(process.env).join()'], { env, stdio: 'pipe' })
  expect((await text(child.stdout)).match(/CHECKRIDE_\w+/g)).toEqual(['CHECKRIDE_HOME'])
})
