import { dirname } from 'node:path'
import { fillVariables } from '../../src-shared/pack/variables.ts'
import { UserError } from '../../src-shared/problem.ts'
import { nearest } from '../../src-shared/text/nearest.ts'
import type { NamedLogin } from '../browser/login.ts'
import { readLogin } from '../browser/saved-logins.ts'
import type { Job } from './job.ts'
import type { ChosenTask } from './select.ts'
import { type Surroundings, unsetProblem, unsetVariables } from './surroundings.ts'

function loginOf(name: string, { task, place }: ChosenTask, { project, env }: Surroundings): NamedLogin {
  const { logins } = project.config
  const login = Object.hasOwn(logins, name) ? logins[name] : undefined
  if (!login) {
    const similar = nearest(name, Object.keys(logins))
    throw new UserError({
      at: place?.(),
      message: `task "${task.id}" starts from the login "${name}", which checkride.yaml does not have`,
      fix: similar ? `did you mean "${similar}"?` : `add it there: logins: {${name}: {url, steps, check}}`,
    })
  }
  const at = project.configFile ? { file: project.configFile } : undefined
  const unset = unsetVariables(login, env)
  if (unset.length > 0) throw new UserError(unset.map((variable) => unsetProblem(variable, `login "${name}"`, at)))
  const saved = login.steps ? null : readLogin(project.folder, name)
  if (login.steps || saved) return { name, login: fillVariables(login, env), saved }
  throw new UserError({
    at,
    message: `the login "${name}" has no steps, and none has been saved`,
    fix: `run "checkride login ${name}" and sign in, or give it steps`,
  })
}

/** What a browser task's job needs besides the task. Throws a `UserError` if that cannot be had. */
export function siteOf(chosen: ChosenTask, surroundings: Surroundings): Pick<Job, 'fixture' | 'login' | 'folder'> {
  const { task, packFile, fixture } = chosen
  if (!task.browser) return {}
  const login = task.browser.login === undefined ? undefined : loginOf(task.browser.login, chosen, surroundings)
  return { fixture, login, folder: dirname(packFile) }
}
