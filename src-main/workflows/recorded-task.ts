import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, extname, relative, resolve } from 'node:path'
import type { Recorded } from '../../src-shared/api/authoring.ts'
import { findOfStep, type Step } from '../../src-shared/checks/browser/schema.ts'
import { describeAction } from '../../src-shared/checks/browser/words.ts'
import { isLookingAround } from '../../src-shared/evidence/browser.ts'
import type { JsonObject } from '../../src-shared/json.ts'
import { parsePack } from '../../src-shared/pack/parse.ts'
import type { Reset } from '../../src-shared/pack/reset.ts'
import type { Route } from '../../src-shared/pack/route.ts'
import type { Task } from '../../src-shared/pack/task.ts'
import { messageOf, UserError } from '../../src-shared/problem.ts'
import { unusedName } from '../../src-shared/text/unused-name.ts'
import { type Draft, slug } from '../observers/browser/recorder/draft.ts'
import { packText, withTask } from '../project/append-task.ts'
import { bytesOf } from '../system/file-content.ts'
import { prepareToWrite, writeWhole } from '../system/write-whole.ts'

export interface RecordRequest {
  /** An address, or the path of a fixture. */
  site: string
  pack: string
  id?: string
  question?: string
  login?: string
  start?: string
  /** An address to call, or a command. */
  reset?: string
}

/** A task with everything but what the recording will give. */
export interface Blank {
  /** Absolute. */
  pack: string
  id: string
  question?: string
  browser: { fixture?: string; start?: string; url?: string; reset?: Reset; login?: string; routes: Route[] }
}

function tasksIn(file: string, shownAs: string): Task[] {
  const text = packText(file)
  // A pack that is waiting for its first task is not valid yet.
  return text === null || !/\bid\b/.test(text) ? [] : parsePack(text, shownAs).tasks
}

/** Refuses now what would otherwise cost the user a recording. */
export function blankTask({ site, pack, id, question, login, start, reset }: RecordRequest, cwd: string): Blank {
  const file = resolve(cwd, pack)
  if (!/\.(ya?ml|json)$/i.test(file)) {
    throw new UserError({
      at: { file: pack },
      message: 'a recording goes into a YAML or JSON pack',
      fix: 'name a .yaml file',
    })
  }
  prepareToWrite(file)
  const tasks = tasksIn(file, pack)
  const ids = new Set(tasks.map((task) => task.id))
  if (id !== undefined && ids.has(id)) {
    throw new UserError({ at: { file: pack }, message: `there is already a task "${id}"`, fix: 'choose another --id' })
  }
  const url = /^https?:\/\//i.test(site) ? site : /^(localhost|[\d.]+):\d+/.test(site) ? `http://${site}` : undefined
  if (url !== undefined && !URL.canParse(url))
    throw new UserError({ message: `"${site}" is not an address`, fix: 'copy it from a browser' })
  const misplaced = url ? start !== undefined && '--start' : reset !== undefined && '--reset'
  if (misplaced)
    throw new UserError({
      message: `${misplaced} does not apply to ${url ? 'a running app' : 'a fixture'}`,
      fix: 'leave it out',
    })
  const path = resolve(cwd, site)
  const fixture = url ? undefined : relative(dirname(file), path).replaceAll('\\', '/') || '.'
  const sibling = tasks.find(({ browser }) => browser?.fixture && resolve(dirname(file), browser.fixture) === path)
  const name = url ? new URL(url).pathname : basename(path, extname(path))
  return {
    pack: file,
    id: id ?? unusedName(slug(name) || 'recorded', ids),
    question,
    browser: {
      fixture,
      start,
      url,
      reset: reset === undefined ? undefined : /^(https?:\/)?\/\S*$/.test(reset) ? { url: reset } : { command: reset },
      login,
      routes: sibling?.browser?.routes ?? [],
    },
  }
}

/** A page knows an uploaded file only by its name, so the pack gets a copy, unless the same file is beside it. */
export function withUploadsKept({ pack, id }: Blank, draft: Draft): Draft {
  function keep(name: string): string {
    const bytes = bytesOf(draft.uploads.findLast((file) => file.name === name) ?? {})
    const own = basename(name.replaceAll('\\', '/')).replace(/^\.*$/, 'file')
    const folder = `fixtures/uploads/${slug(id) || 'task'}`
    for (let tries = 0; ; tries++) {
      const path = tries === 0 ? own : `${folder}${tries > 1 ? `-${tries}` : ''}/${own}`
      const file = resolve(dirname(pack), path)
      if (existsSync(file) && statSync(file).isFile() && readFileSync(file).equals(bytes)) return path
      if (existsSync(file) || tries === 0) continue
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, bytes)
      return path
    }
  }
  const reference = draft.reference.map((step) =>
    'upload' in step ? { ...step, with: Array.isArray(step.with) ? step.with.map(keep) : keep(step.with) } : step,
  )
  return { ...draft, reference }
}

/** A step as one would ask a person to take it. */
function instructionFor(step: Step): string {
  const find = findOfStep(step)?.find
  const words = find?.name ?? find?.label ?? find?.text
  const scope = find?.within?.name ? ` under "${find.within.name}"` : ''
  const target = `"${words}"${scope}`
  if ('press' in step && step.with === 'Enter' && (find?.role === 'textbox' || find?.label)) return 'press Enter'
  const isPlain = ['click', 'fill', 'select', 'check', 'uncheck'].some((verb) => verb in step)
  if (words === undefined || !isPlain || 'position' in step || 'button' in step) return describeAction(step)
  if ('fill' in step)
    return step.with.includes('${') ? `enter the password in ${target}` : `enter "${step.with}" in ${target}`
  if ('select' in step) return `choose "${[step.with].flat().join('", "')}" in ${target}`
  return `${'click' in step ? 'click' : 'check' in step ? 'tick' : 'untick'} ${target}`
}

export function recordedTask(
  { id, question, browser }: Blank,
  { reference, checkpoints, state, timezone }: Draft,
): JsonObject & Recorded['task'] {
  const { routes, ...site } = browser
  const deeds = reference.filter((step) => !isLookingAround(step))
  const told = (deeds.length > 0 ? deeds : reference).map(instructionFor)
  return JSON.parse(
    JSON.stringify({
      id,
      question: question ?? `On this page, ${told.join(', then ')}.`,
      timezone,
      state: state.length > 0 ? state : undefined,
      browser: { ...site, ...(routes.length > 0 && { routes }), checkpoints, reference },
    }),
  )
}

/** Adds the task to its pack. If the pack cannot take it, it goes into a file beside it. */
export async function saveTask(blank: Blank, draft: Draft): Promise<void> {
  const { pack } = blank
  const task = recordedTask(blank, draft)
  try {
    const text = withTask(pack, packText(pack), task)
    parsePack(text, basename(pack))
    await writeWhole(pack, text)
  } catch (error) {
    const rescue = resolve(dirname(pack), `recorded-${Date.now()}.yaml`)
    await writeWhole(rescue, withTask(rescue, null, task))
    const reason = error instanceof UserError ? error.problems[0]?.message : messageOf(error)
    throw new UserError({
      at: { file: pack },
      message: `the recorded task could not be added: ${reason}`,
      fix: `it is safe in ${basename(rescue)} beside the pack; mend it there`,
    })
  }
}
