import * as z from 'zod'
import { UserError } from '../../src-shared/problem.ts'
import { type Attempt, rowOf } from '../../src-shared/results/attempt.ts'
import { summarise } from '../../src-shared/results/summary.ts'
import { isVerdict, statusOf, type Verdict } from '../../src-shared/results/verdict.ts'
import { readText } from '../project/read-text.ts'
import type { Results } from './results.ts'

/** Below the longest string that JavaScript can hold. */
const MAX_BYTES = 500 * 1024 * 1024

const FIX = 'use a file that "checkride run --output" wrote'

const textOrNull = z.string().nullable().default(null)
const numberOrNull = z.number().nullable().default(null)
const flagOrNull = z.boolean().nullable().default(null)

/** Checks what reports rely on, and keeps every other field as it stands. */
export const attemptSchema = z
  .looseObject({
    run_id: z.string(),
    attempt_id: z.string(),
    task_id: z.string(),
    task_hash: z.string(),
    question: z.string().default(''),
    variant: z.string(),
    repeat: z.number().int().nonnegative(),
    target: z.string(),
    status: z.string(),
    verdict: z.custom<Verdict>(isVerdict, 'is not a verdict that this version knows').nullable(),
    checkpoints: z
      .array(
        z.looseObject({
          id: z.string(),
          passed: flagOrNull,
          required: z.boolean().default(true),
          detail: z.string().default(''),
          expected: textOrNull,
          observed: textOrNull,
        }),
      )
      .default([]),
    first_failed_checkpoint: textOrNull,
    failed_step: numberOrNull,
    failed_turn: numberOrNull,
    failed_question: textOrNull,
    tool_calls: z
      .array(
        z.looseObject({
          tool_name: z.string(),
          parameters: z.unknown().default({}),
          response: z.unknown().default(null),
          duration_ms: numberOrNull,
        }),
      )
      .nullable()
      .default(null),
    answer: textOrNull,
    claim: textOrNull,
    claim_reason: textOrNull,
    claim_span: z.object({ start: z.number(), end: z.number() }).nullable().default(null),
    ground_truth: z.coerce.string().nullable().default(null),
    citations: z.array(z.looseObject({ url: z.string(), quote: textOrNull })).default([]),
    citation_supported: flagOrNull,
    diagnosis: z.looseObject({ kind: z.string(), detail: z.string() }).nullable().default(null),
    latency_ms: numberOrNull,
    cost_usd: numberOrNull,
    input_tokens: numberOrNull,
    output_tokens: numberOrNull,
    error: textOrNull,
  })
  .refine(({ status, verdict }) => (verdict !== null && !isVerdict(verdict)) || status === statusOf(verdict), {
    path: ['status'],
    message: 'does not go with the verdict',
  })

function parseLine(text: string, file: string, line: number): Attempt {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    throw new UserError({ at: { file, line }, message: 'this line is not complete JSON', fix: FIX })
  }
  const parsed = attemptSchema.safeParse(value)
  if (parsed.success) return parsed.data as unknown as Attempt
  const [issue] = parsed.error.issues
  throw new UserError({ at: { file, line }, message: `"${issue?.path.join('.')}": ${issue?.message}`, fix: FIX })
}

/** Reads a results file as it stands: nothing is graded again. */
export function readResultsFile(file: string): Results {
  const attempts = readText(file, MAX_BYTES)
    .split(/\r\n?|\n/)
    .flatMap((text, index) => (text.trim() === '' ? [] : [parseLine(text, file, index + 1)]))
  const [first] = attempts
  if (first === undefined) throw new UserError({ at: { file }, message: 'the file holds no attempts', fix: FIX })
  const rows = attempts.map((attempt, position) => rowOf(attempt, position))
  const byId = new Map(attempts.map((attempt) => [attempt.attempt_id, attempt]))
  return {
    run: null,
    target: [...new Set(attempts.map(({ target }) => target))].join(', '),
    rows,
    summary: summarise(first.run_id, rows),
    async *attempts() {
      yield* attempts
    },
    open: async (attemptId) => ({ attempt: byId.get(attemptId) ?? first, evidence: null }),
  }
}
