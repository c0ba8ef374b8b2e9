import { MASKED, type Timeline, unusedBrowser } from '../../evidence/browser.ts'
import { mapStrings } from '../../json.ts'
import { hasMatcher } from '../../match/keys.ts'
import { CannotJudge, type Scope } from '../../match/scope.ts'
import { expectationText } from '../../match/words.ts'
import { counted, excerpt } from '../../text/excerpt.ts'
import type { Check, Findings } from '../findings.ts'
import { causeOf } from './cause.ts'
import { conditionsIn, expectationOf } from './conditions.ts'
import { describeWanted, downloadStandings } from './downloads.ts'
import { elementStandings, sightingsOf } from './elements.ts'
import { NotRecorded, type Standing } from './outcome.ts'
import { type BrowserCheckpoint, type BrowserSettings, requestOf, type ScopedCheckpoint } from './schema.ts'
import { requestStandings, urlStandings } from './traffic.ts'
import { describeAction, describeFind } from './words.ts'

interface Story {
  /** What the checkpoint is about, and what it wants of that. */
  subject: string
  expected: string
  /** In order; the last is the verdict. */
  standings: Standing[]
  when: string
}

const WHEN = { any: ' at any moment', end: ' at the end' }

function storyOf(checkpoint: ScopedCheckpoint, all: readonly ScopedCheckpoint[], timeline: Timeline): Story {
  const { id, find, download, url = '', count, at, scope } = checkpoint
  const request = requestOf(checkpoint)
  const when = typeof at === 'string' ? WHEN[at] : ''
  const times = (noun: string): string =>
    count === undefined ? `a ${noun}` : count === 0 ? `no ${noun}` : counted(count, noun)
  if (find) {
    const sightings = sightingsOf(checkpoint, find, timeline)
    const expected = conditionsIn(checkpoint).map((one) => expectationOf(one, checkpoint, sightings.isMasked))
    return {
      subject: describeFind(find),
      expected: expected.join(', '),
      standings: elementStandings(checkpoint, sightings),
      when,
    }
  }
  if (download) {
    if (!timeline.downloads) throw new NotRecorded('downloads were not watched')
    const expected = [times('file'), ...describeWanted(download, scope)].join(' ')
    return {
      subject: 'the downloads',
      expected,
      standings: downloadStandings(download, checkpoint, timeline.events),
      when,
    }
  }
  if (!request) {
    return {
      subject: 'the address',
      expected: `${times('visit')} to ${typeof url === 'string' ? url : expectationText(url, checkpoint.scope)}`,
      standings: urlStandings(checkpoint, timeline.events),
      when,
    }
  }
  const isMasked = timeline.events.some((event) => event.type === 'request' && event.tested)
  const fields = request.json ?? request.form
  const body = fields && excerpt(JSON.stringify(isMasked ? mapStrings(fields, () => MASKED) : fields), 160)
  const address = [request.path, request.except?.length && `other than ${excerpt(request.except.join(', '), 160)}`]
  const parts = [request.method?.toUpperCase(), ...address, body, request.status && `with status ${request.status}`]
  if (request.response) parts.push(`answered by ${expectationText(request.response.json, scope)}`)
  const later = all.slice(all.findIndex((one) => one.id === id) + 1)
  const standings = requestStandings(request, checkpoint, timeline.events, later)
  return {
    subject: 'the requests',
    expected: `${times('request')} ${parts.filter(Boolean).join(' ')}`,
    standings,
    when,
  }
}

/** The event from which a checkpoint has held without a break. */
function heldSince(standings: readonly Standing[]): number | undefined {
  return standings[standings.findLastIndex(({ holds }) => !holds) + 1]?.index
}

function judge(checkpoint: ScopedCheckpoint, all: readonly ScopedCheckpoint[], timeline: Timeline): Story {
  const { at } = checkpoint
  if (typeof at !== 'object') {
    const story = storyOf(checkpoint, all, timeline)
    const first = at === 'any' ? story.standings.findIndex(({ holds }) => holds) : -1
    return first === -1 ? story : { ...story, standings: story.standings.slice(0, first + 1) }
  }
  const anchor = all.find(({ id }) => id === at.before)
  const since = anchor && heldSince(judge(anchor, all, timeline).standings)
  // The other checkpoint fails the attempt by itself, and this one should not take the blame for it.
  if (since === undefined) return storyOf({ ...checkpoint, at: undefined }, all, timeline)
  const index = causeOf(timeline.events, since)
  const cause = timeline.events[index]
  const story = storyOf(checkpoint, all, timeline)
  return {
    ...story,
    standings: story.standings.filter((standing) => standing.index < Math.max(cause ? index : since, 0)),
    when: cause?.type === 'action' ? ` before ${at.before} (${describeAction(cause.action)})` : ` before ${at.before}`,
  }
}

