import * as z from 'zod'
import { flag, jsonObject, seconds, text, textList } from './scalars.ts'
import { PAGE_VARIANTS, TOOL_VARIANTS } from './variants.ts'

export const VARIANTS = ['clean', ...PAGE_VARIANTS, ...TOOL_VARIANTS] as const
export type Variant = (typeof VARIANTS)[number]

/** The keys of a task that belong to no kind of check. */
export const baseFields = {
  id: text.describe('Names the task in results. Unique among the packs of a run.'),
  question: text.describe('What the agent is asked.'),
  labels: textList.default([]).describe('Tags for choosing tasks with --label.'),
  notes: z.string().optional().describe('For people: why the task exists and where its truth comes from.'),
  context: jsonObject.optional().describe('Data for the agent, merged into the context of its request.'),
  timeout: seconds.optional().describe('Seconds that the agent may take, in each turn. It overrides --timeout.'),
  timezone: text
    .optional()
    .describe(
      'The zone in which matchers read dates, such as Europe/Oslo. Default: UTC. If it is given, the browser keeps it too.',
    ),
  variants: z.array(z.enum(VARIANTS)).min(1).default(['clean']).describe('The conditions to run the task under.'),
  stability: z
    .enum(['stable', 'semi_stable', 'volatile'])
    .optional()
    .describe(
      'How often the true value changes. That is hardly ever (stable), every few weeks or months (semi_stable), or within days or seconds (volatile).',
    ),
  ci_safe: flag.default(true).describe('False leaves the task out of runs with --ci.'),
  critical: flag.optional().describe('One failed attempt misses every gate, whatever --alpha and --fail-under say.'),
  quarantine: text
    .optional()
    .describe('Why the task counts in no gate for now. It is still run and shown. A task cannot also be critical.'),
}

/** What a task gets from the files that it names. No pack can write it, and it is part of the task's hash. */
export const loadedSchema = z.strictObject({
  /** The files that the reference uploads. */
  uploads: z
    .array(z.strictObject({ path: z.string(), text: z.string().optional(), base64: z.string().optional() }))
    .optional(),
  /** The hash of the workspace's files. */
  workspace: z.string().optional(),
  scripts: z.array(z.strictObject({ path: z.string(), text: z.string() })).optional(),
})

export type BaseTask = z.output<z.ZodObject<typeof baseFields>> & { loaded?: z.output<typeof loadedSchema> | undefined }

/** A task, as far as the kind of check with these keys knows it. */
export type TaskWith<Fields extends z.ZodRawShape> = BaseTask & z.output<z.ZodObject<Fields>>
