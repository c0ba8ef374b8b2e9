import { watchedPart } from '../../../../src-shared/checks/browser/elements.ts'
import { ambiguousFinds, gradeBrowser } from '../../../../src-shared/checks/browser/grade-browser.ts'
import {
  type BrowserCheckpoint,
  browserSchema,
  findOfStep,
  type Step,
} from '../../../../src-shared/checks/browser/schema.ts'
import type { StateCheck } from '../../../../src-shared/checks/state/schema.ts'
import type { Timeline, TimelineEvent, Upload } from '../../../../src-shared/evidence/browser.ts'
import { canonicalJson, mapStrings } from '../../../../src-shared/json.ts'
import type { Scope } from '../../../../src-shared/match/scope.ts'
import { unusedName } from '../../../../src-shared/text/unused-name.ts'
import { scopeNow } from '../../scope.ts'
import { type Outcome, outcomeOf, type Traces } from '../outcome/outcome.ts'
import { isMove, type Knowledge, pressedIn } from '../outcome/steady.ts'
import type { Proposal } from '../outcome/writes.ts'
import {
  type Announcement,
  fieldProposals,
  pageProposals,
  resultProposals,
  shownProposals,
  viewProposals,
} from './proposals.ts'
import { stepsIn, type Taken, targetOf } from './steps.ts'

export interface Recorded extends Pick<Traces, 'storage' | 'lists' | 'served' | 'markup'> {
  /** Passwords are still in it. */
  timeline: Timeline
  isMasked(event: TimelineEvent): boolean
  forms: NonNullable<Knowledge['forms']>
  announced: readonly Announcement[]
  /** How many elements show each entered text at the end. */
  shown: ReadonlyMap<string, number>
}

/** The makings of a task. No password is in it. */
export interface Draft {
  reference: Step[]
  checkpoints: BrowserCheckpoint[]
  state: StateCheck[]
  /** The files that `reference` names. */
  uploads: Upload[]
  /** The variables that stand for passwords in `reference`. */
  variables: string[]
  /** The indexes of steps whose find had several matches just after it was used, as in another frame or tab. */
  ambiguous: number[]
  /** Where a check counts days or hours, and the recording was not made in UTC. */
  timezone?: string | undefined
}

/** The browser has this machine's zone. */
function scopeHere(): Scope {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  return scopeNow({ timezone: /^(Etc\/)?(UTC|GMT|Unknown)$/.test(timeZone ?? 'UTC') ? undefined : timeZone })
}

const NO_SETTINGS = browserSchema.parse({})

export function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).slice(0, 4).join('-')
}

function holdsIn(timeline: Timeline, checkpoints: BrowserCheckpoint[]): boolean {
  return gradeBrowser({ ...NO_SETTINGS, checkpoints }, timeline, scopeHere()).checks[0]?.passed === true
}

/** A field is watched from its first change, and may be gone by the time that begins. */
function wasSeen({ find = {} }: BrowserCheckpoint, { finds, events }: Timeline): boolean {
  const index = finds.findIndex((one) => canonicalJson(one) === canonicalJson(watchedPart(find)))
  return events.some(
    (event) => event.type === 'state' && event.changes.some((one) => one.find === index && one.matches.length > 0),
  )
}

/** A field may be emptied by sending its form. It is then judged just before the request or result that follows it. */
function confirmed({ checkpoint }: Proposal, later: readonly Proposal[], timeline: Timeline): BrowserCheckpoint[] {
  const isField = (one: BrowserCheckpoint): boolean => one.value !== undefined || one.checked !== undefined
  if (!isField(checkpoint) || !wasSeen(checkpoint, timeline) || holdsIn(timeline, [checkpoint])) return [checkpoint]
  const next = later.find((one) => !isField(one.checkpoint) && one.checkpoint.count !== 0)?.checkpoint
  const before = next && { ...checkpoint, at: { before: next.id } }
  return before && holdsIn(timeline, [before, next]) ? [before] : []
}

function wasAmbiguous({ step }: Taken, until: number | undefined, timeline: Timeline): boolean {
  const checkpoints = [{ id: 'step', find: findOfStep(step)?.find, visible: true }]
  if (!checkpoints.every((one) => wasSeen(one, timeline))) return false
  return (
    ambiguousFinds({ ...NO_SETTINGS, checkpoints }, { ...timeline, events: timeline.events.slice(0, until) }).length > 0
  )
}

const typedIn = ({ step }: Taken): string[] => ('fill' in step || 'select' in step ? [step.with].flat() : [])

function listsIn(taken: Taken[]): string[][] {
  const byField = Map.groupBy(taken, ({ step }) => targetOf(step))
  const lists = [...byField.values()].map((same) => same.flatMap(typedIn).filter((text) => /\p{L}/u.test(text)))
  return lists.filter((list) => list.length > 1)
}

/** A ticked box often sends its own label. */
function chosenIn({ step }: Taken): string[] {
  const label = 'check' in step ? (step.check.label ?? step.check.name) : undefined
  return label ? [label, label.toLowerCase()] : []
}

