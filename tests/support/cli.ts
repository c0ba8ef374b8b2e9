import { fork, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { needsUnix } from './platform.ts'
import { ROOT } from './project.ts'

/** An environment that keeps the product's keys and results inside the test's folder. */
export function isolatedEnv(folder, env = {}) {
  const { CHECKRIDE_STORE, FORCE_COLOR, ...inherited } = process.env
  return { ...inherited, CHECKRIDE_HOME: join(folder, '.home'), ...env }
}

function send(signal, child) {
  if (signal !== 'SIGKILL') needsUnix('a signal that a process can handle')
  return child.kill(signal)
}

/** Starts the built command line in a project's folder. `done` resolves when it has exited. */
export function startCli({ folder }, args, env = {}) {
  const child = spawn(process.execPath, [join(ROOT, 'bin/checkride.js'), ...args], {
    cwd: folder,
    env: isolatedEnv(folder, env),
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  const seen = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text))
  const done = new Promise((resolve) => {
    child.on('close', (code) => resolve({ code, ...seen, output: seen.stdout + seen.stderr }))
  })
  return { kill: (signal) => send(signal, child), seen, done }
}

/** Variables that count only when a process starts. */
const READ_AT_START = /^(NODE_.*|TZ|(NO|FORCE)_COLOR)$/

/** Each holds about 100 MB. They end with this process. */
const MAX_IDLE = 3
const idle = []

/** What a command that outlasts its test gets, after Ctrl+C, to leave its process fit for another. */
const GRACE_MS = 3000

function startWarm() {
  const child = fork(new URL('./warm-cli.js', import.meta.url), {
    cwd: ROOT,
    env: isolatedEnv(ROOT),
    execArgv: [],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  })

  child.on('exit', () => idle.includes(child) && idle.splice(idle.indexOf(child), 1))
  return child
}

/**
 * As `startCli`, in a process that earlier commands have used and that is not busy.
 * A test of what one process leaves to the next, or of a process's own life, needs `startCli`.
 */
export function startWarmCli(project, args, env = {}) {
  if (Object.keys(env).some((name) => READ_AT_START.test(name))) return startCli(project, args, env)
  const child = idle.pop() ?? startWarm()
  const mark = randomUUID()
  const seen = { stdout: '', stderr: '' }
  let isBusy = true
  onTestFinished(async () => {
    if (!isBusy) return
    const stuck = setTimeout(() => child.kill('SIGKILL'), GRACE_MS)
    child.kill('SIGINT')
    await done.finally(() => clearTimeout(stuck))
  })
  const done = new Promise((resolve) => {
    const end = (code) => {
      isBusy = false
      const [stdout, stderr] = [seen.stdout, seen.stderr].map((text) => text.split(mark)[0])
      resolve({ code, stdout, stderr, output: stdout + stderr })
    }
    const codeAfter = (text) => new RegExp(`${mark}(\\d+)\n`).exec(text)?.[1]
    const hear = (name) => (text) => {
      seen[name] += text
      const code = codeAfter(seen.stderr) && codeAfter(seen.stdout)
      if (!code) return
      child.off('close', end)
      for (const stream of [child.stdout, child.stderr]) stream.removeAllListeners('data')
      if (idle.length < MAX_IDLE) idle.push(child)
      else child.disconnect()
      end(Number(code))
    }
    for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', hear(name))
    child.once('close', end)
    child.send({ folder: project.folder, args: args.map(String), env: isolatedEnv(project.folder, env), mark })
  })
  return { kill: (signal) => isBusy && send(signal, child), seen, done }
}

/** Runs a command to its end. */
export function cli(project, args, env) {
  return startWarmCli(project, args, env).done
}
