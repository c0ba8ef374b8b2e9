import * as z from 'zod'
import type { Scope } from '../../match/scope.ts'
import type { TaskWith } from '../../pack/base-task.ts'
import { resetSchema } from '../../pack/reset.ts'
import { routeSchema } from '../../pack/route.ts'
import { flag, jsonObject, text, textList } from '../../pack/scalars.ts'

/** A find has exactly one of these. */
export const FIND_KINDS = ['role', 'label', 'text', 'test_id', 'css'] as const

const findFields = {
  role: text.optional().describe('An ARIA role, such as button, textbox or status.'),
  name: text.optional().describe('With role: the accessible name.'),
  label: text.optional().describe("The text of the field's label."),
  text: text.optional().describe('The text that the element shows.'),
  test_id: text.optional().describe('The value of data-testid.'),
  css: text.optional().describe('A CSS selector.'),
  nth: z.number().int().optional().describe('Which of several visible matches: 0 is the first, -1 the last.'),
}

export interface Find extends z.output<z.ZodObject<typeof findFields>> {
  within?: Find | undefined
}

const findSchema: z.ZodType<Find> = z.strictObject({
  ...findFields,
  within: z
    .lazy(() => findSchema)
    .optional()
    .describe('Look only inside what this finds.'),
})

const point = z.strictObject({ x: z.number(), y: z.number() })

const position = point.optional().describe("Pixels from the element's top left corner. Default: its middle.")

const holding = z
  .array(z.enum(['Alt', 'Control', 'Meta', 'Shift']))
  .optional()
  .describe('The keys that are held meanwhile.')

const button = z.enum(['left', 'middle', 'right']).optional().describe('The mouse button. Default: left.')

const stepSchema = z.union([
  z.strictObject({
    click: findSchema.describe('Clicks the element, and says yes to a native dialog.'),
    position,
    button,
    holding,
  }),
  z.strictObject({
    fill: findSchema.describe("Replaces a field's text."),
    with: z.string().describe('The text to type. ${NAME} reads the environment or .env.'),
  }),
  z.strictObject({
    select: findSchema.describe('Chooses an option of a list.'),
    with: z.union([z.string(), z.array(z.string())]).describe("The option's value or label."),
  }),
  z.strictObject({ check: findSchema.describe('Turns a box or switch on.') }),
  z.strictObject({ uncheck: findSchema.describe('Turns a box or switch off.') }),
  z.strictObject({
    press: z
      .union([text, findSchema])
      .describe('Presses a key, such as Enter or Control+A; or says where to press it.'),
    with: text.optional().describe('The key, when press names an element.'),
  }),
  z.strictObject({ goto: text.describe('Loads an address, or a path from the start page.') }),
  z.strictObject({ wait_for: findSchema.describe('Waits until the element is visible.') }),
  z.strictObject({ double_click: findSchema.describe('Double-clicks the element.'), position, holding }),
  z.strictObject({ hover: findSchema.describe('Rests the pointer on the element.'), position }),
  z.strictObject({
    drag: findSchema.describe('Presses on the element, and lets go on another.'),
    to: findSchema.describe('Where to let go.'),
    position,
    to_position: position,
    via: z.array(point).optional().describe('Points on the way, from the corner of what is dragged.'),
    holding,
  }),
  z.strictObject({
    upload: findSchema.describe('Gives a file to a file field, a button that asks for a file, or a place to drop one.'),
    with: z.union([text, z.array(text)]).describe('The file or files, relative to the pack. Each may have 4 MB.'),
  }),
  z.strictObject({
    scroll: findSchema.describe(
      'Brings the element into view. If it has a scroll bar of its own, that goes to its end.',
    ),
    position: point.optional().describe('The point of its content to bring to its corner.'),
    by: point.optional().describe('How far to turn the wheel over it, in pixels.'),
  }),
])

export const stepsSchema = z.array(stepSchema)

const method = text.describe('GET, POST and so on. Default: any.')
const status = z.number().int().min(100).max(599)

const textOrMatcher = z.union([z.string(), jsonObject])

const response = z
  .strictObject({ json: z.json().describe('Fields that the JSON of the answer must have, or a matcher.') })
  .optional()
  .describe('What the server must answer.')

const downloadSchema = z.strictObject({
  name: textOrMatcher.optional().describe('The name that the page gave the file, or a matcher.'),
  content: textOrMatcher
    .optional()
    .describe("The file's text, a matcher, or fields that it must have as JSON. Line ends make no difference."),
})

const requestSchema = z.strictObject({
  method: method.optional(),
  path: text.optional().describe('A path or glob: * is within one segment, ** any number of them.'),
  except: textList.optional().describe('Paths or globs to leave out, as when only one record may be written.'),
  json: jsonObject
    .optional()
    .describe(
      'Fields that the JSON body must have, at any depth and with their types. Lists must be equal in length and order.',
    ),
  form: z.record(z.string(), textOrMatcher).optional().describe('Fields that the form must have.'),
  status: status.optional().describe("The reply's status. Default: any below 400."),
  response,
})