function checkOf(checkpoint: ScopedCheckpoint, all: readonly ScopedCheckpoint[], timeline: Timeline): Check {
  const { subject, expected, standings, when } = judge(checkpoint, all, timeline)
  const { holds, observed } = standings.at(-1) as Standing
  const wasUndone = !holds && standings.some((standing, at) => standing.holds && standings[at - 1]?.holds === false)
  const about = `${subject.charAt(0).toUpperCase()}${subject.slice(1)}${when}`
  const detail = holds
    ? `${about}: ${observed}.`
    : `${about}: expected ${expected}, observed ${observed}.${wasUndone ? ' It held earlier, and was undone.' : ''}`
  return {
    id: checkpoint.id,
    passed: holds,
    required: true,
    detail,
    expected,
    observed,
    otherwise: 'checkpoint_missed',
  }
}

export function gradeBrowser(settings: BrowserSettings, timeline: Timeline | undefined, scope: Scope): Findings {
  const checkpoints = settings.checkpoints.map((one) => ({ ...one, scope }))
  let current = checkpoints[0]
  try {
    if (!timeline) throw new NotRecorded('no browser was watched')
    const checks = checkpoints.map((checkpoint) => {
      current = checkpoint
      return checkOf(checkpoint, checkpoints, timeline)
    })
    const failed = checks.find(({ passed }) => !passed)
    const diagnosis = failed && unusedBrowser(timeline)
    if (diagnosis) failed.detail = `${diagnosis.detail} ${failed.detail}`
    return { checks, facts: diagnosis ? { diagnosis } : {} }
  } catch (error) {
    if (!(error instanceof NotRecorded)) throw error
    const detail = `The evidence cannot settle checkpoint "${current?.id}": ${error.message}.`
    const unjudged = {
      passed: null,
      required: true,
      detail,
      expected: null,
      observed: null,
      otherwise: 'not_recorded',
    } as const
    return { checks: checkpoints.map(({ id }) => ({ id, ...unjudged })), facts: {} }
  }
}

/** Those that can be tested while the page is watched. The results that `$from` reads are known only afterwards. */
export function testableNow(checkpoints: readonly BrowserCheckpoint[], scope: Scope): ScopedCheckpoint[] {
  return checkpoints.filter((one) => !hasMatcher(one, '$from')).map((one) => ({ ...one, scope }))
}

/** Each time that a checkpoint came to hold or ceased to, with the place of the event that did it. */
export function checkpointChanges(
  checkpoints: readonly ScopedCheckpoint[],
  timeline: Timeline,
): { index: number; id: string; holds: boolean }[] {
  const changes = checkpoints.flatMap((checkpoint) => {
    try {
      return judge(checkpoint, checkpoints, timeline)
        .standings.filter(({ holds }, at, standings) => holds !== (standings[at - 1]?.holds ?? false))
        .map(({ index, holds }) => ({ index, id: checkpoint.id, holds }))
    } catch (error) {
      // Grading will meet the same, and say so.
      if (error instanceof CannotJudge || error instanceof NotRecorded) return []
      throw error
    }
  })
  return changes.sort((a, b) => a.index - b.index)
}

/** The checkpoints that are about one element, and whose find at some moment had several visible matches. */
export function ambiguousFinds(
  { checkpoints }: BrowserSettings,
  timeline: Timeline,
): { id: string; matches: number }[] {
  return checkpoints.flatMap((checkpoint) => {
    if (!checkpoint.find || checkpoint.count !== undefined) return []
    const { moments } = sightingsOf(checkpoint, checkpoint.find, timeline)
    const matches = moments.reduce(
      (most, one) => Math.max(most, one.matches.filter(({ visible }) => visible).length),
      0,
    )
    return matches > 1 ? { id: checkpoint.id, matches } : []
  })
}
