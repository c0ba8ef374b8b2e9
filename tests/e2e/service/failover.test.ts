import { expect, test, vi } from 'vitest'
import { mockAgentRuns, PATIENTLY, startServer, startWorker } from '../../support/api.ts'
import { project } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'
import { query, startRedis, usePostgres } from '../../support/services.ts'

const newDatabase = usePostgres()
const ATTEMPTS = 12

async function startTeam() {
  const [redis, database, work] = [await startRedis(), await newDatabase(), project()]
  const team = { redis, database, work }
  team.startServer = () => startServer(work, ['--redis', redis.url, '--database', database])
  team.startWorker = () => startWorker(project(), redis, ['--concurrency', '2'])
  ;[team.api, team.worker] = await Promise.all([team.startServer(), team.startWorker()])
  return team
}

test("the mock agent's four behaviours get their verdicts through Redis and Postgres", async () => {
  const { work, api } = await startTeam()
  const runs = await mockAgentRuns(work, api)
  expect(runs.map(({ results }) => results[0].verdict)).toEqual(['correct', 'loop', 'wrong_order', 'no_recovery'])
  expect(await api.get('/health')).toEqual({ status: 'ok', store: true, workers: 1 })
})

test.each([
  [
    'a worker is killed',
    async (team) => {
      await team.worker.kill()
      await team.startWorker()
    },
  ],
  [
    'the server is killed and restarted',
    async (team) => {
      await team.api.kill()
      team.api = await team.startServer()
    },
  ],
  ['Redis restarts and has lost everything', (team) => team.redis.restart()],
])(
  'when %s in the middle of a run, every attempt is stored exactly once',
  async (_, disturb) => {
    const team = await startTeam()
    const disturbed = Promise.withResolvers()
    const agent = await serve(({ count }) => (count > 4 ? disturbed.promise : 'yes'))
    const id = await team.api.start({ agent_endpoint: agent.url, pack: [staticTask('a', 'yes')], repeat: ATTEMPTS })
    await vi.waitUntil(() => agent.requests.length === 6, PATIENTLY)
    await disturb(team)
    disturbed.resolve('yes')

    expect(await team.api.ended(id)).toMatchObject({ status: 'passed', completed: ATTEMPTS, passed: ATTEMPTS })
    const stored = await query(
      team.database,
      'select repeat from attempts join attempt_records using (run_id, position) order by repeat',
    )
    expect(stored.map(({ repeat }) => repeat)).toEqual([...Array(ATTEMPTS).keys()])
  },
  120_000,
)
