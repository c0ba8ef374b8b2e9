import { isRecord } from '../../../src-shared/json.ts'
import type { Pack } from '../../../src-shared/pack/pack.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { parseBody } from '../body.ts'
import type { NewRun } from './schemas.ts'

/** Node has had this since version 21, and TypeScript's library not yet. */
const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown }

/** As it was sent: an expected 1.10 must not become 1.1 on the way. */
function packText(body: string): string {
  const parsed = parseBody(body, (_key: string, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source ? rawJSON(context.source) : value,
  )
  return JSON.stringify(isRecord(parsed) ? parsed.pack : null, null, 1)
}

function singleTask({ name, task_description, expected_tools, max_steps }: NewRun): object {
  // With nothing expected, what is left to check is that the agent completes, without a loop.
  const calls = expected_tools?.length ? { expected_tools } : { trajectory: { should_complete: true } }
  return { name: name || undefined, tasks: [{ id: 'task', question: task_description, ...calls, max_steps }] }
}

/** The tasks of a request in either form. `body` is the request's text. */
export function postedPack(request: NewRun, body: string): Pack {
  const { pack, task_description, expected_tools, max_steps } = request
  if (pack === undefined) {
    if (task_description !== undefined) return parsePack(JSON.stringify(singleTask(request)), 'request.json')
    throw new UserError({ message: 'the request has no task', fix: 'add task_description and expected_tools, or pack' })
  }
  if ((task_description ?? expected_tools ?? max_steps ?? null) !== null) {
    const fix = 'move task_description, expected_tools and max_steps into a task of the pack'
    throw new UserError({ message: 'the request has both a pack and a single task', fix })
  }
  return typeof pack === 'string' ? parsePack(pack, 'pack.yaml') : parsePack(packText(body), 'pack.json')
}
