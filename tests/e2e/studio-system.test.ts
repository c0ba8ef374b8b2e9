import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli } from '../support/cli.ts'
import { gnomeSession, ownDisplay } from '../support/linux-desktop.ts'
import { project } from '../support/project.ts'
import { PROVIDER_KEY, provider, says } from '../support/provider.ts'
import { staticTask } from '../support/run.ts'
import { serve } from '../support/server.ts'
import { query, usePostgres } from '../support/services.ts'
import { chooseFromMenu, eventually, launchStudio, openStudio } from '../support/studio.ts'

// Elsewhere they would be the keychain and the screen of whoever runs the tests.
const onLinux = test.runIf(process.platform === 'linux')
const newDatabase = usePostgres()

const PACK = { 'pack.json': [staticTask('capital', 'Paris')] }

function filesHolding({ folder }, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file).includes(text))
}

/** A project whose one target is a model. Its key is in no environment. */
async function modelProject(desktop) {
  const groq = await provider([says('Paris')])
  const files = project({ ...PACK, 'checkride.yaml': 'targets:\n  small: groq:small\n' })
  async function open() {
    const env = { ...desktop.env, GROQ_BASE_URL: groq.env.GROQ_BASE_URL, GROQ_API_KEY: undefined }
    const studio = await launchStudio(files, files.folder, env)
    await studio.button('New run').waitFor()
    await studio.page.keyboard.press('ControlOrMeta+3')
    return { ...studio, keySays: (text) => studio.region('Keys').getByText(text).waitFor() }
  }
  async function giveKey({ page }) {
    await page.getByLabel('Value of GROQ_API_KEY').fill(PROVIDER_KEY)
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: /^Trust/ }).click()
  }
  return { groq, files, open, giveKey }
}

onLinux('a model’s key outlasts the app in a real keyring, reaches the provider, and can be forgotten', async () => {
  const desktop = await gnomeSession()
  await desktop.startKeyring()
  const { groq, files, open, giveKey } = await modelProject(desktop)
  const first = await open()
  await giveKey(first)
  await first.keySays(/^In the keychain$/)
  await first.app.close()

  const { app, page, button, keySays, summarySays } = await open()
  await keySays(/^In the keychain$/)
  await chooseFromMenu(app, 'new-run')
  await button('Start run').click()
  await summarySays('Gate met')
  expect(groq.requests.at(-1)).toMatchObject({
    headers: { authorization: `Bearer ${PROVIDER_KEY}` },
    json: { model: 'small' },
  })
  const [kept] = readdirSync(files.path('.home/keychain'))
  // "v10" would be the password that everyone knows.
  expect(atob(files.json(`.home/keychain/${kept}`).GROQ_API_KEY)).toMatch(/^v1[12]/)

  await page.keyboard.press('ControlOrMeta+3')
  await button('Forget').click()
  await keySays('Not set')
  await app.close()
  expect(files.json(`.home/keychain/${kept}`)).toEqual({})
  expect(filesHolding(files, PROVIDER_KEY)).toEqual([])
})

onLinux('with no keyring, a key works until the app closes and is written nowhere', async () => {
  const { groq, files, open, giveKey } = await modelProject(await gnomeSession())
  const studio = await open()
  await giveKey(studio)
  await studio.keySays(/^Until the studio closes$/)
  await studio.keySays('held in memory')
  await studio.button('Send test').click()
  await studio.region('Answer').getByText('Paris').waitFor()
  expect(groq.requests.at(-1).headers.authorization).toBe(`Bearer ${PROVIDER_KEY}`)
  await studio.app.close()
  expect([existsSync(files.path('.home/keychain')), filesHolding(files, PROVIDER_KEY)]).toEqual([false, []])
})

onLinux('the system’s own dialogs save a bundle, ask before replacing a file, and open it again', async () => {
  const [display, desktop] = await Promise.all([ownDisplay(), gnomeSession()])
  const files = project({ ...PACK, 'nightly.checkride': 'precious' })
  await cli(files, ['run', 'pack.json', '--target', (await serve(() => 'Paris')).url, '--name', 'nightly'])
  const { button, region, rows } = await launchStudio(files, files.folder, { ...desktop.env, ...display.env })
  await rows('Runs').click()
  await button('Export').click()

  const pressExport = () => button('Export signed bundle').click()
  await (await display.dialogAfter(pressExport)).close(['key', 'Escape'])
  const saving = await display.dialogAfter(pressExport)
  const question = await display.dialogAfter(() => saving.close(['key', 'alt+s']))
  await question.close(['key', 'Escape'])
  const renaming = await display.dialogAfter(pressExport)
  await renaming.close(['key', 'ctrl+a'], ['type', 'new.checkride'], ['key', 'alt+s'])
  await region('Export').getByText(files.path('new.checkride')).waitFor()
  expect(files.read('nightly.checkride')).toBe('precious')

  const opening = await display.dialogAfter(() => button('Choose a bundle…').click())
  await opening.close(['key', 'slash', 'ctrl+a'], ['type', files.path('new.checkride')], ['key', 'alt+o'])
  await eventually(() => region('Verify').innerText()).toMatch(/Verified.*new\.checkride/s)
})

test('on Postgres, the studio makes a run, sees another’s arrive, and searches, compares and exports them', async () => {
  const env = { CHECKRIDE_DATABASE: await newDatabase() }
  let reply = 'Paris'
  const agent = await serve(() => reply)
  const files = project(PACK)
  const { page, button, region, rows, call, startRun, summarySays, backToRuns } = await openStudio(files, env)
  await startRun({ 'URL, function or command': agent.url, Name: 'before' })
  await button('Trust and run').click()
  await summarySays('Gate met')
  await backToRuns()

  reply = 'Lyon'
  await cli(files, ['run', 'pack.json', '--target', agent.url, '--name', 'after'], env)
  await rows('Runs').filter({ hasText: '1 failed' }).click()
  await button('Open first failure').click()
  await button('Compare with last pass').click()
  await region('First divergence').getByText('Lyon').waitFor()

  const [{ run_id }, { run_id: before }] = (await call('runs.list', {})).value
  expect((await call('attempts.search', { run_id, search: 'lyon' })).value).toEqual(['capital'])
  const { file_id } = (await call('bundles.export', { runs: [before, run_id], screenshots: true })).value
  expect((await call('bundles.verify', { file_id })).value.outcome).toBe('verified')
  await backToRuns()
  await rows('Runs').first().waitFor()
  await page.keyboard.press('h')
  await page.getByText('capital').first().waitFor()

  expect(await query(env.CHECKRIDE_DATABASE, 'select name from runs order by created_at')).toEqual([
    { name: 'before' },
    { name: 'after' },
  ])
  expect(existsSync(files.path('.checkride'))).toBe(false)
})
