import { basename, resolve } from 'node:path'
import type { ViewingOutputs } from '../../../src-shared/api/viewing.ts'
import type { Handlers } from '../../../src-shared/api.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { DEFAULT_GATE } from '../../../src-shared/results/gate/rules.ts'
import { agentOf } from '../../../src-shared/results/lineage.ts'
import type { ProjectEnv } from '../../engine/run/project-env.ts'
import { historyGrid, taskHistory } from '../../reports/history.ts'
import { storedResults } from '../../reports/results.ts'
import { causesIn } from '../../reports/troubles.ts'
import { getAttempt } from '../../store/attempts.ts'
import { lastPass, wholeRuns } from '../../store/history.ts'
import { pinnedRuns, pinRun, unpinRun } from '../../store/pins.ts'
import { deleteRuns } from '../../store/prune.ts'
import { getRun, listReplays, listRuns, refuseRunning, renameRun, runTasks } from '../../store/runs.ts'
import { runsWithTask, tasksSaying } from '../../store/search.ts'
import type { ActiveRuns } from '../active-runs.ts'
import type { FolderStore } from '../folder-store.ts'
import { packTrend, rateKeeper } from './history.ts'

const comparing = () => import('./comparing.ts')
const replaying = () => import('./replaying.ts')
const packsIn = async (folder: string) => (await import('../workspace.ts')).editablePacks(folder)

interface Dependencies {
  folder: string
  stores: FolderStore
  active: ActiveRuns
  /** Throws until the folder is trusted. */
  projectEnv(): Promise<ProjectEnv>
}

/** As many as a chart can tell apart. */
const TASK_RUNS = 100

const NO_HISTORY = { target: null, targets: [], runs: [], tasks: [] }

function notInFolder(file: string): UserError {
  return new UserError({
    message: `the pack ${basename(file)} is not in this folder`,
    fix: 'open the folder that holds it, or make a pack of your own under Packs',
  })
}

export function viewingHandlers({
  folder,
  stores,
  active,
  projectEnv,
}: Dependencies): Pick<Handlers, keyof ViewingOutputs> {
  const ratesIn = rateKeeper()
  const toRun = async () => ({ projectEnv: await projectEnv(), active, store: await stores.open() })

  async function packOf(runId: string, taskId: string): Promise<string> {
    const packFile = (await runTasks(await stores.open(), runId, taskId))[0]?.packFile ?? ''
    const listed = (await packsIn(folder)).find(({ file }) => resolve(folder, file) === packFile)
    if (listed) return listed.file
    throw notInFolder(packFile)
  }

  return {
    'runs.rates': () => stores.existing().then((store) => (store ? ratesIn(store) : {})),
    'runs.trend': async ({ pack, target }) => packTrend(await stores.open(), pack, target),
    'runs.history': ({ target }) =>
      stores.existing().then((store) => (store ? historyGrid(store, target) : NO_HISTORY)),
    'runs.pins': () => stores.existing().then(async (store) => (store ? [...(await pinnedRuns(store)).values()] : [])),
    'tasks.history': async ({ task_id, target }) =>
      taskHistory(await stores.open(), task_id, { target, limit: TASK_RUNS }),
    'tasks.again': async (task) => (await replaying()).runTaskAgain(task, await toRun()),
    'runs.rename': async ({ run_id, name }) => renameRun(await stores.open(), run_id, name).then(() => null),
    'runs.compare': async (ids) => (await comparing()).compareRuns(await stores.open(), ids, folder),
    'attempts.telltale': async (cell) => (await comparing()).telltale(await stores.open(), cell),
    'attempts.search': async ({ run_id, search }) => tasksSaying(await stores.open(), run_id, search),
    'attempts.diff': async (ids) => (await comparing()).pairOf(await stores.open(), ids),
    'attempts.replay': async ({ attempt_id }) => (await replaying()).replayAttempt(attempt_id, await toRun()),
    'attempts.again': async ({ attempt_id }) => (await replaying()).runAgain(attempt_id, await toRun()),

    async 'runs.pin'({ run_id, pinned }) {
      const store = await stores.open()
      await (pinned ? pinRun(store, await getRun(store, run_id)) : unpinRun(store, run_id))
      return null
    },

    async 'runs.remove'({ run_ids }) {
      const store = await stores.open()
      const going = new Set(run_ids)
      for (const run of await listRuns(store)) if (going.has(run.run_id)) refuseRunning(run)
      await deleteRuns(store, run_ids)
      return null
    },

    async 'runs.with-tasks'({ words }) {
      const store = await stores.open()
      return Promise.all(
        words.map(async (word): Promise<[string, string[]]> => [word, await runsWithTask(store, word)]),
      )
    },

    async 'runs.causes'({ run_id }) {
      const store = await stores.open()
      const causes = await causesIn(await storedResults(store, await getRun(store, run_id)))
      return causes.map(({ rows, ...cause }) => ({ ...cause, attempts: rows.map(({ attempt_id }) => attempt_id) }))
    },

    async 'tasks.quarantine'({ run_id, task_id, reason }) {
      const { setQuarantine } = await import('./quarantine.ts')
      await setQuarantine(folder, await packOf(run_id, task_id), task_id, reason)
      return null
    },

    async 'attempts.replays'({ attempt_id }) {
      const store = await stores.open()
      const replays = await listReplays(store, (await getAttempt(store, attempt_id)).attempt.run_id)
      return replays.flatMap(({ replay, created_at }) =>
        (replay?.outcomes ?? []).flatMap((one) => (one.replay_of === attempt_id ? { ...one, created_at } : [])),
      )
    },

    async 'attempts.last-pass'({ attempt_id }) {
      const store = await stores.open()
      const { attempt } = await getAttempt(store, attempt_id)
      const run = await getRun(store, attempt.run_id)
      const others = (await wholeRuns(store, { target: agentOf(run) })).map(({ run_id }) => run_id)
      const found = await lastPass(store, attempt, run.created_at, [run.run_id, ...others])
      if (found !== null) return found
      throw new UserError({
        message:
          'no other attempt at this task has passed with this target, under this variant and as the task is now written',
        fix: 'run it against a version of the agent that works, then compare again',
      })
    },

    async 'attempts.pack'({ attempt_id }) {
      const { attempt } = await getAttempt(await stores.open(), attempt_id)
      return packOf(attempt.run_id, attempt.task_id)
    },

    async 'runs.regrade'({ run_id, file }) {
      if (!(await packsIn(folder)).some((pack) => pack.file === file)) throw notInFolder(file)
      const store = await stores.open()
      const run = await getRun(store, run_id)
      const { loadPack } = await import('../../project/packs.ts')
      const { regradeRun } = await import('../../workflows/regrade.ts')
      // A regrade is compared with no baseline, and what is left of such a gate would be met by any agent.
      const gate = run.settings.gate?.baseline ? null : (run.settings.gate ?? DEFAULT_GATE)
      const request = { source: { run, store }, packs: [loadPack(resolve(folder, file), folder)], gate }
      return (await regradeRun(request, { store, projectEnv: await projectEnv() })).run
    },
  }
}
