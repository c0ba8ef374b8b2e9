import * as z from 'zod'
import { stepsSchema } from '../checks/browser/schema.ts'
import { flag, text, textList, textMap } from './scalars.ts'

const common = {
  source_url: text.optional().describe('The page that a person would check.'),
  headers: textMap
    .optional()
    .describe(
      'Request headers. ${NAME} reads the environment or .env. They never follow a redirect to another origin.',
    ),
  require_near_text: textList.optional().describe('Each of these phrases must be within 240 characters of the value.'),
  reject_near_text: textList.optional().describe('None of these phrases may be within 240 characters of the value.'),
  accept: textList
    .optional()
    .describe('Other spellings of the value that count as right, such as USA for United States.'),
}

const url = text.describe('The address to fetch. ${NAME} reads the environment or .env.')
const field = text.describe(
  "A dotted path into the JSON, such as plans.0.price. -1 is a list's last item, and name=Pro the one with that name. Numbers keep their digits.",
)
const regex = text.describe('Python or JavaScript syntax, ignore-case and dot-all. Group 1 is the value.')

const path = text.describe("Starts at the task's workspace, else at the pack's folder, and cannot leave that folder.")
const selector = text.describe(
  'A CSS selector for the element that holds the value. :text-is("Pro") fits just that text.',
)
const attribute = text.optional().describe("Read this attribute instead of the element's text.")
const fieldOrRegex = { field: field.optional(), regex: regex.optional() }

/** Each method's own keys, as a state read has them. An oracle must also pick one value out. */
const METHODS = {
  static: {
    method: z.literal('static').describe('The value that you write in the pack.'),
    value: z.union([text, textList]).describe('The true value, or its items with answer_type: list.'),
  },
  http_json: {
    method: z.literal('http_json').describe('A field of the JSON at an address.'),
    url,
    field: field.optional(),
  },
  http_regex: {
    method: z.literal('http_regex').describe('What a pattern finds in the source of a page.'),
    url,
    regex: regex.optional(),
  },
  http_css: {
    method: z
      .literal('http_css')
      .describe('The text or an attribute of an element of a page, narrowed by the pattern.'),
    url,
    selector: selector.optional(),
    attribute,
    regex: regex.optional(),
  },
  browser: {
    method: z
      .literal('browser')
      .describe(
        'What a page shows in Chromium. Open shadow roots count; hidden text and frames do not. It waits up to 5 s for the value.',
      ),
    url,
    steps: stepsSchema
      .optional()
      .describe(
        'What to do on the page before it is read. If the page shows another value first, end with a wait_for.',
      ),
    selector: text.optional().describe('A CSS selector for the element that holds the value. Default: body.'),
    attribute,
    regex: regex.optional(),
  },
  command: {
    method: z.literal('command').describe('What a shell command prints.'),
    run: text.describe("A shell command, run in the pack's folder. Its output is the value."),
    ...fieldOrRegex,
  },
  file: { method: z.literal('file').describe('The text of a file.'), path, ...fieldOrRegex },
  folder: {
    method: z.literal('folder').describe('The files of a folder, as a map from their paths to their contents.'),
    path,
    field: field.optional(),
  },
  sql: {
    method: z.literal('sql').describe('The result of a query. An oracle takes its one value, or the one at field.'),
    database: text.describe('An SQLite file or a postgres:// address. ${NAME} reads the environment or .env.'),
    query: text.describe('One SELECT, in which each column has a name of its own. It gives a list of rows.'),
    field: text.optional().describe("A row's number and a column, such as 0.total."),
  },
  bright_data: {
    method: z
      .literal('bright_data')
      .describe(
        "What a tool of Bright Data's MCP server returns. field wins over regex, and reads inside a list of one record.",
      ),
    tool: text.describe('The Bright Data tool to call.'),
    url: text.describe("The tool's input: an address, the query for search_engine, or a package's name."),
    ...fieldOrRegex,
  },
}

export const groundTruthSchema = z.discriminatedUnion('method', [
  z.strictObject({ ...METHODS.static, ...common }),
  z.strictObject({ ...METHODS.http_json, field, ...common }),
  z.strictObject({ ...METHODS.http_regex, regex, ...common }),
  z.strictObject({ ...METHODS.http_css, selector, ...common }),
  z.strictObject({ ...METHODS.browser, ...common }),
  z.strictObject({ ...METHODS.command, ...common }),
  z.strictObject({ ...METHODS.file, ...common }),
  z.strictObject({ ...METHODS.folder, field: text.describe("A file's path inside the folder."), ...common }),
  z.strictObject({ ...METHODS.sql, ...common }),
  z.strictObject({ ...METHODS.bright_data, ...common }),
])

