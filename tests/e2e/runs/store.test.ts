import { readFileSync } from 'node:fs'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { openStore } from '../../../src-main/store/location.ts'
import { MIGRATIONS, migrate, storedVersion } from '../../../src-main/store/migrations.ts'
import { cli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const DATABASE = '.checkride/checkride.db'

test('processes that make and fill one store at once lose nothing', async () => {
  const agent = await serve(() => 'x')
  const work = project({ 'pack.json': [staticTask('a', 'x')] })
  const run = () => cli(work, ['run', 'pack.json', '--target', agent.url, '--repeat', '200'])
  expect((await Promise.all([run(), run(), run()])).map(({ code }) => code)).toEqual([0, 0, 0])
  const database = new Database(work.path(DATABASE))
  const counts = database.prepare('select count(*) from attempts group by run_id').pluck().all()
  database.close()
  expect(counts).toEqual([200, 200, 200])
})

test('a newer or damaged store is refused, and left as it was', async () => {
  const agent = await serve(() => 'x')
  const { work } = await runTasks([staticTask('a', 'x')], agent.url)
  new Database(work.path(DATABASE)).exec('update schema_version set version = 999').close()
  for (const words of ['a newer Checkride', 'damaged']) {
    const before = readFileSync(work.path(DATABASE))
    const { code, stderr } = await cli(work, ['run', 'pack.json', '--target', agent.url])
    expect([code, readFileSync(work.path(DATABASE)).equals(before)]).toEqual([2, true])
    expect(stderr).toContain(words)
    work.write(DATABASE, 'not a database, '.repeat(100))
  }
})

test('migrations run once each, keep what is stored, and are undone together when one fails', async () => {
  const { work } = await runTasks([staticTask('a', 'x')], (await serve(() => 'x')).url)
  const store = await openStore(work.path('.checkride'))
  const addColumn = ({ schema }) => schema.alterTable('runs').addColumn('extra', 'text').execute()
  const failing = () => Promise.reject(new Error('half way'))

  await expect(migrate(store, [...MIGRATIONS, addColumn, failing])).rejects.toThrow('half way')
  expect(await storedVersion(store)).toBe(MIGRATIONS.length)
  await migrate(store, [...MIGRATIONS, addColumn])
  await migrate(store, [...MIGRATIONS, addColumn])
  expect(await storedVersion(store)).toBe(MIGRATIONS.length + 1)
  expect(await store.selectFrom('runs').select(['passed', 'extra']).execute()).toEqual([{ passed: 1, extra: null }])
  await store.destroy()
})
