// A long history in little time, for the benchmark, the pictures and the tests: one real run, copied with other outcomes.
import { spawnSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../setup/paths.js'
import { openStore } from '../../src-main/store/location.ts'
import { requireRun } from '../../src-main/store/runs.ts'
import { readWholeRun, type WholeAttempt, type WholeRun, writeWholeRun } from '../../src-main/store/whole-run.ts'
import { sha256 } from '../../src-main/system/hash.ts'
import type { Attempt } from '../../src-shared/results/attempt.ts'
import type { Run } from '../../src-shared/results/run.ts'

export interface MadeUpRun {
  /** For each of its tasks, a P for each attempt that passes and an F for each that fails. */
  marks: Record<string, string>
  fields?: Partial<Run>
  measures?(taskId: string): Pick<Attempt, 'latency_ms' | 'cost_usd'>
}

const HOUR_MS = 3_600_000

/** It is right the first time that it is asked a question, and wrong from then on. */
const AGENT = `const asked = new Set()
export const answer = (question) => (asked.has(question) ? 'There are 9.' : asked.add(question) && 'There are 7.')`

/** Runs a command of Checkride's in a folder, with these variables added. */
type Command = (folder: string, args: string[], env: NodeJS.ProcessEnv) => unknown

const inNewProcess: Command = (cwd, args, env) =>
  spawnSync(process.execPath, [join(ROOT, 'bin/checkride.js'), ...args], { cwd, env: { ...process.env, ...env } })

async function realRun(
  folder: string,
  ids: string[],
  command: Command,
): Promise<Omit<WholeRun, 'attempts'> & { attempts: WholeAttempt[] }> {
  const truth = { method: 'static', value: 7 }
  const tasks = ids.map((id) => ({
    id,
    question: `How many does ${id} need?`,
    answer_type: 'number',
    ground_truth: truth,
  }))
  writeFileSync(join(folder, 'support.json'), JSON.stringify({ name: 'support', tasks }, null, 2))
  writeFileSync(join(folder, 'checkride.yaml'), 'targets: { support-agent: { use: "agent.mjs:answer" } }\n')
  writeFileSync(join(folder, 'agent.mjs'), AGENT)
  const location = join(folder, '.real')
  const flags = ['--target', 'support-agent', '--repeat', '2', '--concurrency', '1', '--store', location]
  await command(folder, ['run', 'support.json', ...flags], { CHECKRIDE_HOME: location })
  const store = await openStore(location)
  const whole = await readWholeRun(store, await requireRun(store, 'latest'))
  const attempts: WholeAttempt[] = []
  for await (const one of whole.attempts) attempts.push(one)
  await store.destroy()
  rmSync(location, { recursive: true })
  return { ...whole, attempts }
}

/** Writes a pack, an agent and these runs of it, oldest first and eleven hours apart. Each has a commit of its own. */
export async function makeUpHistory(
  folder: string,
  runs: MadeUpRun[],
  location = join(folder, '.checkride'),
  command = inNewProcess,
): Promise<Run[]> {
  const real = await realRun(folder, [...new Set(runs.flatMap(({ marks }) => Object.keys(marks)))], command)
  const models = new Map(real.attempts.map((one) => [`${one.attempt.passed ? 'P' : 'F'} ${one.attempt.task_id}`, one]))
  const store = await openStore(location)
  const written: Run[] = []
  for (const [index, { marks, fields, measures }] of runs.entries()) {
    const run_id = sha256(`run ${index}`).slice(0, 12)
    const created_at = new Date(Date.now() - (runs.length - index) * 11 * HOUR_MS).toISOString()
    const planned = Object.entries(marks).flatMap(([id, own]) => [...own].map((mark, repeat) => ({ id, mark, repeat })))
    async function* attempts(): AsyncGenerator<WholeAttempt> {
      for (const [position, { id, mark, repeat }] of planned.entries()) {
        const { attempt, evidence } = models.get(`${mark} ${id}`) as WholeAttempt
        const own = { run_id, attempt_id: `${run_id}-${position}`, repeat, started_at: created_at }
        yield { attempt: { ...attempt, ...own, ...measures?.(id) }, evidence }
      }
    }
    const git = { commit: sha256(run_id).slice(0, 40), branch: 'main', dirty: false }
    const settings = { ...real.run.settings, repeat: Math.max(...Object.values(marks).map(({ length }) => length)) }
    const run = { ...real.run, run_id, created_at, git, settings, planned: planned.length, ...fields }
    const tasks = real.tasks.filter(({ task }) => Object.hasOwn(marks, task.id))
    written.push(await writeWholeRun(store, { run, tasks, attempts: attempts() }))
  }
  await store.destroy()
  return written
}
