import type { Reply } from '../../../evidence/turn.ts'
import { quoted } from '../../../text/excerpt.ts'
import type { Span } from '../../../text/span.ts'
import { fold } from '../fold.ts'
import { readerOf } from '../readers/index.ts'
import { rivalPhrases } from '../readers/phrase.ts'
import type { Mention, Reader } from '../readers/reader.ts'
import type { Search } from '../search.ts'
import { contains, limited, MOST_MENTIONS, overlaps, TooManyMentions, withoutOverlaps } from '../spans.ts'
import { answerIn, jsonOf } from '../text/json-reply.ts'
import { type Prose, proseOf } from '../text/prose.ts'
import { has, isOtherLanguage } from '../text/words.ts'
import { type Decision, decide } from './decide.ts'
import { weigh, weightOf } from './weigh.ts'

export interface Claim extends Pick<Mention, 'mistake'> {
  /** As the reply wrote it. */
  text: string
  span: Span | null
}

export interface Finding extends Omit<Decision, 'mention'> {
  claim?: Claim | undefined
}

const MOST_GUESSES = 1000
/** Such a question has more right answers than its task can list. */
const OPEN_ENDED = /\b(?:an|one|some) examples? of (?!wh)|^(?:name|give|list) (?:an?|one|some|of)\b/i
const WHOLE = 'It is the whole reply.'
const UNREAD = 'The reply may give the true value in words that the rules cannot read.'
const SCRIPTS = [/\p{sc=Latn}/u, /\p{sc=Cyrl}/u, /\p{sc=Grek}/u, /\p{sc=Arab}/u, /\p{sc=Han}/u, /\p{sc=Hang}/u]

function readersOf(spellings: string[], search: Search): Reader[] {
  return spellings.flatMap((one) => readerOf(search.type, one, search) ?? readerOf('string', one, search) ?? [])
}

function mentionsIn(prose: Prose, readers: Reader[], search: Search, isOpen: boolean): Mention[] {
  // The form of a lesser spelling does not make every value of that form a rival.
  const found = readers.flatMap(({ mentions, noun }) =>
    mentions(prose).filter(({ isTrue, kind }) => isTrue || noun === readers[0]?.noun || kind === 'date'),
  )
  const isExact = ({ isTrue, caveat }: Mention): boolean => isTrue && !caveat
  const choices = readersOf(search.others, search).flatMap(({ mentions }) => mentions(prose).filter(isExact))
  const rivals = [...choices.map((choice) => ({ ...choice, isTrue: false })), ...found.filter(({ isTrue }) => !isTrue)]
  const exact = withoutOverlaps(found.filter(isExact))
  const near = withoutOverlaps(found.filter((one) => one.caveat && !exact.some((other) => overlaps(one, other))))
  const isInside = (inner: Span, all: Span[]): boolean =>
    all.some((one) => contains(one, inner) && !contains(inner, one))
  // "Started" is not claimed by the choice "not started", nor surely 1979 by the wrong day of 1979.
  const truths = limited([...exact, ...near].filter((one) => !isInside(one, choices)))
  for (const one of truths) if (isInside(one, rivals)) one.caveat = 'is a part of another value'
  const guesses = isOpen ? [...rivalPhrases(prose, search.spellings[0] ?? '', search.question)] : []
  // A long reply puts an answer forward near its start or its end.
  guesses.splice(MOST_GUESSES / 2, guesses.length - MOST_GUESSES)
  const others = withoutOverlaps([...rivals, ...guesses]).filter((rival) => !truths.some((one) => overlaps(one, rival)))
  return [...truths, ...others].sort((a, b) => a.start - b.start)
}

/** Whether a reply with no trace of the truth may have it in words that the grader cannot read. */
function isUnread({ text, words }: Prose, mentions: Mention[], noun: string, search: Search): boolean {
  const [{ question, others }, truth = ''] = [search, search.spellings[0]]
  if (others.length > 0 || mentions.some(({ isTrue }) => isTrue || noun !== 'value')) return false
  if (noun !== 'value') return noun === 'yes or no' || (words.length > 2 && isOtherLanguage(words))
  // A reason or a meaning can be given in wholly other words.
  if (has(question.words, 'why purpose meaning') && words.length > 8 && /^\p{Ll}/u.test(truth)) return true
  const script = SCRIPTS.find((one) => one.test(truth))
  return script !== undefined && !script.test(text) && /\p{L}/u.test(text)
}

