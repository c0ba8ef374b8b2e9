import { provider } from '../../support/provider.ts'
import { runTasks } from '../../support/run.ts'

export const BOOKING = {
  id: 'book',
  question: 'Book a flight to Rome.',
  expected_tools: ['search', { name: 'book', args: { id: 'FL1' } }],
  tools: [
    { name: 'search', description: 'Lists flights.', returns: [{ id: 'FL1' }] },
    { name: 'book', cases: [{ when: { id: 'FL1' }, returns: { ok: true } }, { error: 'No such flight' }] },
  ],
}

/** Runs `tasks` one at a time against a scripted provider. `target` is what is typed, or a named target's settings. */
export async function runModel(tasks, target, script, { args = [], env = {}, files = {} } = {}) {
  const server = await provider(script)
  const named = typeof target === 'string' ? {} : { 'checkride.yaml': { targets: { mine: target } } }
  const result = await runTasks(tasks, typeof target === 'string' ? target : 'mine', {
    args: ['--concurrency', '1', ...args],
    env: { ...server.env, ...env },
    files: { ...named, ...files },
  })
  return { ...result, server, bodies: server.bodies() }
}