const key = text
  .optional()
  .describe(
    'The field by which the items of lists are told apart, so that a new row does not shift the others. A second item of one name is NAME#2. Default: their index.',
  )
const { headers } = common

export const readSchema = z.discriminatedUnion('method', [
  z.strictObject({ ...METHODS.http_json, headers, key }),
  z.strictObject({ ...METHODS.file, key }),
  z.strictObject({ ...METHODS.folder, key }),
  z.strictObject({ ...METHODS.sql, key }),
  z.strictObject({ ...METHODS.command, key }),
  z.strictObject({ ...METHODS.http_regex, headers, key }),
  z.strictObject({ ...METHODS.http_css, headers, key }),
  z.strictObject({ ...METHODS.browser, headers, key }),
  z.strictObject({ ...METHODS.bright_data, headers, key }),
  z.strictObject({
    method: z.literal('page').describe('A value inside the page that the agent worked in, such as its storage.'),
    script: text.describe(
      'A JavaScript expression. Its JSON value is read. A promise is awaited, and undefined is absent.',
    ),
    tab: text
      .optional()
      .describe('Read in the tab that has shown this address, such as /edit/*. Default: the start tab.'),
    key,
  }),
  z.strictObject({ ...METHODS.static, key }),
])

export const oraclePolicySchema = z.strictObject({
  require_single_candidate: flag
    .default(true)
    .describe('The source must give one distinct value; false takes the first.'),
  require_evidence_contains_value: flag
    .default(true)
    .describe('Refuses a number that the pattern cut out of a longer one, such as the 1 of 1,299 or of -1.'),
  require_confidence: z
    .enum(['verified', 'high', 'medium', 'low'])
    .default('verified')
    .describe(
      'The least confidence that a reading may have. low accepts such a cut number too; high and medium act as verified.',
    ),
  max_source_age_seconds: z.number().nonnegative().optional().describe('An older reading is fetched again.'),
})

export type GroundTruth = z.output<typeof groundTruthSchema>
export type OracleMethodName = GroundTruth['method']
export type GroundTruthOf<M extends OracleMethodName> = Extract<GroundTruth, { method: M }>

export type Read = z.output<typeof readSchema>
export type ReadOf<M extends OracleMethodName> = Extract<Read, { method: M }>

/** A written value as an oracle reads it. A list is read as JSON. */
export function writtenValue({ value }: GroundTruthOf<'static'>): string {
  return typeof value === 'string' ? value : JSON.stringify(value)
}

export function isPostgres(database: string): boolean {
  return /^postgres(ql)?:\/\//i.test(database)
}

/** The file or folder that is read, if one is. */
export function pathOf(read: Read): string | undefined {
  if (read.method === 'sql') return isPostgres(read.database) ? undefined : read.database
  return 'path' in read ? read.path : undefined
}

/** Without credentials, and the same for each way of writing one database's address. */
export function postgresName(address: string): string {
  // An address with a user and no host, as one for a socket has, is no URL.
  const url = URL.parse(address) ?? URL.parse(address.replace('@/', '@localhost/'))
  if (!url) return 'postgres://'
  const given = (name: string): string | null => url.searchParams.get(name)
  const host = (given('host') || url.hostname).toLowerCase().replace(/^(127\.0\.0\.1|\[::1\]|)$/, 'localhost')
  return `postgres://${host}:${given('port') || url.port || 5432}/${url.pathname.slice(1) || given('user') || url.username}`
}

/** What a read, with its variables filled in, may share with other attempts. A path or a fixed value has no place. */
export function placeOf(read: Read): string | undefined {
  if (read.method === 'command') return 'command'
  if (read.method === 'sql') return isPostgres(read.database) ? postgresName(read.database) : undefined
  return 'url' in read ? (URL.parse(read.url)?.origin ?? read.url) : undefined
}

/** The keys of an oracle or a read that may hold `${NAME}`. */
export function addressesOf(truth: object): object {
  const keys = ['url', 'steps', 'source_url', 'headers', 'path', 'database']
  return Object.fromEntries(Object.entries(truth).filter(([key]) => keys.includes(key)))
}
