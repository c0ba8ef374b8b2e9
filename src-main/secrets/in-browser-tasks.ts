import { isRecord } from '../../src-shared/json.ts'
import type { BrowserSettings, Find, Step } from '../../src-shared/pack/browser.ts'
import type { Task } from '../../src-shared/pack/task.ts'
import { fillVariables, type Variables } from '../../src-shared/pack/variables.ts'
import type { Fixture } from '../browser/fixture/read-fixture.ts'
import { isFoundBy, passwordFieldsOf } from './password-fields.ts'
import { holdsToken } from './secrets.ts'

const SECRET_FIELD = /passw(or)?d|passwort|passphrase|passcode|\bpin\b|\bpwd?\b|secret/i

/** A shorter password may be a word that a task also needs. */
const DISTINCTIVE_LENGTH = 8

type Written = Partial<Pick<BrowserSettings, 'reference' | 'checkpoints' | 'mask' | 'routes'>>

function fieldsIn(body: unknown): [string, string][] {
  if (!isRecord(body)) return []
  return Object.entries(body).flatMap(([name, value]) =>
    typeof value === 'string' ? [[name, value]] : fieldsIn(value),
  )
}

/** What a pack or login types into, or expects of, a field that is a password's, is named like one or is masked. */
export function passwordsIn(
  { reference = [], checkpoints = [], mask = [], routes = [] }: Written,
  variables: Variables,
  fixture?: Fixture,
): string[] {
  const masked = mask.map((find) => JSON.stringify(find))
  const fields = fixture ? passwordFieldsOf(fixture) : []
  const isSecret = (find: Find | undefined): boolean =>
    find !== undefined &&
    ([find, find.within].some((part) => masked.includes(JSON.stringify(part))) ||
      SECRET_FIELD.test(Object.values({ ...find, within: '' }).join(' ')) ||
      fields.some((field) => isFoundBy(find, field)))
  const typed = reference.flatMap((step: Step) =>
    'fill' in step && isSecret(step.fill) ? fillVariables(step.with, variables) : [],
  )
  const expected = checkpoints.flatMap(({ find, value }) => (value && isSecret(find) ? value : []))
  const sent = [...checkpoints.map(({ request }) => request), ...routes.flatMap(({ when, unless }) => [when, unless])]
    .flatMap((pattern) => [...fieldsIn(pattern?.json), ...fieldsIn(pattern?.form)])
    .filter(([name]) => SECRET_FIELD.test(name) || fields.some(({ attributes }) => attributes.name === name))
    .map(([, value]) => value)
  return [...typed, ...expected, ...sent].filter((text) => text !== '' && !text.includes('${') && !holdsToken(text))
}

/** The texts of a task that its verdict can depend on, but for those that are only ever compared whole. */
function gradedTexts({ question, notes, context, browser, ...rest }: Task): string {
  const parts = browser && {
    ...browser,
    routes: null,
    checkpoints: browser.checkpoints.map(({ value, request, ...other }) => [other, request?.method, request?.path]),
    reference: browser.reference?.map((step) => ('fill' in step ? step.fill : step)),
  }
  return [rest, parts].flatMap(stringsIn).join('\n').toLowerCase()
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

/** Leaves out the short passwords whose replacing could change a verdict of one of `tasks`. */
export function replaceable(passwords: readonly string[], tasks: readonly Task[]): string[] {
  if (passwords.every(({ length }) => length >= DISTINCTIVE_LENGTH)) return [...passwords]
  const graded = tasks.map(gradedTexts).join('\n')
  // A source may turn out to hold any ordinary word or number.
  const hasSources = tasks.some(({ ground_truth }) => ground_truth)
  const isNeeded = (password: string): boolean =>
    graded.includes(password.toLowerCase()) || (hasSources && /^(\p{L}+|[\d.,]+)$/u.test(password))
  return [...new Set(passwords)].filter((password) => password.length >= DISTINCTIVE_LENGTH || !isNeeded(password))
}
