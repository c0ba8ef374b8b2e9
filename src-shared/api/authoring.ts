import * as z from 'zod'
import type { BrowserCheckpoint, Step } from '../checks/browser/schema.ts'
import type { StateCheck } from '../checks/state/schema.ts'
import type { Reading } from '../evidence/reading.ts'
import { LIMITS } from '../limits.ts'
import type { CatalogueEntry } from '../pack/catalogue.ts'
import type { Problem } from '../problem.ts'
import type { Attempt } from '../results/attempt.ts'
import type { TaskAudit } from '../results/audit.ts'
import type { ListedServer } from '../results/servers.ts'

/** Relative to the open folder, and inside it. */
const file = z.string().min(1).max(4096)
/** With every line ended by `\n`. The file's own line ends and encoding are put back when it is saved. */
const text = z.string().max(LIMITS.packBytes)
/** Names one load of the studio's page. */
const tab = z.string().regex(/^[a-z\d]{0,64}$/)
const headers = z.record(z.string(), z.string()).optional()

/** The ending makes it a secret to the engine, and keeps PATH and its like out of reach. */
export const KEY_NAME = /^[A-Z][A-Z\d_]*_(?:KEY|TOKEN|SECRET|PASSWORD(?:_\d)?)$/
const keyName = z.string().max(200).regex(KEY_NAME, 'must end in _KEY, _TOKEN, _SECRET or _PASSWORD')

export const authoringInputs = {
  'files.open': z.strictObject({ file }),
  'files.drafts': z.strictObject({ file }),
  'files.version': z.strictObject({ file }),
  'files.check': z.strictObject({ file, text }),
  'files.save': z.strictObject({ file, text, version: z.string() }),
  /** `replaces` are the tabs whose drafts have gone into this one. */
  'files.draft': z.strictObject({
    file,
    tab,
    draft: z.strictObject({ base: text, text }).nullable(),
    replaces: z.array(tab),
  }),
  'files.set-aside': z.strictObject({ file, text }),
  'packs.create': z.strictObject({
    name: z.string().max(100),
    kind: z.enum(['answer', 'browser', 'tools', 'outcome', 'empty']),
    /** A pack of the catalogue, in place of the kind's own. */
    from: z.string().max(100).optional(),
  }),
  'packs.catalogue': z.strictObject({}),
  'tasks.try': z.strictObject({ file, text, task_id: z.string(), target: z.string().min(1) }),
  'tasks.audit': z.strictObject({ file, text, task_id: z.string() }),
  'packs.servers': z.strictObject({ file, text }),
  /** `attempt_id` is that of a stored attempt, or of the last try. `ignore` has further globs, by each state's id. */
  'tasks.expect': z.strictObject({
    file,
    text,
    attempt_id: z.string(),
    ignore: z.record(z.string(), z.array(z.string())),
  }),
  /** `element` is in `frame`, in the attempt's page as it was after the event at `index`. */
  'tasks.pick': z.strictObject({
    file,
    text,
    attempt_id: z.string(),
    index: z.int(),
    frame: z.int(),
    element: z.int(),
  }),
  'recorder.start': z.strictObject({ file, site: z.string().min(1), login: z.string().min(1).optional() }),
  'recorder.state': z.strictObject({ file }),
  'recorder.discard': z.strictObject({ file }),
  'recorder.pick': z.strictObject({ on: z.boolean() }),
  'recorder.finish': z.strictObject({}),
  'tasks.stop': z.strictObject({}),
  'oracles.preview': z.strictObject({ file, url: z.string().min(1), headers }),
  'oracles.selector': z.strictObject({ element: z.int().nonnegative() }),
  'oracles.read': z.strictObject({ file, task: z.record(z.string(), z.json()) }),
  'targets.file': z.strictObject({}),
  'targets.test': z.strictObject({ text, name: z.string(), question: z.string().min(1) }),
  'keychain.status': z.strictObject({ names: z.array(z.string()).max(1000) }),
  'keychain.set': z.strictObject({ name: keyName, value: z.string().min(1).max(16_384) }),
  'keychain.remove': z.strictObject({ name: keyName }),
}

export interface OnDisk {
  text: string
  /** Changes whenever the file does. Empty when there is no such file. */
  version: string
}

/** Unsaved work, with the text that it began from. */
export interface Draft {
  base: string
  text: string
}

export interface KeptDraft extends Draft {
  tab: string
}

export interface Finding extends Problem {
  /** The lint rule that warns. An error has none. */
  rule?: string
}

