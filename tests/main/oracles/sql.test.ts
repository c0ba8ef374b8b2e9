import { readdirSync, readFileSync, rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { readDocument } from '../../../src-main/observers/oracle/read-document.ts'
import { sha256 } from '../../../src-main/system/hash.ts'
import { LIMITS } from '../../../src-shared/limits.ts'
import { project } from '../../support/project.ts'
import { freePort, query as runOn, usePostgres } from '../../support/services.ts'

const newPostgres = usePostgres()
const failure = (text) => ({ error: expect.stringMatching(text) })
const SHOP = "create table orders (id integer, status text); insert into orders values (1, 'open'), (2, null)"
const ORDERS = [
  { id: 1, status: 'open' },
  { id: 2, status: null },
]
const COUNTING = 'with recursive n(i) as (select 1 union all select i + 1 from n)'

const asking =
  (database, folder = '.') =>
  (query, { field, timeoutMs = 30_000 } = {}) =>
    readDocument({ method: 'sql', database, query, field }, { folder, env: {}, timeoutMs })

function sqlite(mode = 'wal') {
  const work = project()
  new Database(work.path('shop.db')).exec(`pragma journal_mode = ${mode}; ${SHOP}`).close()
  return { ...work, ask: asking('shop.db', work.folder) }
}

async function postgres() {
  const address = await newPostgres()
  await runOn(address, SHOP)
  return { address, ask: asking(address) }
}

describe.each([
  ['SQLite', sqlite],
  ['Postgres', postgres],
])('%s', (_name, open) => {
  test('gives a list of rows', async () => {
    const { ask } = await open()
    expect(await ask('-- all\n/* of them */ select * from orders order by id; -- done')).toEqual({ value: ORDERS })
    expect(await ask('select * from orders where id = 3')).toEqual({ value: [] })
    expect(await ask('select * from orders order by id', { field: '0.status' })).toEqual({ value: 'open' })
    expect(await ask('select * from orders', { field: '2.status' })).toEqual({ absent: true })
    const { value } = await ask('select 9007199254740993 as big, -9007199254740991 as safe, 1.5 as "__proto__"')
    expect(JSON.stringify(value)).toBe('[{"big":"9007199254740993","safe":-9007199254740991,"__proto__":1.5}]')
    expect(await ask('select id, id from orders where id = 3')).toEqual(failure('two columns are named "id"'))
    expect(await ask('select * from gone')).toEqual(failure('gone'))
  })

  test('never writes', async () => {
    const { ask } = await open()
    for (const query of [
      'delete from orders returning id',
      'select 1; delete from orders',
      'select 1; commit; delete from orders',
      'with a as (select 1) delete from orders returning id',
      'with a as (delete from orders returning id) select * from a',
      'select * into copy from orders',
      "attach 'other.db' as other",
      'pragma user_version = 3',
    ]) {
      expect(await ask(query), query).toEqual(failure('failed'))
    }
    expect(await ask('select * from orders order by id')).toEqual({ value: ORDERS })
  })

  test('an endless query ends at the time-out or at the limit of bytes', async () => {
    const { ask } = await open()
    expect(await ask(`${COUNTING} select count(*) from n`, { timeoutMs: 300 })).toEqual(failure('within|timeout'))

    expect(await ask(`${COUNTING} select '${'a'.repeat(9000)}' as a from n`)).toEqual(failure('limit of 64 MB'))
  })
})

test('an endless query on SQLite ends at the limit of rows', async () => {
  expect(await sqlite().ask(`${COUNTING} select i from n`)).toEqual(failure('limit of 1,000,000 rows'))
})

test('so does one on Postgres, which is read in this process and can be given a lower limit', async () => {
  const limit = vi.spyOn(LIMITS, 'readingRows', 'get').mockReturnValue(25_000)
  onTestFinished(() => limit.mockRestore())
  expect(await (await postgres()).ask(`${COUNTING} select i from n`)).toEqual(failure('limit of 25,000 rows'))
})

test.each(['wal', 'delete'])('reading SQLite in %s mode leaves its folder as it was', async (mode) => {
  const { ask, folder, path } = sqlite(mode)
  const before = readFileSync(path('shop.db'))
  expect(await ask("select x'00ff' as blob, 9e999 as far")).toEqual({
    value: [{ blob: { sha256: sha256(Buffer.from([0, 255])) }, far: 'Infinity' }],
  })
  expect(readdirSync(folder)).toEqual(['shop.db'])
  expect(readFileSync(path('shop.db')).equals(before)).toBe(true)
})

test("what is committed to SQLite's log is seen, and what is not committed is not", async () => {
  const { ask, path } = sqlite()
  const agent = new Database(path('shop.db'))
  onTestFinished(() => agent.close())
  agent.exec("update orders set status = 'refunded'; begin; delete from orders")
  expect(await ask('select distinct status from orders')).toEqual({ value: [{ status: 'refunded' }] })
})

test('queries that follow or overlap each other get their own rows, from the file as it is now', async () => {
  const { ask, path } = sqlite('delete')
  const numbers = await Promise.all([1, 2].map((n) => ask(`select ${n} as n`, { field: '0.n' })))
  expect(numbers).toEqual([{ value: 1 }, { value: 2 }])
  expect(await ask('select * from orders')).toEqual({ value: ORDERS })
  rmSync(path('shop.db'))
  new Database(path('shop.db')).exec('create table orders (id integer)').close()
  expect(await ask('select * from orders')).toEqual({ value: [] })
})

test('an SQLite file that is not there is absent, and one that is no database is an error', async () => {
  const { folder } = project({ 'notes.db': 'These are only some notes.' })
  expect(await asking('gone.db', folder)('select 1')).toEqual({ absent: true })
  expect(await asking('notes.db', folder)('select * from orders')).toEqual(failure('not a database'))
  expect(readdirSync(folder)).toEqual(['notes.db'])
})

test("Postgres's values keep their digits, whatever the server's settings", async () => {
  const { ask, address } = await postgres()
  const name = address.split('/').at(-1)
  await runOn(
    address,
    `alter database ${name} set timezone = 'Asia/Tokyo'; alter database ${name} set datestyle = German`,
  )
  const cases = [
    ['35.10::numeric(9,2)', 35.1],
    ['100::numeric', 100],
    ['0.00000001', 1e-8],
    ["'NaN'::numeric", 'NaN'],
    ['0.12345678901234567890', '0.12345678901234567890'],
    ["'NaN'::float8", 'NaN'],
    ['true', true],
    ["date '2024-03-01'", '2024-03-01'],
    ["timestamp '2024-03-01 00:30:00.123456'", '2024-03-01T00:30:00.123456'],
    ["timestamptz '2024-03-01 00:30+02'", '2024-02-29T22:30:00Z'],
    ["interval '90 minutes'", 'PT1H30M'],
    ["'ab'::bytea", { sha256: sha256('ab') }],
    [`'{"id":9007199254740993,"n":2}'::jsonb`, { id: '9007199254740993', n: 2 }],
    ['array[1, null, 9007199254740993]', [1, null, '9007199254740993']],
  ]
  const { value } = await ask(`select ${cases.map(([written], index) => `${written} as c${index}`)}`, { field: '0' })
  expect(Object.values(value)).toEqual(cases.map(([, read]) => read))
})

test('a Postgres function cannot write either', async () => {
  const { ask, address } = await postgres()
  await runOn(address, "create function wipe() returns void as 'delete from orders' language sql")
  expect(await ask('select wipe()')).toEqual(failure('read-only transaction'))
})

test('a Postgres that is down is an error, without the password', async () => {
  const port = await freePort()
  const { error } = await asking(`postgres://me:hidden-word@127.0.0.1:${port}/shop`)('select 1')
  expect(error).toContain(`Could not connect to postgres://localhost:${port}/shop`)
  expect(error).not.toContain('hidden-word')
})
