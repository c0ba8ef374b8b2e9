// Whether a wrong attempt really left something else behind than the reference does.
import type { Step } from '../../../src-shared/checks/browser/schema.ts'
import type { Evidence } from '../../../src-shared/evidence/evidence.ts'
import { valueIn } from '../../../src-shared/evidence/state.ts'
import { canonicalJson } from '../../../src-shared/json.ts'
import { excerpt, quoted } from '../../../src-shared/text/excerpt.ts'
import { withoutFreshParts } from '../../../src-shared/text/fresh.ts'
import { type Outcome, outcomeOf } from '../../observers/browser/outcome/outcome.ts'
import { firmText, isMove, pressedIn, steady } from '../../observers/browser/outcome/steady.ts'
import type { Errand } from './stand-in.ts'

export interface Done {
  errand: Errand
  evidence: Evidence
}

/** One thing that an attempt left, and the check that would demand it. */
interface Fact {
  key: string
  repair: string
}

const asYaml = (value: unknown): string =>
  excerpt(
    JSON.stringify(value)
      .replace(/([{,])"([\w$]+)":/g, '$1 $2: ')
      .replace(/\{ /g, '{'),
    600,
  )

export function outcomeIn({ traces, hidden = [] }: Errand, reference: readonly Step[]): Outcome | undefined {
  const entered = reference.flatMap((step) => ('fill' in step || 'select' in step ? step.with : [])).filter(Boolean)
  return (
    traces && outcomeOf(traces, { entered, pressed: pressedIn(reference), hidden, hasMoved: reference.some(isMove) })
  )
}

/** `byPage`: nothing that lasts says what was done, so what the page shows is the outcome. */
function factsOf({ errand, evidence }: Done, reference: readonly Step[], byPage: boolean): Fact[] {
  const { proposals = [], state = [] } = outcomeIn(errand, reference) ?? {}
  const knowledge = { entered: [], hidden: [], known: new Set<string>(), hasMoved: false }
  const readings = (evidence.state ?? []).map(({ id, before, after }) => {
    const [was, is] = [before, after].map((one) => canonicalJson(steady(valueIn(one) ?? null, knowledge)))
    return {
      key: `${id} ${is}`,
      hasChanged: was !== is,
      repair: `say more exactly what the state ${quoted(id)} must be`,
    }
  })
  // Where the task reads its server, that says whether a request that was sent again did anything.
  const isRead = readings.some(({ hasChanged }) => hasChanged)
  const lines = byPage && !isRead ? (errand.page ?? []).map((line) => withoutFreshParts(line).trim()) : []
  return [
    ...state.map(({ id, ...check }) => ({
      key: firmText(check),
      repair: `add to "state": ${asYaml({ id: 'stored', ...check })}`,
    })),
    ...proposals.map(({ checkpoint: { id, ...check } }) => ({
      key: canonicalJson(isRead ? { ...check, count: null } : check),
      repair: `add the checkpoint ${asYaml({ id: id.toLowerCase().replace(/\W+/g, '-'), ...check })}`,
    })),
    ...readings,
    ...[...Map.groupBy(lines, String)].map(([line, all]) => ({
      key: `${all.length} ${line}`,
      repair: `add a checkpoint on what the page ends with: ${excerpt(line, 100)}${all.length > 1 ? ` (${all.length} times)` : ''}`,
    })),
  ]
}

/**
 * How to catch `wrong`, or null if it left the same as `right`. `control` is the reference once more: what differs
 * between those two differs by itself.
 */
export function repairFor(wrong: Done, right: Done, control: Done, reference: readonly Step[]): string | null {
  const byPage = !outcomeIn(right.errand, reference)?.isTelling
  const [got, wanted, again] = [wrong, right, control].map((one) => factsOf(one, reference, byPage)) as [
    Fact[],
    Fact[],
    Fact[],
  ]
  const lacks =
    (facts: Fact[]) =>
    (fact: Fact): boolean =>
      !facts.some(({ key }) => key === fact.key)
  const lost = wanted.filter((fact) => !lacks(again)(fact)).find(lacks(got))
  if (lost) return lost.repair
  const more = got.filter(lacks(wanted))
  if (more.length <= again.filter(lacks(wanted)).length) return null
  const extra = more[0]?.repair.replace(
    /^add (?:the checkpoint|to "state":|a checkpoint on what the page ends with:) /,
    '',
  )
  return `forbid, with "count: 0" or a state, what it also leaves: ${extra}`
}
