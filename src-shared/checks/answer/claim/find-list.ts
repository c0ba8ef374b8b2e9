import { excerpt, quoted } from '../../../text/excerpt.ts'
import type { Span } from '../../../text/span.ts'
import { textAfter, textBefore } from '../patterns.ts'
import { rivalPhrases } from '../readers/phrase.ts'
import type { Search } from '../search.ts'
import { type Prose, proseOf } from '../text/prose.ts'
import { covered, has, is, spanOf, type Word, wordsOf } from '../text/words.ts'
import { itemKey, jsonItems, trueItems } from '../values/lists.ts'
import type { Finding, findClaim } from './find-claim.ts'

type Listed = { items: string[]; rest: Word[]; span: Span | null }

/** Beside a list, each of these may take an item back or add one. */
const UNSETTLING =
  '#denial #error #former #future #guess #example #hearsay #refusal #rethink or etc other others also too plus'
const JOINT = /^"?(?: \([^()]{0,200}\))?(?:[,;、|和] ?|,? (?:and|&|as well as|und|et|y|и) )\s*(?:the |an? )?"?$/
const NOTHING = /^(?:none|nothing|there (?:are|were|is) (?:none|no \S+(?: \S+){0,3}))\.?$/i
const MOST_NAMED = 10

/** The longest true item at each word, and none that is only a part of a longer name. */
function* trueItemsIn({ text, words }: Prose, wanted: string[]): Generator<Word[]> {
  const keys = new Set(wanted.map(itemKey))
  const counts = wanted.flatMap((item) => [wordsOf(item).length, wordsOf(itemKey(item)).length])
  const lengths = [...new Set(counts)].sort((a, b) => b - a)
  const isJoined = (word?: Word, gap?: string): boolean => /^[ ./@-]$/.test(gap ?? '') && Boolean(word?.isForeign)
  for (let at = 0; at < words.length; at++) {
    const runs = lengths.map((length) => words.slice(at, at + length))
    const run = runs.find((one) =>
      [0, 1].some((more) => keys.has(itemKey(text.slice(one[0]?.start, spanOf(one).end + more)))),
    )
    const [first, next] = [run?.[0], run?.at(-1)?.next]
    if (!run || !first || isJoined(first.previous, first.gap) || isJoined(next, next?.gap)) continue
    yield run
    at += run.length - 1
  }
}

/** The items that prose lists, as bullets, one to a line or in a sentence, and its words that are in no true item. */
function listedIn(said: string, wanted: string[], { question }: Search): Listed {
  const prose = proseOf(said.replace(/(?<=\d),(?=\d)(?!\d{3}\b)/g, ';'), wanted, question)
  const { text } = prose
  const found = [...trueItemsIn(prose, wanted)]
  const own = new Set(found.flat())
  const rest = prose.words.filter((word) => !own.has(word))
  for (const word of own) Object.assign(word, { kind: 'grammar', isForeign: false })
  const truths = new Map(wanted.map((item) => [itemKey(item), item]))
  const written = ({ start, end }: Span): string =>
    truths.get(itemKey(text.slice(start, end + 1))) ?? text.slice(start, end)
  const isRemark = ({ start }: Span): boolean => /\([^)]*$/.test(textBefore(text, start))
  const guesses = [...rivalPhrases(prose, '', question)].filter((guess) => !isRemark(guess))
  const all = [...found.map((run) => ({ ...spanOf(run), isTrue: true })), ...guesses].sort((a, b) => a.start - b.start)
  const isJoined = (left?: Span, right?: Span): boolean =>
    !!left && !!right && JOINT.test(text.slice(left.end, right.start))
  const listed = all.filter((one, index) => {
    const [opens, after] = [textBefore(text, one.start, 4).trim() === '', textAfter(text, one.end, 8)]
    const ends = /^"?(?:[.,;、]|$| and | \()/.test(after)
    const isBullet = opens && /^(?:$|: \S| [-–—] | \()/.test(after)
    return one.isTrue || isBullet || (ends && isJoined(all[index - 1], one)) || isJoined(one, all[index + 1])
  })
  const span = listed[0] && prose.toOriginal({ start: listed[0].start, end: listed.at(-1)?.end ?? 0 })
  return { items: [...new Set(listed.map(written))], rest, span: span ?? null }
}

function without(items: string[], others: string[]): string[] {
  const keys = new Set(others.map(itemKey))
  return [...new Set(items)].filter((item) => !keys.has(itemKey(item)))
}

function named(label: string, items: string[]): string[] {
  const shown = items.slice(0, MOST_NAMED).map((item) => quoted(item, 60))
  return items.length === 0 ? [] : [`${label} ${shown.join(', ')}${items.length > MOST_NAMED ? ' and more' : ''}`]
}

function against(said: string, wanted: string[], search: Search, isProse: boolean): Finding {
  const exact = NOTHING.test(said.trim()) ? [] : jsonItems(said)
  const { items, rest, span } = exact ? { items: exact, rest: [], span: null } : listedIn(said, wanted, search)
  const claim = { text: excerpt(items.join(', ') || 'none', 1000), span: isProse ? span : null }
  const [missing, extra] = [without(wanted, items), without(items, wanted)]
  const faults = `The reply's list ${[...named('lacks', missing), ...named('adds', extra)].join(', and ')}`
  const unsure = (reason: string): Finding => ({ outcome: 'unsure', reason, claim })
  if (!exact && items.length === extra.length && (items.length === 0 || has(rest, '#denial #refusal'))) {
    if (wanted.length === 0) return unsure('The reply may say that there are none.')
    return { outcome: 'no_answer', reason: 'The reply gives no list.' }
  }
  // An item may be there in other words.
  const isHinted = (item: string): boolean =>
    wordsOf(item).some(({ key, kind }) => kind !== 'grammar' && has(rest, key))
  if (extra.length > missing.length || !missing.every(isHinted))
    return { outcome: 'wrong_value', reason: `${faults}.`, claim }
  if (missing.length > 0) return unsure(`${faults}, unless it is only worded otherwise.`)
  const unsettling = rest.find((word) => is(word, UNSETTLING) && !search.question.keys.has(word.key))
  if (unsettling) return unsure(`The reply has the true items, but "${unsettling.key}" may change its list.`)
  const end = rest[0]?.previous ? -1 : rest.findIndex((word, index) => word.next !== rest[index + 1])
  const lead = rest.slice(0, end + 1)
  const isElsewhere = lead.some(({ isForeign }) => isForeign) && covered(lead).size * 2 < search.question.asked.length
  if (isElsewhere) return unsure('The reply has the true items, but may list them for something that was not asked.')
  return { outcome: 'right', reason: 'They are the items that it lists.', claim }
}

/** Whether a reply's items are the true list's, in any order. */
export const findList: typeof findClaim = ({ value, answer }, search) => {
  const findings = search.spellings.map((truth) => against(value || answer, trueItems(truth) ?? [], search, !value))
  return findings.find(({ outcome }) => outcome === 'right') ?? (findings[0] as Finding)
}
