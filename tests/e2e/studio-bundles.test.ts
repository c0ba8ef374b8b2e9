import { expect, test } from 'vitest'
import { openStore } from '../../src-main/store/location.ts'
import { requireRun, saveDetails } from '../../src-main/store/runs.ts'
import { expectAccessible } from '../support/axe.ts'
import { forger, unzip, zip } from '../support/bundle.ts'
import { cli } from '../support/cli.ts'
import { project } from '../support/project.ts'
import { staticTask } from '../support/run.ts'
import { serve } from '../support/server.ts'
import { choosePath, eventually, launchStudio, openStudio } from '../support/studio.ts'
import { shop } from '../support/studio-shop.ts'

function drop(page, name, bytes) {
  return page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name))
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
    },
    [name, bytes.toString('base64')],
  )
}

test('a run is exported signed and verifies, and a tampered bundle is refused', { timeout: 120_000 }, async () => {
  const { files, run } = await shop()
  await run('bad', '--only', 'price', '--only', 'refund')
  const { app, page, button, region, rows, backToRuns, call } = await openStudio(files)
  const verdict = () => region('Verify').innerText()
  await rows('Runs').click()
  await button('Export').click()
  await region('Contents').getByText('2 attempts').waitFor()

  await choosePath(app, files.path('out/bad.checkride'))
  await button('Export signed bundle').click()
  await region('Export').getByText(files.path('out/bad.checkride')).waitFor()
  expect((await cli(files, ['verify', 'out/bad.checkride'])).code).toBe(0)
  await button('Choose a bundle…').click()
  await eventually(verdict).toMatch(/Verified.*Your own key.*0 of 2 passed/s)
  await expectAccessible(page)

  const contents = await unzip(files.path('out/bad.checkride'))
  const flattering = String(contents.get('attempts.jsonl')).replace('"status":"failed"', '"status":"passed"')
  await backToRuns()
  await drop(page, 'tampered.checkride', zip(new Map(contents).set('attempts.jsonl', flattering)))
  await eventually(verdict).toMatch(/Refused.*tampered\.checkride: attempts\.jsonl/s)
  expect(await button('Add to Runs and browse').count()).toBe(0)

  await drop(page, 'forged.checkride', zip(forger().resign(new Map(contents).set('attempts.jsonl', flattering))))
  await eventually(verdict).toMatch(/Refused.*forged\.checkride: attempts\.jsonl.*status/s)

  for (const name of 'abcd') await call('transfers.create', { name })
  await page.reload()
  await eventually(verdict).toMatch(/Choose the file again.*Choose a bundle…/s)
  expect(await verdict()).not.toContain('Refused')
})

test('a stranger’s bundle opens the app, is verified once its key is trusted, and can be browsed', {
  timeout: 120_000,
}, async () => {
  const { files: theirs, run, agent } = await shop()
  await run('bad', '--only', 'price')
  await cli(theirs, ['export', 'bad', '--output', 'bad.checkride'])
  const ours = project({ 'pack.json': [staticTask('a', 'yes')] })
  const runOurs = ['run', 'pack.json', '--target', (await serve(() => 'yes')).url]
  await cli(ours, [...runOurs, '--name', 'bad'])
  ours.write('.home/studio/desktop.json', { recent: [ours.folder] })
  const { page, button, region, rows, summarySays, backToRuns } = await launchStudio(ours, theirs.path('bad.checkride'))
  const verdict = () => region('Verify').innerText()

  await eventually(verdict).toMatch(/Intact, but not verified.*An unknown key.*Its name is taken/s)
  await button('Trust this signer…').click()
  await page.getByLabel('Whose it is').fill('Release team')
  await expectAccessible(page)
  await button('Trust').click()
  await eventually(verdict).toMatch(/Verified.*A key that you trust: Release team/s)
  await button('Stop trusting').click()
  await eventually(verdict).toContain('Intact, but not verified')

  await button('Add to Runs and browse').click()
  await summarySays('Inconclusive')
  await region('Summary').getByText('signer is not trusted').waitFor()
  await page.getByRole('heading', { name: 'bad (imported)' }).waitFor()
  await page.getByText('Unknown signer').waitFor()
  await button('Open first failure').click()
  await region('Verdict').getByText('Wrong value').waitFor()
  expect(await button('Run again').count()).toBe(0)
  await page.getByText('Unknown signer').waitFor()
  await backToRuns()
  await eventually(() => rows('Runs').filter({ hasText: 'Unknown signer' }).allInnerTexts()).toEqual([
    expect.stringContaining('bad (imported)'),
  ])
  await page.evaluate(
    (target) => location.assign(`#${new URLSearchParams({ screen: 'history', target })}`),
    `${agent.url}/bad`,
  )
  await page.getByText('Includes an unknown signer').waitFor()

  await cli(ours, runOurs)
  const store = await openStore(ours.path('.checkride'))
  await saveDetails(store, (await requireRun(store, 'latest')).run_id, { origin: { signer: 'ab'.repeat(32) } })
  await store.destroy()
  await page.evaluate(() => location.assign('#screen=runs'))
  await page.reload()
  await region('Pass rate of pack').getByText('Includes an unknown signer').waitFor()
})
