import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { everythingWritten, leaksIn } from '../../support/leaks.ts'
import { payingShop, SECRETS } from '../../support/paying-shop.ts'

const RUN = ['run', 'pack.json', '--target', 'builtin:reference']

test('a bundle is regraded by new finds with the app off, and that verifies with no browser', {
  timeout: 180_000,
}, async () => {
  const { work, shop, server, packWith } = await payingShop()
  shop.message = 'Paid'
  expect((await cli(work, RUN)).code).toBe(0)
  await cli(work, ['export', 'latest', '--output', 'out/first.checkride'])
  server.requests.length = 0

  const regraded = async (...more) => {
    work.write('pack.json', packWith(...more))
    await cli(work, ['regrade', 'out/first.checkride', '--pack', 'pack.json', '--output', 'out/r.jsonl'])
    return work.lines('out/r.jsonl')[0]
  }
  expect(await regraded({ id: 'card', find: { css: 'b' }, contains: '4111' })).toMatchObject({
    verdict: 'not_recorded',
  })
  const { verdict, checkpoints } = await regraded(
    { id: 'gift', find: { label: 'Gift' }, checked: true, at: { before: 'paid' } },
    { id: 'total', find: { css: 'x-total p' }, text: 'Total: 12.00' },
    { id: 'name', find: { label: 'Name' }, value: 'Kim' },
  )
  expect([verdict, ...checkpoints.map(({ passed, observed }) => `${passed} ${observed}`)]).toEqual([
    'checkpoint_missed',
    'true "Paid"',
    'true checked',
    'true "Total: 12.00"',
    'false "Pat"',
  ])
  expect((await cli(work, ['show', 'latest', 'pay'])).stdout).toContain('gift holds')

  await cli(work, ['export', 'latest', '--no-screenshots', '--output', 'out/second.checkride'])
  const verified = await cli(work, ['verify', 'out/second.checkride'], { CHECKRIDE_BROWSER: work.path('none') })
  expect([verified.code, server.requests]).toEqual([0, []])
  const written = await everythingWritten(work)
  expect(leaksIn(written, SECRETS)).toEqual([])
  const withLogo = Object.keys(written).filter((name) => written[name].startsWith('data:image/svg'))
  expect(withLogo).toEqual([expect.stringMatching(/^first/)])
})
