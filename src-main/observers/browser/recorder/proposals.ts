import { type Find, findOfStep } from '../../../../src-shared/checks/browser/schema.ts'
import { isLookingAround, type TimelineEvent } from '../../../../src-shared/evidence/browser.ts'
import { isWrite, type Proposal, steadyQuery, withAnyIds } from '../outcome/writes.ts'
import { isSetting, type Taken, targetOf } from './steps.ts'

export interface Announcement {
  find: Find
  text: string
}

const nameOf = ({ name, label, text, test_id, css, role }: Find): string =>
  name ?? label ?? text ?? test_id ?? css ?? role ?? ''

/** The last value that each field was given. One that took several in turn, as a list's does, could end on any. */
export function fieldProposals(taken: readonly Taken[]): Proposal[] {
  const settings = taken.filter(({ step }) => isSetting(step))
  return settings.flatMap(({ step, place }, index) => {
    const find = findOfStep(step)?.find
    const value = 'with' in step ? step.with : undefined
    const same = settings.filter((other) => targetOf(other.step) === targetOf(step))
    const isReused =
      'fill' in step &&
      same.length > 1 &&
      taken.some((one) => !isSetting(one.step) && one.place > (same[0]?.place ?? 0) && one.place < place)
    if (!find || Array.isArray(value) || isReused || same.at(-1) !== settings[index]) return []
    return {
      place,
      checkpoint: { id: nameOf(find), find, ...(value === undefined ? { checked: 'check' in step } : { value }) },
    }
  })
}

/** Entered text that the page shows at the end, as often as it does. */
export function shownProposals(shown: ReadonlyMap<string, number>, place: number): Proposal[] {
  return [...shown].flatMap(([text, count]) =>
    count > 0 ? { place, checkpoint: { id: `shows ${text}`, find: { text }, count } } : [],
  )
}

/**
 * Where the job ends with a link that only leads somewhere, as a filter's does, being there is part of the job.
 * `hasMade`: the job left something, so an id in the address may be a new one.
 */
export function viewProposals(
  events: readonly TimelineEvent[],
  taken: readonly Taken[],
  startUrl: string,
  hasMade: boolean,
): Proposal[] {
  const last = taken.findLast(({ step }) => !isLookingAround(step))
  const find = last && ('click' in last.step || 'press' in last.step) ? findOfStep(last.step)?.find : undefined
  if (!last || !/^(link|tab)$/.test(find?.role ?? '')) return []
  const addressAfter = (some: readonly TimelineEvent[]): string =>
    some.flatMap((event) => (event.type === 'page' ? event.url : [])).at(-1) ?? startUrl
  const [from, to] = [addressAfter(events.slice(0, last.place)), addressAfter(events)]
  const isDeed = events.slice(last.place).some((event) => isWrite(event, startUrl) || event.type === 'download')
  if (isDeed || from === to || !to.startsWith(`${new URL(startUrl).origin}/`)) return []
  const { pathname, hash } = new URL(to)
  const loosened = hasMade ? withAnyIds : String
  const query = steadyQuery(to, { entered: [], hidden: [], known: new Set(), hasMoved: false }, hasMade)
  const url = loosened(pathname) + query + loosened(hash)
  return [{ place: events.length, checkpoint: { id: 'arrived', url, at: 'end' } }]
}

/** The last page, if it is not the first. */
export function pageProposals(events: readonly TimelineEvent[], taken: readonly Taken[], startUrl: string): Proposal[] {
  const paths = events.map((event) =>
    event.type === 'page' && /^http/.test(event.url) ? new URL(event.url).pathname : null,
  )
  const place = paths.findLastIndex((path) => path !== null)
  const path = paths[place]
  if (!path || paths.slice(0, taken[0]?.place).includes(path) || path === new URL(startUrl).pathname) return []
  const isFresh = events.slice(0, place).some((event) => isWrite(event, startUrl))
  const url = isFresh ? withAnyIds(path) : path
  return [{ place, checkpoint: { id: 'arrived', url } }]
}

/** What the page announced at the end. A number that nobody entered may differ next time, so it is left out. */
export function resultProposals(
  announced: readonly Announcement[],
  values: readonly string[],
  place: number,
): Proposal[] {
  const isSteady = (word: string): boolean =>
    !/\d/.test(word) || values.some((value) => value.split(' ').includes(word.replace(/[.,;:!]$/, '')))
  const messages = announced.filter(({ find }) => find.role !== 'heading')
  return (messages.length > 0 ? messages.slice(0, 2) : announced.slice(0, 1)).flatMap(({ find, text }): Proposal[] => {
    const words = text.split(' ')
    if (words.every(isSteady)) return [{ place, checkpoint: { id: 'result', find, text } }]
    const pieces = words
      .map((word) => (isSteady(word) ? word : '\n'))
      .join(' ')
      .split('\n')
    const contains = pieces.map((piece) => piece.trim()).toSorted((a, b) => b.length - a.length)[0]
    if (!contains) return []
    const steadyFind = {
      ...find,
      ...(find.name === text && { name: contains }),
      ...(find.text === text && { text: contains }),
    }
    return [{ place, checkpoint: { id: 'result', find: steadyFind, contains } }]
  })
}
