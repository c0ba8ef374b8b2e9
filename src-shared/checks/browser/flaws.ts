import type { Expected } from '../../match/flaws.ts'
import { asMatcher } from '../../match/keys.ts'
import { duplicateIds, exactlyOne, type Flaw, flawIf, headerFlaws, urlFlaws } from '../../pack/flaws.ts'
import { resetFlaws } from '../../pack/reset.ts'
import type { Path } from '../../pack/syntax/tree.ts'
import { PAGE_VARIANTS } from '../../pack/variants.ts'
import { quoted } from '../../text/excerpt.ts'
import { nearest } from '../../text/nearest.ts'
import type { Subject } from '../kind.ts'
import type { BrowserTask } from './schema.ts'
import {
  type BrowserCheckpoint,
  type BrowserSettings,
  FIND_KINDS,
  type Find,
  findOfStep,
  findsOfStep,
  type Login,
  loginCheckpoint,
  type Step,
} from './schema.ts'

const ELEMENT_CONDITIONS = ['value', 'text', 'contains', 'checked', 'attribute', 'visible'] as const

const ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
  combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic
  grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
  region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`.split(
  /\s+/,
)

export const isPageVariant = (variant: string): boolean => PAGE_VARIANTS.some((name) => name === variant)

function findFlaws(find: Find, keys: Path): Flaw[] {
  const { role, name, within } = find
  const flaws = exactlyOne(find, FIND_KINDS, 'the find', keys)
  if (role && !ROLES.includes(role)) {
    const fix = `did you mean "${nearest(role, ROLES)}"?`
    flaws.push({ keys: [...keys, 'role'], message: `${quoted(role)} is not an ARIA role`, fix })
  }
  return [
    ...flaws,
    ...flawIf(name && !role, [...keys, 'name'], '"name" goes only with "role"', 'add the role, or use "label"'),
    ...(within ? findFlaws(within, [...keys, 'within']) : []),
  ]
}

export function stepFlaws(steps: readonly Step[] | undefined, keys: Path, mayUpload = false): Flaw[] {
  return (steps ?? []).flatMap((step, index) => {
    const target = findOfStep(step)
    const isKeyAmiss = 'press' in step && (target === null) === (step.with !== undefined)
    const fix = 'write {press: Enter}, or {press: {label: Search}, with: Enter}'
    return [
      ...findsOfStep(step).flatMap(({ find, verb }) => findFlaws(find, [...keys, index, verb])),
      ...flawIf('upload' in step && !mayUpload, [...keys, index], "only a task's reference can upload", 'remove it'),
      ...flawIf(
        'scroll' in step && step.position && step.by,
        [...keys, index],
        '"scroll" has both "position" and "by"',
        'keep one',
      ),
      ...flawIf(isKeyAmiss, [...keys, index], '"press" needs exactly one key', fix),
    ]
  })
}

/** Each of these would be read as a path that no page has, so forbidding it would forbid nothing. */
const BARE_HOST = /^(?:localhost(?:[:/]|$)|[\d.]{7,15}(?:[:/]|$)|[\w.-]+\.(?:[a-z]{2,}[:/]|(?:com|org|net|io)$))/i
const WITH_METHOD = /^[A-Z]+ +(?:\/|https?:)/

function pathFlaws(path: string, keys: Path): Flaw[] {
  const fix = 'write a path or glob, such as /orders/*; the query and fragment may follow it'
  return [
    ...flawIf(/^[?#]/.test(path), keys, `${quoted(path)} has no path`, fix),
    ...flawIf(BARE_HOST.test(path), keys, `${quoted(path)} has no scheme`, 'start it with https://, or a path with /'),
    ...flawIf(WITH_METHOD.test(path), keys, `${quoted(path)} is more than a path`, 'give the method as request.method'),
  ]
}

function conditionFlaws(checkpoint: BrowserCheckpoint, keys: Path): Flaw[] {
  const { id, find, url, request, count, visible } = checkpoint
  const subject = exactlyOne(checkpoint, ['find', 'url', 'request', 'download'], `the checkpoint ${quoted(id)}`, keys)
  if (subject.length > 0) return subject
  if (checkpoint.response && (!request || request.response)) {
    const message = request ? '"response" is given twice' : '"response" needs a "request"'
    return [{ keys: [...keys, 'response'], message, fix: 'write request: {path: …, response: {json: …}}' }]
  }
  const given = ELEMENT_CONDITIONS.filter((name) => checkpoint[name] !== undefined)
  if (!find) {
    return [
      ...given.flatMap((name) =>
        flawIf(true, [...keys, name], `"${name}" needs a "find"`, 'give it its own checkpoint'),
      ),
      ...pathFlaws(typeof url === 'string' ? url : '', [...keys, 'url']),
      ...pathFlaws(request?.path ?? '', [...keys, 'request', 'path']),
      ...(request?.except ?? []).flatMap((path) => pathFlaws(path, [...keys, 'request', 'except'])),
      ...flawIf(
        request && !request.path && !request.method,
        [...keys, 'request'],
        'any request would do',
        'add "path"',
      ),
      ...flawIf(
        count === 0 && checkpoint.at === 'any',
        [...keys, 'at'],
        'this holds before anything happens',
        'remove "at"',
      ),
      ...flawIf(request?.json && request.form, [...keys, 'request', 'form'], 'a body is JSON or a form', 'keep one'),
    ]
  }
  const isImpossible =
    (visible === false && (count || given.includes('text') || given.includes('contains'))) ||
    (count === 0 && given.some((name) => name !== 'visible' || visible))
  return [
    ...findFlaws(find, [...keys, 'find']),
    ...flawIf(
      given.length === 0 && count === undefined,
      keys,
      `the checkpoint ${quoted(id)} has no condition, so it checks nothing`,
      `add one of: ${ELEMENT_CONDITIONS.join(', ')}, count`,
    ),
    ...flawIf(
      checkpoint.attribute && Object.keys(checkpoint.attribute).length === 0,
      [...keys, 'attribute'],
      '"attribute" names none',
      'write attribute: {NAME: VALUE}',
    ),
    ...flawIf(isImpossible, keys, `the conditions of ${quoted(id)} contradict each other`, 'remove one of them'),
  ]
}

function momentFlaws(checkpoint: BrowserCheckpoint, all: readonly BrowserCheckpoint[], keys: Path): Flaw[] {
  const anchorOf = ({ at }: BrowserCheckpoint) => all.find(({ id }) => typeof at === 'object' && id === at.before)
  if (typeof checkpoint.at !== 'object') return []
  const at = [...keys, 'at', 'before']
  if (!anchorOf(checkpoint)) {
    const others = all.filter((other) => other !== checkpoint).map(({ id }) => id)
    const fix = others.length > 0 ? `did you mean "${nearest(checkpoint.at.before, others)}"?` : 'add that checkpoint'
    return [{ keys: at, message: `there is no checkpoint ${quoted(checkpoint.at.before)}`, fix }]
  }
  let next = anchorOf(checkpoint)
  for (let hops = 0; next && next !== checkpoint && hops < all.length; hops++) next = anchorOf(next)
  return flawIf(next === checkpoint, at, `${quoted(checkpoint.id)} would be judged before itself`, 'name another one')
}

function checkpointFlaws(all: readonly BrowserCheckpoint[]): Flaw[] {
  return all.flatMap((checkpoint, index) => {
    const keys = ['browser', 'checkpoints', index]
    return [...conditionFlaws(checkpoint, keys), ...momentFlaws(checkpoint, all, keys)]
  })
}

function siteFlaws(browser: BrowserSettings): Flaw[] {
  const { fixture, url, reset, routes, allow_hosts } = browser
  const needsFixture = (key: string, list: unknown[]): Flaw[] =>
    flawIf(url && list.length > 0, ['browser', key], `"${key}" applies only to a fixture`, 'remove it')
  return [
    ...exactlyOne(browser, ['fixture', 'url'], '"browser"', ['browser']),
    ...(url ? urlFlaws(url, ['browser', 'url']) : []),
    ...flawIf(url && browser.start, ['browser', 'start'], '"start" applies only to a fixture', 'put the path in "url"'),
    ...flawIf(
      /^\w+:\/\//.test(browser.start ?? ''),
      ['browser', 'start'],
      '"start" is a path within the fixture',
      'write it as /page.html, or give an address as "url"',
    ),
    ...needsFixture('routes', routes),
    ...needsFixture('allow_hosts', allow_hosts),
    ...flawIf(fixture && !url && reset, ['browser', 'reset'], 'a fixture starts afresh by itself', 'remove "reset"'),
    ...resetFlaws(reset, ['browser', 'reset'], true),
    ...routes.flatMap((route, index) => {
      const keys = ['browser', 'routes', index]
      const bodies = (['json', 'body', 'file', 'redirect'] as const).filter((key) => route[key] !== undefined)
      const isAfterNothing = route.after !== undefined && !routes.some(({ id }) => id === route.after)
      return [
        ...headerFlaws(route.headers, [...keys, 'headers']),
        ...flawIf(bodies.length > 1, keys, `the route has both ${bodies.join(' and ')}`, 'keep one'),
        ...flawIf(isAfterNothing, [...keys, 'after'], `no route has the id "${route.after}"`, 'give one that id'),
      ]
    }),
  ]
}

export function browserFlaws({ task, isFaulty, othersCheck }: Subject<BrowserTask>): Flaw[] {
  if (isFaulty('browser')) return []
  const { browser, variants } = task
  if (!browser) {
    return variants.flatMap((variant, index) => {
      const message = `the variant ${quoted(variant)} changes a page, and this task has no "browser"`
      return flawIf(isPageVariant(variant), ['variants', index], message, 'remove it from this task')
    })
  }
  const checksNothing = browser.checkpoints.length === 0 && !othersCheck
  return [
    ...flawIf(
      checksNothing,
      ['browser', 'checkpoints'],
      `the task ${quoted(task.id)} checks nothing`,
      'list what must hold under "checkpoints"',
    ),
    ...siteFlaws(browser),
    ...duplicateIds(browser.checkpoints, 'checkpoint', ['browser', 'checkpoints']),
    ...checkpointFlaws(browser.checkpoints),
    ...browser.mask.flatMap((find, index) => findFlaws(find, ['browser', 'mask', index])),
    ...stepFlaws(browser.reference, ['browser', 'reference'], true),
  ]
}

export function expectedInPages({ browser }: BrowserTask): Expected[] {
  return (browser?.checkpoints ?? []).flatMap((checkpoint, index) => {
    const keys = ['browser', 'checkpoints', index]
    const { json, form = {} } = checkpoint.request ?? {}
    const texts = (key: 'attribute' | 'download'): Expected[] =>
      Object.entries(checkpoint[key] ?? {}).map(([name, value]) => ({
        keys: [...keys, key, name],
        value,
        isText: name !== 'content' || typeof value === 'string',
      }))
    const fields = asMatcher(form) ? [] : Object.entries(form)
    return [
      ...(['value', 'text', 'url'] as const).map((key) => ({
        keys: [...keys, key],
        value: checkpoint[key],
        isText: true,
      })),
      ...texts('attribute'),
      ...texts('download'),
      { keys: [...keys, 'response', 'json'], value: checkpoint.response?.json },
      { keys: [...keys, 'request', 'response', 'json'], value: checkpoint.request?.response?.json },
      { keys: [...keys, 'request', 'json'], value: json },
      ...(asMatcher(form) ? [{ keys: [...keys, 'request', 'form'], value: form }] : []),
      ...fields.map(([name, value]) => ({ keys: [...keys, 'request', 'form', name], value, isText: true })),
    ]
  })
}

export function loginFlaws(login: Login): Flaw[] {
  const check = loginCheckpoint(login)
  return [
    ...(login.url.startsWith('/') ? [] : urlFlaws(login.url, ['url'])),
    ...stepFlaws(login.steps, ['steps']),
    ...(check ? conditionFlaws(check, ['check']) : []),
  ]
}
