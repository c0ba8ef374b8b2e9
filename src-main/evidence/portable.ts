import { homedir } from 'node:os'
import { dirname, isAbsolute } from 'node:path'
import { describeDifference } from '../../src-shared/difference.ts'
import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import { GRADER_VERSION, grade } from '../../src-shared/grading/grade.ts'
import { mapStrings } from '../../src-shared/json.ts'
import type { Task } from '../../src-shared/pack/task.ts'
import { UserError } from '../../src-shared/problem.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { literally } from '../../src-shared/text/literally.ts'
import type { WholeAttempt, WholeRun } from '../store/whole-run.ts'
import { shippedFile } from '../system/places.ts'
import { testRegex } from '../system/regex.ts'
import { maskCredentials } from './credentials.ts'
import { gradeDifference } from './same-grade.ts'

type Rewrite = (text: string) => string

/** The folders of any absolute path, in a target's or a file's name. */
const FOLDERS = /(?<![\w:/\\.~>…}\]])(?:[A-Za-z]:)?[/\\](?:[^\s/\\"':]+[/\\])+/g

/** Replaces the folders of this machine that a run is known to have touched. */
function folderHider({ run, tasks }: WholeRun): Rewrite {
  const names = new Map([
    ...tasks.map(({ packFile }) => [dirname(packFile), '<packs>'] as const),
    [shippedFile(), '<checkride>'],
    [homedir(), '~'],
    [run.target.folder, '.'],
  ])
  const folders = [...names.keys()]
    .filter((folder) => isAbsolute(folder) && dirname(folder) !== folder)
    .filter((folder) => names.get(folder) !== '<packs>' || !folder.startsWith(run.target.folder))
    .sort((one, other) => other.length - one.length)
  if (folders.length === 0) return String
  const literals = folders.map(literally)
  const pattern = new RegExp(`(?<![\\w.])(?:${literals.join('|')})(?![\\w-])`, 'g')
  return (text) => text.replace(pattern, (folder) => names.get(folder) ?? folder)
}

function portableRun(run: Run, hide: Rewrite, hideAll: Rewrite): Run {
  const { gate } = run.settings
  return maskCredentials({
    ...run,
    // The rest of a target is how to reach and sign in to it, which nobody needs in order to grade.
    target: { name: hideAll(run.target.name), use: hideAll(run.target.use), folder: '.' },
    packs: run.packs.map((pack) => ({ ...pack, file: hideAll(pack.file) })),
    meta: mapStrings(run.meta, hide),
    settings: gate?.baseline
      ? { ...run.settings, gate: { ...gate, baseline: { ...gate.baseline, file: null } } }
      : run.settings,
  })
}

function portableTask(task: Task, hideAll: Rewrite): Task {
  const { browser } = task
  return maskCredentials(
    browser?.fixture ? { ...task, browser: { ...browser, fixture: hideAll(browser.fixture) } } : task,
  )
}

/** Paths go from logs and error messages. What is graded (replies, calls, pages) stays as it was seen. */
function portableEvidence({ documents, images, ...evidence }: Evidence, hide: Rewrite): Evidence {
  const hidden = <T>(value: T): T => mapStrings(value, hide)
  const withoutPaths = {
    ...evidence,
    skip: hidden(evidence.skip),
    turns: evidence.turns.map((turn) => ({ ...turn, failure: hidden(turn.failure), log: hide(turn.log) })),
    readings: evidence.readings.map((one) => ({ ...one, problem: hidden(one.problem), repair: hidden(one.repair) })),
  }
  return { ...maskCredentials(withoutPaths), documents, images }
}

/** Has this build word the grade again, from the evidence as it will be in the bundle. */
function reworded({ attempt, evidence }: WholeAttempt, task: Task): WholeAttempt['attempt'] {
  const fresh = grade(task, evidence, testRegex)
  const difference = gradeDifference(attempt, fresh, { exact: false })
  if (difference === null) return { ...attempt, ...fresh }
  throw new UserError({
    message: `attempt ${attempt.attempt_id} at "${attempt.task_id}" would not verify: ${describeDifference(difference, 'its evidence')}`,
    fix: `"checkride regrade ${attempt.run_id}" makes a run that follows from the evidence; export that one`,
  })
}

/** A run as it may leave this machine: without its paths, its way to the target, or any credential. */
export function portable(whole: WholeRun): WholeRun {
  const hide = folderHider(whole)
  const hideAll: Rewrite = (text) => hide(text).replace(FOLDERS, '…/')
  const tasks = whole.tasks.map((one) => ({
    ...one,
    task: portableTask(one.task, hideAll),
    packFile: hideAll(one.packFile),
  }))
  const taskById = new Map(tasks.map(({ task }) => [task.id, task]))

  async function* attempts(): AsyncGenerator<WholeAttempt> {
    for await (const stored of whole.attempts) {
      const evidence = portableEvidence(stored.evidence, hide)
      const { target, error, imported_from } = stored.attempt
      const attempt = maskCredentials({
        ...stored.attempt,
        target: hideAll(target),
        error: error && hide(error),
        imported_from: imported_from && hideAll(imported_from),
      })
      const task = taskById.get(attempt.task_id)
      const isOurs = task && attempt.grader_version === GRADER_VERSION && whole.run.origin?.log === undefined
      yield { attempt: isOurs ? reworded({ attempt, evidence }, task) : attempt, evidence }
    }
  }
  return { run: portableRun(whole.run, hide, hideAll), tasks, attempts: attempts() }
}
