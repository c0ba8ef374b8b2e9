import { expect, test } from 'vitest'
import { serveAsset } from '../../../src-main/desktop/assets.ts'
import { project } from '../../support/project.ts'

const built = () =>
  project({ 'renderer/index.html': 'page', 'renderer/assets/index-a_1.js': 'script', 'private.js': 'private' }).path(
    'renderer',
  )

test.each([
  ['checkride://studio/', 'page'],
  ['checkride://studio/#screen=runs', 'page'],
  ['checkride://studio/assets/index-a_1.js', 'script'],
])('%s is served under a policy that allows nothing by default', async (url, body) => {
  const response = await serveAsset(built(), url)
  expect(await response.text()).toBe(body)
  expect(response.headers.get('content-security-policy')).toContain("default-src 'none'; script-src 'self';")
})

test.each([
  'checkride://studio/../private.js',
  'checkride://studio/assets/..%2f..%2fprivate.js',
  'checkride://studio/assets/..\\..\\private.js',
  'checkride://studio/assets/missing.js',
  'checkride://studio.other/index.html',
])('%s is not found', async (url) => {
  expect((await serveAsset(built(), url)).status).toBe(404)
})
