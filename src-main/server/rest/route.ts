import type { Context, Hono, MiddlewareHandler } from 'hono'
import * as z from 'zod'
import { type Problem, UserError } from '../../../src-shared/problem.ts'
import { nearest } from '../../../src-shared/text/nearest.ts'

/** One entry makes both the handler and its part of the OpenAPI document, so the two cannot drift apart. */
export interface Route<Query extends z.ZodObject = z.ZodObject> {
  method: 'get' | 'post'
  /** With `{id}` for a parameter. */
  path: string
  summary: string
  query?: Query
  body?: z.ZodObject
  /** A schema for JSON, or the media types of anything else. */
  answers: z.ZodType | readonly string[]
  status?: 202
  /** Needs no token. */
  open?: boolean
  handle(request: { id: string; query: z.output<Query>; context: Context }): Promise<Response | object>
}

export function route<Query extends z.ZodObject>(definition: Route<Query>): Route {
  return definition
}

function problemsIn(issue: z.core.$ZodIssue, known: readonly string[]): Problem[] {
  if (issue.code !== 'unrecognized_keys' || issue.path.length > 0) {
    const fix = '/openapi.json describes every field'
    return [{ message: `${issue.path.join('.') || 'the body'}: ${issue.message}`, fix }]
  }
  return issue.keys.map((key) => ({ message: `unknown field "${key}"`, fix: `did you mean "${nearest(key, known)}"?` }))
}

export function checked<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input)
  if (parsed.success) return parsed.data
  throw new UserError(parsed.error.issues.flatMap((issue) => problemsIn(issue, Object.keys(schema.shape))))
}

export function addRoutes(app: Hono, routes: readonly Route[], authorised: MiddlewareHandler): void {
  for (const { method, path, query = z.object({}), status = 200, open, handle } of routes) {
    const pattern = path.replace('{id}', ':id')
    // Clients written for other servers often end a path with a slash.
    app.on(method, [pattern, `${pattern}/`], open ? (_, next) => next() : authorised, async (context) => {
      const { req } = context
      const answer = await handle({ id: req.param('id') ?? '', query: checked(query, req.query()), context })
      return answer instanceof Response ? answer : context.json(answer, status)
    })
  }
}
