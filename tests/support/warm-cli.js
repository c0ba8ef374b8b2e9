// Runs the built command line once for each message, in this one process, so that its code is loaded only once.
import { enableCompileCache } from 'node:module'
import { fileURLToPath } from 'node:url'

const BIN = fileURLToPath(new URL('../../bin/checkride.js', import.meta.url))
const CLI = new URL('../../out/main/cli.js', import.meta.url)
const IDLE_FOLDER = process.cwd()

let commands = 0

const intervals = []
const startInterval = setInterval
globalThis.setInterval = (...args) => intervals[intervals.push(startInterval(...args)) - 1]

/** One that was meant for a command that has just ended must not end this process, which the next may have taken. */
function ignoreStrayInterrupts() {
  process.on('SIGINT', () => {})
}

/** Does what the end of a process would, then marks the end of both streams. */
function finish(mark) {
  const code = process.exitCode
  process.emit('exit', code)
  for (const timer of intervals.splice(0)) clearInterval(timer)
  process.exitCode = undefined
  for (const event of ['uncaughtException', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.removeAllListeners(event)
  ignoreStrayInterrupts()
  // Windows removes no folder that a process is in.
  process.chdir(IDLE_FOLDER)
  process.channel?.ref()
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').write(`${mark}${code}\n`)
}

enableCompileCache()
ignoreStrayInterrupts()
process.on('disconnect', () => process.exit())
process.on('message', async ({ folder, args, env, mark }) => {
  process.chdir(folder)
  for (const name of Object.keys(process.env)) delete process.env[name]
  Object.assign(process.env, env)
  process.argv = [process.execPath, BIN, ...args]
  // A command is over when its own process would have ended, so one that leaves something open still hangs.
  process.channel.unref()
  process.once('beforeExit', () => finish(mark))
  // Under a new address the entry point runs again, and what it imports does not.
  await import(`${CLI.href}?${++commands}`)
})
