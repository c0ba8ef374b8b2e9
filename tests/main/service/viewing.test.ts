import { expect, onTestFinished, test, vi } from 'vitest'
import { dispatch } from '../../../src-main/service/dispatch.ts'
import { createService } from '../../../src-main/service/service.ts'
import { trust } from '../../../src-main/service/trust.ts'
import { project } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

test('a run that got worse is not made green by a regrade, whose rate is that of its own verdicts', async () => {
  const ids = [...'abcdef']
  const work = project({ 'p.json': ids.map((id) => staticTask(id, 'yes')) })
  vi.stubEnv('CHECKRIDE_HOME', project().folder)
  await trust(work.folder)
  let ended = () => {}
  const service = createService({
    folder: work.folder,
    emit: (...sent) => /run\.ended/.test(JSON.stringify(sent)) && ended(),
  })
  onTestFinished(async () => {
    await service.close()
    vi.unstubAllEnvs()
  })
  const call = async (method, input = {}) => (await dispatch(service.handlers, method, input)).value
  const agent = await serve(({ path, json }) => ({ answer: path.includes(json.task.id) ? 'no' : 'yes' }))
  async function run(failing, more) {
    const ending = new Promise((resolve) => (ended = resolve))
    const started = await call('runs.start', { packs: ['p.json'], target: `${agent.url}/${failing}`, ...more })
    await ending
    return started.run_id
  }
  const worse = await run('a', { repeat: 'auto', baseline: await run('', { repeat: 3 }) })

  work.write(
    'p.json',
    ids.map((id) => staticTask(id, id === 'b' ? 'no' : 'yes')),
  )
  const regraded = await call('runs.regrade', { run_id: worse, file: 'p.json' })
  expect(regraded.settings.gate).toBeNull()
  expect(await call('runs.rates')).toMatchObject({
    [worse]: { passed: 5, graded: 6 },
    [regraded.run_id]: { passed: 4, graded: 6 },
  })
})
