import type { Span } from '../../../text/span.ts'
import { LINK } from '../citations.ts'
import { INVISIBLE, plainPunctuation } from '../fold.ts'
import { remembering } from '../memo.ts'
import { matches, pattern } from '../patterns.ts'

/** A reply as prose: no markup, citation marks, addresses or private reasoning. */
export interface CleanText {
  text: string
  bold: Span[]
  code: Span[]
  toOriginal: (span: Span) => Span
}

type Rule = [finds: RegExp, becomes: string | ((found: string) => string), options?: Options]

interface Options {
  toggles?: 'bold' | 'code'
  /** Inside code, this is not markup. */
  proseOnly?: true
  /** The rule is left out when a spelling of the answer has such characters in it. */
  unless?: RegExp
}

const ADDRESS = /:\/\/|\w\.[a-z]{2,}\//i
const ADDRESS_MARK = '\ufffc'
const LINK_TARGET = pattern`\((?:[^()\n]|\([^()\n]{0,80}\)){0,2000}\)`
const POWER = pattern`(?<=[x×] ?10)⁻?[¹²³⁰⁴-⁹]{1,3}|(?<=(?<![\d.,])10)(?![¹²](?![¹²³⁰⁴-⁹]))⁻?[¹²³⁰⁴-⁹]{1,3}`
const CITATION_MARK = pattern`\[{1,2}(?:\^|(?:web|cite|source|ref):? ?)?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]{1,2}${LINK_TARGET}?|[¹²³⁰⁴-⁹]`
const ANY_ADDRESS = pattern`${LINK}|(?<![\w.@/-])(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|io|dev|test|gov|edu|ai|co)/[\w/.?=&%#@~+-]{0,500}[\w/]`
const PLEASANTRY = pattern`(?<=^|[.!?] )(?:(?:I )?hope (?:this|that|it) helps|have a (?:great|good|nice|lovely) \w+|happy to help|
  (?:(?:please |just )?let me know if (?:you|there)|feel free to ask|is there anything else)[^.!?\n\d]{0,80})(?:[.!?]|$)`
const TO_THE_END = '(?![^])'

const REASONING = pattern`
  <(?:think|thinking|reasoning|tool_call)>[^]*?(?:</(?:think|thinking|reasoning|tool_call)>|${TO_THE_END})|
  <\|(?:start|channel)\|>[^]*?(?:final<\|message\|>|${TO_THE_END})|<\|\w{1,20}\|>|<!--[^]*?(?:-->|${TO_THE_END})|
  (?<![^])(?![^]*<think>)[^]*?</think>`
const STRUCK_OUT = pattern`~~(?:[^~\n]|~(?!~)){1,2000}~~|<(?:del|s|strike)>(?:[^<\n]|</?(?:b|i|em|strong)>){1,2000}</(?:del|s|strike)>`

/** What the reader of a reply does not see, or sees taken back. */
export const HIDDEN = [REASONING, STRUCK_OUT]

const RULES: Rule[] = [
  [REASONING, '\n'],
  [pattern`【(?=[ -~])[^【】]{0,20000}(?:】|${TO_THE_END})`, ' '],
  // A terminal's colours, which a command may print.
  [pattern`\x1b\[[\d;]{0,40}[a-z]`, ''],
  [STRUCK_OUT, ''],
  [PLEASANTRY, '', { unless: /hope|have a|happy to|let me|feel free|anything else/i }],
  [POWER, (power) => `^${plainPunctuation(power.normalize('NFKC'))}`],
  [pattern`(?<=\d)\{,\}`, ','],
  [pattern`<answer>|\$?\\boxed\{`, '\nAnswer: '],
  [pattern`\\(?:times|cdot|div|approx)›`, (name) => ({ d: '÷', a: '≈' })[name[1] ?? ''] ?? '×'],
  [pattern`≠|!=|[❌✗✘]`, ' not ', { unless: /[≠=❌✗✘]/, proseOnly: true }],
  [pattern`\$?\\[dt]?frac\{|\\(?:text|math)[a-z]{0,4}\{|\\(?:left|right|[,;[\]])|\$\$`, '', { unless: /\\|\$\$/ }],
  [pattern`\}\{`, '/', { unless: /[{}]/ }],
  [pattern`\}\$?`, '', { unless: /[{}]/ }],
  [pattern`^ {0,8}\x60{3}[\w-]{0,20}(?=\r?$)|\x60{3}|</answer>|</?(?:p|br|li|div) ?/?>|\r\n?`, '\n'],
  [pattern`^\[\^?\d{1,3}\]:`, 'Source:'],
  [pattern`^[ \t]{0,12}(?:(?:>|#{1,6}|[-*•+]) {1,4}){1,4}`, ''],
  [CITATION_MARK, '', { unless: /\[\d|[¹²³⁰⁴-⁹^]/ }],
  [pattern`\[(?:sources?|link|ref)\]${LINK_TARGET}`, ''],
  [pattern`!?\[(?=[^[\]\n]{0,300}\]\()`, ''],
  [pattern`\](?<=://[^\s\]]{1,300}\])${LINK_TARGET}`, ''],
  [pattern`\]${LINK_TARGET}`, '', { unless: ADDRESS }],
  [ANY_ADDRESS, ADDRESS_MARK, { unless: ADDRESS }],
  [pattern`\x60{1,2}|</?code>`, '', { toggles: 'code' }],
  [pattern`\*{2,3}|</?(?:b|strong)>`, '', { toggles: 'bold', proseOnly: true }],
  [pattern`‹__|__›`, '', { toggles: 'bold', proseOnly: true, unless: /__/ }],
  [pattern`‹\*(?! )|(?<! )\*›|‹_|_›|</?(?:i|em)>|\\(?=[$%*_#])|\\[()]`, '', { proseOnly: true, unless: /[*_\\]/ }],
  [pattern`${INVISIBLE}`, ''],
  [pattern`\p{Extended_Pictographic}|★`, ' ', { unless: /\p{Extended_Pictographic}|★/u }],
  [pattern`[^\S\n]{2,200}|[^\S\n ]|&nbsp;`, ' '],
  [pattern`\p{L}\p{M}{1,8}|[\u1100-\u11ff]{2,60}`, (found) => found.normalize('NFC')],
  [pattern`[\uff01-\uff9f￠-￦ﬀ-ﬆ…]{1,200}`, (found) => found.normalize('NFKC')],
  [pattern`(?![0-9])\p{Nd}`, plainDigit],
  [pattern`[٫٬٪]`, (mark) => '.,%'['٫٬٪'.indexOf(mark)] ?? mark],
]

/** Every script's digits are ten characters in a row, from zero up. */
function plainDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0
  let zero = code
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--
  return String((code - zero) % 10)
}