/**
 * What the page showed on the way depends on the way, so it is checked only where the outcome does not tell. A lone
 * form has but one way, and its fields say sooner what went wrong.
 */
function proposalsOnPage(
  { timeline, announced, shown }: Recorded,
  taken: Taken[],
  values: string[],
  outcome: Outcome,
): Proposal[] {
  const { events, start_url } = timeline
  const [fields, results] = [fieldProposals(taken), resultProposals(announced, values, events.length)]
  const views = viewProposals(events, taken, start_url, outcome.writes.length + outcome.state.length > 0)
  if (!outcome.isTelling) {
    const pages = views.length > 0 ? views : pageProposals(events, taken, start_url)
    return [...fields, ...pages, ...shownProposals(shown, events.length), ...results]
  }
  const [write, ...others] = outcome.writes
  const isForm = write?.method === 'POST' && others.length === 0 && outcome.state.length === 0
  if (!isForm) return views
  // A form that is refused may lead somewhere too, as back to the sign-in page.
  const landed = events.findIndex(({ type }, place) => type === 'page' && place > write.place)
  const pages = write.kind === 'document' ? pageProposals(events.slice(0, landed + 1), taken, start_url) : []
  const sent = JSON.stringify(write.json ?? write.form ?? '').toLowerCase()
  const isSent = ({ checkpoint: { find, value } }: Proposal): boolean => {
    const words = typeof value === 'string' ? value : (find?.label ?? find?.name)
    return words !== undefined && find?.css === undefined && sent.includes(JSON.stringify(words).toLowerCase())
  }
  return [
    ...fields.filter(isSent),
    ...pages,
    ...views,
    ...results.filter(({ checkpoint }) => checkpoint.find?.role !== 'heading'),
  ]
}

export function draftOf(recorded: Recorded): Draft {
  const { timeline, isMasked, storage, lists, served, markup } = recorded
  const { events, start_url } = timeline
  const taken = stepsIn(events, start_url)
  // A password that the user has chosen to see is in an ordinary field.
  const isPassword = ({ step, place }: Taken): boolean =>
    'fill' in step &&
    (events.slice(place, place + 1).some(isMasked) || /pass(word|code|phrase)/i.test(canonicalJson(step.fill)))
  const passwords = [...new Set(taken.filter(isPassword).flatMap(typedIn))].filter((text) => text !== '')
  const variables = passwords.map((_, index) => `TASK_PASSWORD${index === 0 ? '' : `_${index + 1}`}`)
  const values = [...taken.flatMap(typedIn), ...taken.flatMap(chosenIn)].filter(
    (text) => text !== '' && !passwords.includes(text),
  )
  const spellings = passwords
    .flatMap((password, index) =>
      [password, encodeURIComponent(password), new URLSearchParams({ '': password }).toString().slice(1)].map(
        (text) => ({ text, name: variables[index] }),
      ),
    )
    .toSorted((a, b) => b.text.length - a.text.length)
  const hidden = <T>(value: T): T =>
    mapStrings(value, (text) =>
      spellings.reduce((rest, one) => rest.replaceAll(one.text, () => `\${${one.name}}`), text),
    )

  const scope = scopeHere()
  const outcome = outcomeOf(
    { events, startUrl: start_url, storage, lists, served, markup },
    {
      entered: values,
      pressed: pressedIn(taken.map(({ step }) => step)),
      scope,
      listed: listsIn(taken),
      forms: recorded.forms,
      hidden: spellings.map(({ text }) => text),
      hasMoved: taken.some(({ step }) => isMove(step)),
    },
  )
  const proposals = [...proposalsOnPage(recorded, taken, values, outcome), ...outcome.proposals]
    .filter(({ checkpoint: { id, ...tested } }) => canonicalJson(hidden(tested)) === canonicalJson(tested))
    .toSorted((a, b) => a.place - b.place)
  const ids = new Set<string>()
  for (const { checkpoint } of proposals) {
    checkpoint.id = unusedName(slug(checkpoint.id) || 'step', ids)
    ids.add(checkpoint.id)
  }
  const stateIds = new Set<string>()
  for (const one of outcome.state) {
    one.id = unusedName(slug(one.id) || 'stored', stateIds)
    stateIds.add(one.id)
  }
  return {
    state: outcome.state.filter((one) => canonicalJson(hidden(one)) === canonicalJson(one)),
    uploads: events.flatMap((event) => (event.type === 'action' ? (event.files ?? []) : [])),
    reference: taken.map(({ step }) => hidden(step)),
    checkpoints: proposals.flatMap((proposal, index) => confirmed(proposal, proposals.slice(index + 1), timeline)),
    variables,
    timezone: /"\$(today|min)":/.test(JSON.stringify([outcome.state, proposals])) ? scope.timezone : undefined,
    ambiguous: taken.flatMap((one, index) => (wasAmbiguous(one, taken[index + 1]?.place, timeline) ? index : [])),
  }
}
