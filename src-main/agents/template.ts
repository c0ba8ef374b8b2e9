import { isRecord, type Json, valueAt } from '../../src-shared/json.ts'
import { UserError } from '../../src-shared/problem.ts'
import type { AgentRequest } from './agent.ts'

const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/g
const ONLY_A_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`)

function lookUp(name: string, request: AgentRequest): Json {
  const names = { messages: [], ...request.context, ...request }
  const value = valueAt(names, name)
  if (value !== undefined) return value as Json
  throw new UserError({
    message: `the target uses {{${name}}}, which task "${request.context.task_id}" does not have`,
    fix: `use one of ${Object.keys(names).join(', ')}, or add it to the task's context`,
  })
}

export function fillText(text: string, request: AgentRequest, encode: (value: string) => string = String): string {
  return text.replace(PLACEHOLDER, (_placeholder, name: string) => {
    const value = lookUp(name, request)
    return encode(typeof value === 'string' ? value : JSON.stringify(value))
  })
}

/** Fills a body in as values, before it becomes JSON text, so no question can break out of its string. */
export function fillBody(template: unknown, request: AgentRequest): unknown {
  if (typeof template === 'string') {
    const name = ONLY_A_PLACEHOLDER.exec(template)?.[1]
    return name === undefined ? fillText(template, request) : lookUp(name, request)
  }
  if (Array.isArray(template)) return template.map((item) => fillBody(item, request))
  if (!isRecord(template)) return template
  return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillBody(item, request)]))
}
