import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { ROOT } from '../setup/paths.js'

export const CHECKRIDE = join(ROOT, 'bin/checkride.js')

export async function freePort(): Promise<number> {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as { port: number }
  await once(server.close(), 'close')
  return port
}

/** Starts a program that goes on running, and waits until it has printed `ready`. It ends with this process. */
export async function startUntil(ready: string, program: string, args: string[], cwd: string): Promise<ChildProcess> {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] })
  process.once('exit', () => child.kill('SIGKILL'))
  await new Promise<void>((resolve, reject) => {
    child.stdout.on('data', (text) => String(text).includes(ready) && resolve())
    child.once('exit', () => reject(new Error(`${program} ended before it was ready`)))
  })
  return child
}

/** How many seconds a Node script takes from start to exit. It must succeed. */
export async function timeNode(args: string[], cwd: string): Promise<number> {
  const began = performance.now()
  const [code] = await once(spawn(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] }), 'exit')
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}`)
  return (performance.now() - began) / 1000
}
