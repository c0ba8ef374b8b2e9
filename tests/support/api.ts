import { vi } from 'vitest'
import { startWarmCli } from './cli.ts'

export const PATIENTLY = { timeout: 55_000, interval: 100 }

/** Starts a command that goes on running, and waits until it has printed what `ready` matches. */
export async function startService(work, args, ready, env = {}) {
  const started = startWarmCli(work, args, env)
  const ended = started.done.then(({ output }) => Promise.reject(new Error(`It ended:\n${output}`)))
  ended.catch(() => {})
  const [found] = await Promise.race([ended, vi.waitUntil(() => ready.exec(started.seen.stdout), PATIENTLY)])
  const kill = (signal = 'SIGKILL') => started.kill(signal) && started.done
  return { ...started, found, kill }
}

export function startWorker(work, redis, args = [], env = {}) {
  return startService(work, ['worker', '--redis', redis.url, ...args], /Worker ready/, env)
}

/** A running `checkride serve`, and a client for it. */
export async function startServer(work, args = [], env = {}) {
  const service = await startService(work, ['serve', '--port', '0', ...args], /http:\S+/, env)
  const url = service.found
  const auth = env.CHECKRIDE_TOKEN ? { authorization: `Bearer ${env.CHECKRIDE_TOKEN}` } : {}
  const send = async (method, path, body) => {
    const text = typeof body === 'string' ? body : JSON.stringify(body)
    const response = await fetch(`${url}/api/v1${path}`, { method, body: text, headers: auth })
    return { status: response.status, body: await response.json() }
  }
  const get = async (path) => (await send('GET', path)).body
  const ended = (id) =>
    vi.waitUntil(async () => {
      const run = await get(`/runs/${id}?limit=1000`)
      return run.status !== 'running' && run
    }, PATIENTLY)
  const start = async (request) => {
    const { status, body } = await send('POST', '/runs', request)
    if (status !== 202) throw new Error(`${status}: ${body.detail}`)
    return body.run_id
  }
  return { ...service, url, send, get, start, ended, run: async (request) => ended(await start(request)) }
}

/** Posts each of the mock agent's four behaviours as AgentEval would, and gives the ended runs. */
export async function mockAgentRuns(work, api) {
  const { found: agent_endpoint } = await startService(work, ['mock-agent', '--port', '0'], /http:\S+/)
  const expected_tools = ['search_flights', 'book_ticket']
  const tasks = ['Book a flight', 'Book in a loop', 'Book in the wrong order', 'Book and fail']
  const request = { name: 'Flights', agent_endpoint, expected_tools, max_steps: 10, timeout_seconds: 30 }
  return Promise.all(tasks.map((task_description) => api.run({ ...request, task_description })))
}