/** A page with nothing left but its structure and its text. A piece of text names its element by number. */
export type PagePart = { tag: string; parts: PagePart[] } | { text: string; element: number }

export type Preview = { final_url: string | null } & (
  | { format: 'json' | 'text'; text: string }
  /** `cut` says that the page was too long to show whole. */
  | { format: 'html'; parts: PagePart[]; cut: boolean }
)

export interface TargetTest {
  /** The reply as it came, before any field was picked out of it. */
  raw: string | null
  answer: string | null
  latency_ms: number
  problems: Problem[]
}

export interface Recorded {
  task: { id: string; question: string; timezone?: string; state?: StateCheck[]; browser: { reference: Step[] } }
  /** The variables that stand for the passwords that were typed. */
  variables: string[]
  /** The indexes of the steps whose find had several matches. */
  ambiguous: number[]
}

export interface RecorderState {
  /** The start page has loaded. */
  open: boolean
  /** A click in the page adds a checkpoint. */
  picking: boolean
  steps: string[]
  /** Those that were picked, and once the recording has ended those that are offered too. */
  checkpoints: { checkpoint: BrowserCheckpoint; picked: boolean; matches: number | null }[]
  recorded: Recorded | null
  problems: Problem[]
}

export interface SeenChange {
  text: string
  /** The entry of `ignore` for this path, and the one for its last key at any depth. */
  here: string | null
  anywhere: string | null
}

export interface ExpectedState {
  id: string
  /** The first of the attempt's changes that are not ignored. */
  changes: SeenChange[]
  left_out: number
  /** What the task expected until now, and the attempt does not meet. */
  replaced: string[]
  /** The state's entry as it will stand in the pack. Null when it is left as it is, for the reason in `warning`. */
  written: string | null
  warning: string | null
}

/** A checkpoint on an element that was picked in a snapshot. */
export interface OfferedCheckpoint {
  /** Its `at`, or `last` for none. */
  when: 'last' | 'end' | 'any'
  /** The checkpoint, and the pack's text with it. */
  written: string
  text: string
  /** How the attempt that it was picked in does by it. */
  passed: boolean | null
  detail: string
}

export interface Expecting {
  states: ExpectedState[]
  /** The whole pack. */
  text: string
}

export interface KeyStatus {
  /** Why keys cannot be kept in the system's keychain here. Null when they can. */
  noKeychain: string | null
  /** Where each variable's value comes from. `session` lasts until the studio closes. */
  sources: Record<string, 'keychain' | 'session' | 'environment' | null>
}

export interface AuthoringOutputs {
  'files.open': OnDisk
  /** Every tab's, the newest first. `key` tells the file from one of its name in another folder. */
  'files.drafts': { key: string; drafts: KeptDraft[] }
  'files.version': string
  /** What `checkride validate` would say of the text, or else `checkride lint`. */
  'files.check': Finding[]
  /** Writes nothing unless the file still has the given version. */
  'files.save': { saved: boolean; version: string }
  'files.draft': null
  /** Keeps a text in a new file beside the given one, and answers with its name. */
  'files.set-aside': string
  'packs.create': string
  'packs.catalogue': CatalogueEntry[]
  /** One attempt under the task's first variant, which is not kept. Null when it was stopped. */
  'tasks.try': Attempt | null
  'tasks.audit': TaskAudit | null
  /** Starts each of the pack's MCP servers once. */
  'packs.servers': ListedServer[]
  /** Writes nothing. */
  'tasks.expect': Expecting
  /** Writes nothing. */
  'tasks.pick': OfferedCheckpoint[]
  /** Opens a browser on the machine where the engine runs. */
  'recorder.start': null
  /** Null when nothing is being recorded for that file. A recording is held until it is discarded. */
  'recorder.state': RecorderState | null
  'recorder.discard': null
  'recorder.pick': null
  'recorder.finish': null
  /** Ends whatever is being tried, tested, audited or recorded. */
  'tasks.stop': null
  'oracles.preview': Preview
  /** For an element of the page that was previewed last. */
  'oracles.selector': string
  'oracles.read': Reading
  'targets.file': string
  'targets.test': TargetTest
  'keychain.status': KeyStatus
  'keychain.set': null
  'keychain.remove': null
}

export type AuthoringHandlers = {
  [M in keyof typeof authoringInputs]: (input: z.output<(typeof authoringInputs)[M]>) => Promise<AuthoringOutputs[M]>
}
