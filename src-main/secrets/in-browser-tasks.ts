import type { BrowserSettings, Find, Step } from '../../src-shared/pack/browser.ts'
import { fillVariables, type Variables } from '../../src-shared/pack/variables.ts'

const SECRET_FIELD = /passw(or)?d|passwort|passphrase|passcode|\bpin\b|\bpwd?\b|secret/i

/** A shorter password is often a word that the task also needs. It is still masked where it is typed. */
const MIN_LENGTH = 8

/** What a pack or login types into, or expects of, a field that is named like a password or is masked. */
export function passwordsIn(
  { reference = [], checkpoints = [], mask = [] }: Partial<Pick<BrowserSettings, 'reference' | 'checkpoints' | 'mask'>>,
  variables: Variables,
): string[] {
  const masked = mask.map((find) => JSON.stringify(find))
  const isSecret = (find: Find | undefined): boolean =>
    find !== undefined &&
    (masked.includes(JSON.stringify(find)) || SECRET_FIELD.test(Object.values({ ...find, within: '' }).join(' ')))
  const typed = reference.flatMap((step: Step) =>
    'fill' in step && isSecret(step.fill) ? fillVariables(step.with, variables) : [],
  )
  const expected = checkpoints.flatMap(({ find, value }) => (value && isSecret(find) ? value : []))
  return [...typed, ...expected].filter((text) => text.length >= MIN_LENGTH && !text.includes('${'))
}
