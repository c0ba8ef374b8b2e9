// Measures how throughput grows with workers, and how soon a killed worker's attempts are taken over.
import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { listenOnLoopback } from '../src-main/net/serve.ts'
import { CHECKRIDE, freePort, startUntil, timeNode } from './bench/processes.ts'
import { findRedis } from './setup/find-servers.js'

const AGENT_MS = 200
const ATTEMPTS = 1600

const folder = mkdtempSync(join(tmpdir(), 'checkride-bench-'))
process.env.CHECKRIDE_HOME = join(folder, 'home')
process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
writeFileSync(join(folder, 'pack.yaml'), '{id: a, question: Ready?, ground_truth: {method: static, value: "yes"}}')

const agent = createServer((request, response) =>
  request.resume().on('end', () => setTimeout(() => response.end('yes'), AGENT_MS)),
)
const target = await listenOnLoopback(agent)
const port = String(await freePort())
const redis = ['--redis', `redis://127.0.0.1:${port}`]
await startUntil(
  'Ready to accept',
  findRedis() ?? 'redis-server',
  ['--bind', '127.0.0.1', '--port', port, '--save', ''],
  folder,
)

const startWorker = (): Promise<ChildProcess> =>
  startUntil('Worker ready', process.execPath, [CHECKRIDE, 'worker', ...redis], folder)
const timeRun = (attempts: number): Promise<number> =>
  timeNode([CHECKRIDE, 'run', 'pack.yaml', '--target', target, '--repeat', String(attempts), ...redis], folder)

const first = await startWorker()
const alone = await timeRun(ATTEMPTS)
await Promise.all([startWorker(), startWorker(), startWorker()])
const together = await timeRun(ATTEMPTS)
console.log(`${ATTEMPTS} attempts at a ${AGENT_MS} ms agent, start to exit, 4 at a time on each worker`)
console.log(
  `1 worker:  ${alone.toFixed(1)} s\n4 workers: ${together.toFixed(1)} s, ${(alone / together).toFixed(2)} times the throughput`,
)

const disturbed = timeRun(64)
for (let seen = 0; seen < 32; seen++) await once(agent, 'request')
first.kill('SIGKILL')
const killedAt = performance.now()
await disturbed
console.log(`A run ended ${((performance.now() - killedAt) / 1000).toFixed(1)} s after one of its workers was killed`)
process.exit()
