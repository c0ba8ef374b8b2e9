import type { RequestEvent } from '../../evidence/browser.ts'
import type { Evidence } from '../../evidence/evidence.ts'
import { canonicalJson } from '../../json.ts'
import { hasMatcher } from '../../match/keys.ts'
import { filledReset } from '../../pack/reset.ts'
import type { Basis, CheckKind } from '../kind.ts'
import { scopeOf } from '../scope.ts'
import { watchedPart } from './elements.ts'
import { browserFlaws, expectedInPages } from './flaws.ts'
import { gradeBrowser } from './grade-browser.ts'
import { BROWSER_RULES } from './lint.ts'
import { type BrowserCheckpoint, type BrowserTask, browserFields } from './schema.ts'
import { asMeant } from './undoing.ts'

const mayUndo = (event: unknown): boolean => /^(DELETE|PUT|PATCH)$/.test(asMeant(event as RequestEvent).method)

function basisOf(checkpoint: BrowserCheckpoint, all: BrowserCheckpoint[], evidence: Evidence): Basis {
  const { find, request, download, at, count, visible } = checkpoint
  const { finds = [], events = [] } = evidence.browser ?? {}
  const watched = find && finds.map(canonicalJson).indexOf(canonicalJson(watchedPart(find)))
  const seen = events.flatMap((event): unknown[] => {
    if (event.type === 'state') return event.changes.filter((change) => change.find === watched)
    return !find && event.type === (request ? 'request' : download ? 'download' : 'page') ? [event] : []
  })
  const anchor = typeof at === 'object' ? all.find(({ id }) => id === at.before) : undefined
  const earlier = anchor && basisOf(anchor, all, evidence)
  return {
    // What a later checkpoint asks for does not undo a request.
    rule: [
      checkpoint,
      earlier?.rule,
      ...(request && seen.some(mayUndo) ? [all.slice(all.indexOf(checkpoint) + 1).filter((one) => one.request)] : []),
    ],
    seen: [seen, earlier?.seen, evidence.browser?.recalled?.find((one) => one.checkpoint === checkpoint.id)],
    forbids: count !== undefined || visible === false || hasMatcher(checkpoint),
  }
}

export const browserKind: CheckKind<BrowserTask, typeof browserFields> = {
  fields: browserFields,
  sections: [{ title: 'Browser', hint: 'What must hold in a page', keys: ['browser'], usual: 1 }],
  checkingKeys: ['browser'],
  demands: ({ browser }) => browser !== undefined,
  flaws: browserFlaws,
  expected: expectedInPages,
  lint: BROWSER_RULES,
  filled({ browser }, fill) {
    if (!browser) return {}
    const { url, reset, allow_hosts, reference } = browser
    const checkpoints = browser.checkpoints.map(({ url, request, ...rest }) => ({
      ...rest,
      url: fill(url),
      request: request && { ...request, path: fill(request.path), except: fill(request.except) },
    }))
    return {
      browser: { ...browser, ...fill({ url, allow_hosts, reference }), reset: filledReset(reset, fill), checkpoints },
    }
  },
  needs: ({ browser }) => (browser ? ['browser'] : []),
  // The checkpoints say what to watch, and what to test before it is masked.
  told: ({ browser, loaded }, { runsBuiltIn }) => ({
    ...(runsBuiltIn && loaded?.uploads && { loaded: { uploads: loaded.uploads } }),
    browser: browser && { ...browser, reset: undefined, reference: runsBuiltIn ? browser.reference : undefined },
  }),
  grade: (task, evidence, lent) =>
    task.browser ? [{ ...gradeBrowser(task.browser, evidence.browser, scopeOf(task, evidence, lent)), turn: 0 }] : [],
  basis({ browser }, evidence, id) {
    const checkpoint = browser?.checkpoints.find((one) => one.id === id)
    return browser && checkpoint && basisOf(checkpoint, browser.checkpoints, evidence)
  },
}
