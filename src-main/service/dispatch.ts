import { type Handlers, inputs, type Method, type Outcome } from '../../src-shared/api.ts'
import { problemsOf, UserError } from '../../src-shared/problem.ts'

function isMethod(method: unknown): method is Method {
  return typeof method === 'string' && Object.hasOwn(inputs, method)
}

async function call(handlers: Handlers, method: unknown, input: unknown): Promise<unknown> {
  if (!isMethod(method)) {
    throw new UserError({ message: `there is no call "${String(method)}"`, fix: 'use one that the API lists' })
  }
  const parsed = inputs[method].safeParse(input)
  // TypeScript cannot tie the parsed input to the method.
  if (parsed.success) return handlers[method](parsed.data as never)
  throw new UserError(
    parsed.error.issues.map(({ path, message }) => ({
      message: `${path.join('.') || method}: ${message}`,
      fix: 'correct it and try again',
    })),
  )
}

/** The one way in for every transport, once it knows who is calling. It never throws. */
export async function dispatch(handlers: Handlers, method: unknown, input: unknown): Promise<Outcome<unknown>> {
  try {
    return { ok: true, value: await call(handlers, method, input) }
  } catch (error) {
    return { ok: false, problems: problemsOf(error) }
  }
}
