import { mapStrings } from '../json.ts'
import type { BrowserSettings } from './browser.ts'
import type { Task } from './task.ts'

export type Variables = Readonly<Record<string, string | undefined>>

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g

export interface Reference {
  name: string
  hasDefault: boolean
}

export function referencesIn(value: unknown): Reference[] {
  const references: Reference[] = []
  mapStrings(value, (text) => {
    for (const [, name = '', fallback] of text.matchAll(REFERENCE)) {
      references.push({ name, hasDefault: fallback !== undefined })
    }
    return text
  })
  return references
}

/** Fills in `${NAME}` and `${NAME:-default}`. As in a shell, an empty value takes the default. */
export function fillVariables<T>(value: T, variables: Variables): T {
  return mapStrings(value, (text) =>
    text.replace(REFERENCE, (reference, name: string, fallback: string | undefined) => {
      const found = Object.hasOwn(variables, name) ? variables[name] : undefined
      return found || (fallback ?? found ?? reference)
    }),
  )
}

/**
 * The parts of a task that may refer to variables: its addresses, headers and steps. Questions, patterns and
 * expected values stay as typed, and a command's shell reads the environment for itself.
 */
export function variableParts({ required_source, source_policy, ground_truth: truth, browser }: Task) {
  return {
    required_source,
    source_policy: { allowed_sources: source_policy.allowed_sources },
    ground_truth: truth && {
      ...('url' in truth && { url: truth.url }),
      ...('steps' in truth && { steps: truth.steps }),
      source_url: truth.source_url,
      headers: truth.headers,
    },
    browser: browser && {
      url: browser.url,
      reset: { url: browser.reset?.url, headers: browser.reset?.headers },
      allow_hosts: browser.allow_hosts,
      reference: browser.reference,
      checkpoints: browser.checkpoints.map(({ url, request }) => ({ url, path: request?.path })),
    },
  }
}

function filledBrowser(browser: BrowserSettings, variables: Variables): BrowserSettings {
  const { url, reset, allow_hosts, reference, checkpoints } = browser
  const fill = <T>(part: T): T => fillVariables(part, variables)
  return {
    ...browser,
    ...fill({ url, allow_hosts, reference }),
    reset: reset && { ...fill(reset), command: reset.command },
    checkpoints: checkpoints.map(({ url, request, ...rest }) => ({
      ...rest,
      url: fill(url),
      request: request && { ...request, path: fill(request.path) },
    })),
  }
}

export function withVariables(task: Task, variables: Variables): Task {
  const parts = variableParts(task)
  if (referencesIn(parts).length === 0) return task
  const filled = fillVariables(parts, variables)
  return {
    ...task,
    required_source: filled.required_source,
    source_policy: { ...task.source_policy, ...filled.source_policy },
    ground_truth: task.ground_truth && { ...task.ground_truth, ...filled.ground_truth },
    browser: task.browser && filledBrowser(task.browser, variables),
  }
}
