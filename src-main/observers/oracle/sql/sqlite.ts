import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mergeEnv } from '../../../../setup/environment.js'
import { builtScript } from '../../../system/places.ts'
import { describeExit, killTree, killWithUs, spawnOwned } from '../../../system/processes.ts'
import { findInside } from '../disk/inside.ts'
import { OracleProblem, type SourceContext } from '../method.ts'

export interface SqliteQuery {
  file: string
  query: string
  timeoutMs: number
}

export type SqliteAnswer = { rows: string } | { complaint: string }

/** A reader takes far longer to start than most queries do, so it waits this long for another. */
const IDLE_MS = 5000

/** With the timers that end them. They hold no database open, and do not keep this process alive. */
const idle = new Map<ChildProcess, NodeJS.Timeout>()

function startReader(): ChildProcess {
  const reader = spawnOwned(process.execPath, [builtScript('sqlite-reader')], {
    env: mergeEnv(process.env, { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '', TZ: 'UTC' }),
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  })
  return reader.on('error', () => {}).once('exit', () => wake(reader))
}

function wake(reader: ChildProcess): ChildProcess {
  clearTimeout(idle.get(reader))
  idle.delete(reader)
  reader.ref()
  reader.channel?.ref()
  return reader
}

function rest(reader: ChildProcess): void {
  reader.unref()
  reader.channel?.unref()
  idle.set(reader, setTimeout(() => killTree(wake(reader)), IDLE_MS).unref())
}

async function ask(asked: SqliteQuery, signal: AbortSignal): Promise<SqliteAnswer> {
  const [waiting] = idle.keys()
  const reader = waiting ? wake(waiting) : startReader()
  // In the middle of a query, it would not notice that we have gone.
  const dismissGuard = killWithUs(reader)
  const stop = (): void => killTree(reader)
  signal.addEventListener('abort', stop)
  const answered = new AbortController()
  try {
    // A broken channel is reported as the exit that caused it.
    reader.send?.(asked, () => {})
    return await Promise.race([
      once(reader, 'message', answered).then(([answer]) => {
        if (!signal.aborted) rest(reader)
        return answer as SqliteAnswer
      }),
      once(reader, 'exit', answered).then(([code, killedBy]) =>
        // One that was waiting may have been ended before it was asked.
        waiting && !signal.aborted ? ask(asked, signal) : { complaint: `its process ${describeExit(code, killedBy)}` },
      ),
    ])
  } finally {
    answered.abort()
    signal.removeEventListener('abort', stop)
    dismissGuard()
  }
}

/** The rows, as JSON. The query runs in another process, since nothing else can stop SQLite in mid-step. */
export async function querySqlite(
  database: string,
  query: string,
  context: SourceContext,
  signal: AbortSignal,
): Promise<string> {
  if (database.includes('://')) {
    const problem = 'The database is neither an SQLite file nor a Postgres address.'
    throw new OracleProblem('oracle_failed', problem, 'read it with a command')
  }
  const answer = await ask({ file: findInside(database, 'file', context), query, timeoutMs: context.timeoutMs }, signal)
  if ('rows' in answer) return answer.rows
  const problem = `The query on "${database}" failed: ${answer.complaint}.`
  throw new OracleProblem('oracle_failed', problem, 'run it yourself, and correct ground_truth.query')
}