/** There are few sets of rules. `leftOut` has the places of those that are not in this one. */
const rulesWithout = remembering(256, (leftOut: string) => {
  const rules = RULES.filter((_, place) => !leftOut.split(' ').includes(String(place)))
  return { rules, any: new RegExp(rules.map(([finds]) => `(${finds.source})`).join('|'), 'gimu') }
})

function rulesFor(spellings: readonly string[]): ReturnType<typeof rulesWithout> {
  const isLeftOut = ([, , options]: Rule): boolean => spellings.some((spelling) => options?.unless?.test(spelling))
  return rulesWithout(RULES.flatMap((rule, place) => (isLeftOut(rule) ? place : [])).join(' '))
}

/** Blanks "1." and "2." where they number a list. A lone "3." may be the answer. */
function withoutListNumbers(text: string): string {
  if (!/^ {0,8}1[.)] /m.test(text) || !/^ {0,8}2[.)] /m.test(text)) return text
  return text.replace(/^ {0,8}\d{1,2}[.)](?= )/gm, (marker) => ' '.repeat(marker.length))
}

/** Cleans in one pass. Markup that one of the `spellings` itself contains is left alone. */
export function clean(original: string, spellings: readonly string[] = []): CleanText {
  const source = withoutListNumbers(plainPunctuation(original.trimEnd()))
  const { rules, any } = rulesFor(spellings)
  const marked: Record<'bold' | 'code', Span[]> = { bold: [], code: [] }
  const openedAt: { bold?: number; code?: number } = {}
  /** What the clean text is made of, and where each piece came from. */
  const pieces: (Span & { text: string; at: number })[] = []
  let [copied, length] = [0, 0]

  const append = (piece: string, end: number): void => {
    // The text starts with no blank line, no line starts with a space, and none has two in a row.
    const isDoubled = piece.startsWith(' ') && /^[ \n]$/.test(pieces.at(-1)?.text.at(-1) ?? '')
    const skipped = length === 0 ? piece.length - piece.trimStart().length : Number(isDoubled)
    if (piece.length > skipped) pieces.push({ text: piece.slice(skipped), at: length, start: copied + skipped, end })
    if (piece.includes('\n')) openedAt.bold = openedAt.code = undefined
    ;[copied, length] = [end, length + piece.length - skipped]
  }
  for (const match of matches(any, source)) {
    const [, becomes, { toggles, proseOnly } = {}] = rules[match.indexOf(match[0], 1) - 1] as Rule
    append(source.slice(copied, match.index), match.index)
    if (proseOnly && openedAt.code !== undefined) continue
    append(typeof becomes === 'string' ? becomes : becomes(match[0]), copied + match[0].length)
    if (toggles === undefined) continue
    const start = openedAt[toggles]
    if (start !== undefined) marked[toggles].push({ start, end: length })
    openedAt[toggles] = start === undefined ? length : undefined
  }
  append(source.slice(copied), source.length)

  /** A character of a piece that changed its length stands for the whole of that piece. */
  const originOf = (index: number): Span => {
    const { text = '', at = 0, start = 0, end = 0 } = pieces.findLast((piece) => piece.at <= index) ?? {}
    return text.length === end - start ? { start: start + index - at, end: start + index - at + 1 } : { start, end }
  }
  const toOriginal = ({ start, end }: Span): Span => ({ start: originOf(start).start, end: originOf(end - 1).end })
  return { text: pieces.reduce((all, { text }) => all + text, '').trimEnd(), ...marked, toOriginal }
}