/** The possible answers in a reply, each with its doubts and its points. */
export function read(prose: Prose, search: Search, weight = weightOf) {
  const readers = readersOf(search.spellings, search)
  const noun = readers[0]?.noun ?? 'value'
  const isOpen = noun === 'value' && search.others.length === 0
  const [candidates, refuses] = weigh(prose, mentionsIn(prose, readers, search, isOpen), search.question, weight)
  return { noun, isOpen, candidates, refuses }
}

function inProse(original: string, search: Search): Finding {
  const { spellings, question } = search
  const prose = proseOf(original, spellings, question)
  const { text, words } = prose
  const claimAt = ({ start, end, mistake }: Span & Pick<Mention, 'mistake'>): Claim => {
    const span = prose.toOriginal({ start, end })
    const written = original.slice(span.start, span.end)
    return { text: /\*\*|`|\]\(/.test(written) ? text.slice(start, end) : written, span, mistake }
  }
  const whole = { start: Math.max(0, text.search(/\S/)), end: text.trimEnd().replace(/\.$/, '').length }
  const asWhole = (outcome: Finding['outcome']): Finding => ({ outcome, reason: WHOLE, claim: claimAt(whole) })
  const said = text.length < 2 * (spellings[0]?.length ?? 0) + 200 ? [text, text.slice(0, whole.end)].map(fold) : []
  if (spellings.some((spelling) => said.includes(fold(spelling)))) return asWhole('right')

  const { noun, isOpen, candidates, refuses } = read(prose, search)
  const decision = decide(text, candidates)
  const claim = decision?.mention && claimAt(decision.mention)
  if (refuses && candidates.every(({ doubt, isTrue }) => doubt && !isTrue)) {
    return { outcome: 'no_answer', reason: 'The reply declines to answer.' }
  }
  if (isUnread(prose, candidates, noun, search)) return { outcome: 'unsure', reason: UNREAD, claim }
  if (isOpen && decision?.outcome === 'wrong_value' && OPEN_ENDED.test(question.text)) {
    return { outcome: 'unsure', reason: 'The question asks for an example, and the reply gives another.', claim }
  }
  if (decision) return { outcome: decision.outcome, reason: decision.reason, claim }
  const isShort = isOpen && words.length > 0 && words.length <= 3
  return isShort ? asWhole('wrong_value') : { outcome: 'no_answer', reason: `The reply states no ${noun}.` }
}

/** For a field of the reply, whose text may also stand in its `answer` after `from`. */
function inField(text: string, name: string, answer: string, from: number, search: Search): Finding {
  const { outcome, reason, claim } = inProse(text, search)
  const at = answer.indexOf(text, from)
  const edges = `${answer.slice(Math.max(0, at - 2), at)}\n${answer.slice(at + text.length).slice(0, 2)}`
  const place = at < 0 || /\w[.,]?\n|\n[.,]?\w/.test(edges) ? null : claim?.span
  const span = place ? { start: place.start + at, end: place.end + at } : null
  const isClaimed = claim && outcome !== 'unsure'
  const why = isClaimed ? `It is the reply's ${name}.` : reason.replace(/^The reply(?!')/, `The reply's ${name}`)
  return { outcome, reason: why, claim: claim && { ...claim, span } }
}

/** Whether a reply claims the true value, another or none, or whether a person must say. */
export function findClaim({ value, answer }: Pick<Reply, 'value'> & { answer: string }, search: Search): Finding {
  try {
    if (value) return inField(value, 'value field', answer, 0, search)
    const json = search.spellings.includes(answer.trim()) ? undefined : jsonOf(answer)
    if (json === undefined) return inProse(answer, search)
    const { path = [], text } = answerIn(json, search.question) ?? {}
    if (text === undefined) return { outcome: 'no_answer', reason: 'The reply is JSON with no answer in it.' }
    const name = path.length > 0 ? `JSON field ${quoted(path.join('.'))}` : 'JSON'
    return inField(text, name, answer, answer.indexOf(`"${path.at(-1)}"`), search)
  } catch (error) {
    if (!(error instanceof TooManyMentions)) throw error
    const reason = `The reply has more than ${MOST_MENTIONS} possible values; give the answer in its value field.`
    return { outcome: 'ambiguous_answer', reason }
  }
}
