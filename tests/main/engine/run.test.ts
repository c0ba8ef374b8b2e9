import { execFileSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { planRun } from '../../../src-main/engine/run/plan.ts'
import { loadProjectEnv } from '../../../src-main/engine/run/project-env.ts'
import { planResume } from '../../../src-main/engine/run/resume.ts'
import { resumeRun, startRun } from '../../../src-main/engine/run/run.ts'
import { openStore } from '../../../src-main/store/location.ts'
import { project } from '../../support/project.ts'
import { staticTask } from '../../support/run.ts'

/** Runs one attempt at a time, with no agent or browser. `onAttempt` may stop the run. */
async function begin(work, onAttempt, repeat = 1) {
  const store = await openStore(work.path('.checkride'))
  onTestFinished(() => store.destroy())
  const projectEnv = loadProjectEnv(work.folder)
  const control = (hear = () => {}) => {
    const stop = new AbortController()
    async function execute(job, signal, report) {
      hear({ id: job.task.id, toCome: report.toCome(), stop: () => stop.abort() })
      signal.throwIfAborted()
      return { turns: [], skip: { verdict: 'harness_error', detail: 'Not tried.' } }
    }
    const queue = { open: () => ({ execute, close() {} }) }
    return { store, signal: stop.signal, onEvent() {}, queue }
  }
  const plan = planRun({ packs: ['p.json'], target: 'http://127.0.0.1:1', concurrency: 1, repeat }, projectEnv)
  const { run } = await startRun(plan, {}, control(onAttempt))
  const resume = async ({ cwd = work.folder, settings, hear } = {}) => {
    const rest = await planResume(store, { ...run, settings: { ...run.settings, ...settings } }, loadProjectEnv(cwd))
    return (await resumeRun(rest, run.run_id, control(hear))).run
  }
  return { run, resume }
}

test('a browser is wanted ahead of time only for a later attempt that can use it', async () => {
  const checkpoints = [{ id: 'there', url: '/' }]
  const inBrowser = (id, site) => ({ id, question: 'Go.', browser: { ...site, checkpoints } })
  const [fixture, app] = [{ fixture: 'a.html' }, { url: 'http://127.0.0.1:1' }]
  const tasks = [inBrowser('a', fixture), inBrowser('b', fixture), inBrowser('app', app), staticTask('text', 'x')]
  const heard = []
  function hear({ id, toCome, stop }) {
    if (id !== 'text') heard.push(`${id} ${toCome}`)
    else if (heard.length === 3) stop()
  }
  const { resume } = await begin(project({ 'p.json': tasks, 'a.html': '' }), hear, 2)
  await resume({ hear: (attempt) => hear({ ...attempt, stop() {} }) })
  expect(heard).toEqual(['a 3', 'b 2', 'app 1', 'a 1', 'b 0', 'app 0'])
})

async function stoppedInRepository() {
  const work = project({ 'p.json': [staticTask('a', 'x')], 'agent.txt': 'one' })
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false']
  const git = (...args) => execFileSync('git', [...author, ...args], { cwd: work.folder, stdio: 'pipe' })
  git('init')
  git('add', '.')
  git('commit', '-m', 'One')
  const begun = await begin(work, ({ stop }) => stop())
  expect(begun.run).toMatchObject({ status: 'interrupted', git: { dirty: false } })
  return { ...begun, git, edit: () => work.write('agent.txt', 'two') }
}

test('a run is resumed only at its own commit, from whichever folder', async () => {
  const { run, resume, git, edit } = await stoppedInRepository()
  edit()
  git('commit', '-am', 'Two')
  for (const cwd of [undefined, project().folder])
    await expect(resume({ cwd })).rejects.toThrow(`begun at commit ${run.git.commit.slice(0, 12)}`)
  git('reset', '--hard', run.git.commit)
  expect(await resume()).toMatchObject({ status: 'finished', git: run.git })
})

test.each([
  ['after an edit', undefined],
  ["by a server at another commit, which is not its agent's", { served: { halted: null } }],
])('a run that is resumed %s is marked as having changes', async (_, settings) => {
  const { run, resume, git, edit } = await stoppedInRepository()
  edit()
  if (settings) git('commit', '-am', 'Two')
  expect(await resume({ settings })).toMatchObject({ status: 'finished', git: { ...run.git, dirty: true } })
})