const conditionFields = {
  find: findSchema.optional().describe('The element to look at, in every tab, frame and open shadow root.'),
  value: textOrMatcher
    .optional()
    .describe("The field's value, or a matcher. For a list, it is the chosen option's value or label."),
  text: textOrMatcher.optional().describe('The whole visible text, with spaces normalised, or a matcher.'),
  contains: text.optional().describe('A part of the visible text.'),
  checked: flag.optional().describe('Whether the box or switch is on.'),
  attribute: z
    .record(z.string(), textOrMatcher)
    .optional()
    .describe('Attributes by name, with values or matchers. One that is not there is {$present: false}.'),
  visible: flag.optional().describe('Whether it can be seen.'),
  count: z
    .number()
    .int()
    .nonnegative()
    .optional()
    .describe(
      'How many visible matches, requests or files there are. Other conditions must then hold for each. Without count, several visible matches fail.',
    ),
  url: z
    .union([text, jsonObject])
    .optional()
    .describe(
      'A path, glob or matcher for an address that must have been visited. With count: 0, it must not have been.',
    ),
}

const checkpointSchema = z.strictObject({
  id: text.describe('Names the checkpoint in results.'),
  ...conditionFields,
  request: requestSchema.optional().describe('A request that the page must send. With count: 0, must not.'),
  response,
  download: downloadSchema
    .optional()
    .describe('A file that the browser must save whole, from a server or made in the page. With count: 0, must not.'),
  at: z
    .union([z.enum(['any', 'end']), z.strictObject({ before: text.describe("Another checkpoint's id.") })])
    .optional()
    .describe('When to judge: at any moment, at the end, or before the action that made another checkpoint hold.'),
})

const pixels = z.number().int().min(50).max(8000)

export const browserSchema = z.strictObject({
  fixture: text.optional().describe('An HTML file, or a folder with index.html, relative to the pack.'),
  start: text.optional().describe("The fixture's first path, such as /tasks/login.html. Default: /."),
  viewport: z
    .strictObject({ width: pixels, height: pixels })
    .optional()
    .describe("The window's size. Default: 1280 by 720."),
  url: text.optional().describe('The start page of your own running app, in place of a fixture.'),
  reset: resetSchema.optional().describe('Puts the app back before each attempt. Attempts that share one take turns.'),
  routes: z
    .array(routeSchema)
    .default([])
    .describe(
      "Canned replies to the fixture's own requests. The first that fits answers; then come the fixture's files, and then 404.",
    ),
  allow_hosts: textList
    .default([])
    .describe(
      'Hosts that the fixture may reach besides its own server. They are reached directly, not through a proxy.',
    ),
  login: text.optional().describe('Start signed in, by this entry of "logins" in checkride.yaml.'),
  mask: z.array(findSchema).default([]).describe('What to blank in the evidence. Password fields always are.'),
  checkpoints: z.array(checkpointSchema).default([]).describe('What must hold, in order.'),
  reference: stepsSchema
    .optional()
    .describe('A known good solution, which builtin:reference follows. The agent never sees it.'),
})

export const loginSchema = z.strictObject({
  url: text.describe("The sign-in page: an address, or a path from the task's start page."),
  steps: stepsSchema.optional().describe('How to sign in. Without them, "checkride login NAME" saves a login.'),
  check: z
    .union([findSchema, z.strictObject(conditionFields)])
    .optional()
    .describe('What shows that the login worked: an element that must be visible, or the conditions of a checkpoint.'),
})

export type Step = z.output<typeof stepSchema>
export type RequestPattern = z.output<typeof requestSchema>
export type DownloadPattern = z.output<typeof downloadSchema>
export type BrowserCheckpoint = z.output<typeof checkpointSchema>
/** A checkpoint that is ready to be tested. */
export type ScopedCheckpoint = BrowserCheckpoint & { scope: Scope }
export type BrowserSettings = z.output<typeof browserSchema>
export type Login = z.output<typeof loginSchema>

const NOT_VERBS = ['with', 'to', 'position', 'to_position', 'via', 'by', 'holding']

/** What a step looks for, and the key that it stands under. */
export function findOfStep(step: Step): { verb: string; find: Find } | null {
  const entry = Object.entries(step).find(([key, value]) => !NOT_VERBS.includes(key) && typeof value === 'object')
  return entry ? { verb: entry[0], find: entry[1] as Find } : null
}

/** The same, with where a drag ends. */
export function findsOfStep(step: Step): { verb: string; find: Find }[] {
  return [findOfStep(step) ?? [], 'drag' in step ? { verb: 'to', find: step.to } : []].flat()
}

/** `response` may stand in the request or beside it. */
export function requestOf({ request, response }: BrowserCheckpoint): RequestPattern | undefined {
  return request && response ? { ...request, response } : request
}

/** The fixture's first path, with its slash. */
export const startPathOf = ({ start = '' }: Pick<BrowserSettings, 'start'>): string =>
  `/${start.replace(/^\.?\/+/, '')}`

/** A login's `check` as a checkpoint. A bare find must be visible. */
export function loginCheckpoint({ check }: Login): BrowserCheckpoint | null {
  if (!check) return null
  if (!('find' in check || 'url' in check)) return { id: 'check', find: check as Find, visible: true, at: 'end' }
  const isBare = 'find' in check && Object.keys(check).length === 1
  return { id: 'check', ...check, ...(isBare && { visible: true }), at: 'end' }
}

export const browserFields = {
  browser: browserSchema.optional().describe('A page for the agent to work in, and what must hold there.'),
}

export type BrowserTask = TaskWith<typeof browserFields> & { turns?: { question: string }[] | undefined }
