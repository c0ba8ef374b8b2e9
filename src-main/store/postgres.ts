import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from 'kysely'
import pg from 'pg'
import { messageOf, UserError } from '../../src-shared/problem.ts'
import { codeOf } from '../system/errors.ts'
import { MIGRATIONS, migrate, requireReadable, storedVersion } from './migrations.ts'
import type { Store } from './sqlite.ts'
import type { Tables } from './tables.ts'

const CONNECT_MS = 10_000

/** Any number will do that other programs in the same database are unlikely to choose. */
const MIGRATION_LOCK = 0x636b7264

const FIXES: [code: RegExp, fix: string][] = [
  [/^28/, 'correct the user and password in --database'],
  [/^3D/, 'create the database, or correct its name in --database'],
  [/^(42501|3F|25006)/, 'let this user create and write tables in its schema'],
  [/^42(P07|703)/, 'give Checkride a database or schema of its own'],
  [/^53/, 'free space or connections on the server, then resume the run; what was stored is kept'],
  [/^(08|57|E[A-Z]|$)/, 'check that the server is up and the address in --database is right'],
]

function explain(error: unknown, shown: string): unknown {
  const [, fix] = FIXES.find(([code]) => code.test(codeOf(error) ?? '')) ?? []
  const cause = messageOf(error) || codeOf(error)
  return fix ? new UserError({ message: `the database at ${shown} cannot be used: ${cause}`, fix }) : error
}

/** Postgres has no NUL in text. Records are JSON, which escapes it, so this touches only what lists show. */
function storable(parameter: unknown): unknown {
  return typeof parameter === 'string' ? parameter.replaceAll('\0', '\ufffd') : parameter
}

/** The one place where Postgres's errors become messages for people. */
function explaining(pool: pg.Pool, shown: string): PostgresPool {
  const fail = (error: unknown): never => {
    throw explain(error, shown)
  }
  // A connection that breaks while idle is replaced, and one in use fails its query.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
  return {
    options: pool.options,
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect().catch(fail)
      const query = (text: string, parameters: readonly unknown[]) =>
        client.query(text, parameters.map(storable)).catch(fail)
      // Kysely's type also has a form for cursors, which the store never uses.
      return { query, release: () => client.release() } as unknown as PostgresPoolClient
    },
  }
}

/** `shown` names the database without its password. */
export async function openPostgres(url: string, shown: string): Promise<Store> {
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: CONNECT_MS })
  const store = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: explaining(pool, shown) }) })
  try {
    if (requireReadable(await storedVersion(store), shown) < MIGRATIONS.length) {
      // Even "create table if not exists" fails when two servers start at once.
      await store.connection().execute(async (connection) => {
        await sql`select pg_advisory_lock(${MIGRATION_LOCK})`.execute(connection)
        await migrate(connection)
        await sql`select pg_advisory_unlock(${MIGRATION_LOCK})`.execute(connection)
      })
    }
    return store
  } catch (error) {
    await store.destroy()
    throw error
  }
}
