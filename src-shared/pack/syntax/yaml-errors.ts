import type { Fault } from './tree.ts'

const INDENT = 'line up the keys of one task under each other, with spaces'

/** The usual slips, told by the line that a parser stopped on and by what it said. The first that fits is used. */
const SLIPS: { line?: RegExp; said?: RegExp; message?: string; fix: string }[] = [
  {
    line: /^(?:<{7}|={7}|>{7})/,
    message: 'a merge conflict is unresolved',
    fix: 'keep one side and remove the markers',
  },
  { line: /^```/, message: 'a Markdown code fence is left in the file', fix: 'remove the ``` lines' },
  { line: /^[\s-]*[\w.]+:\u00a0/, message: 'a no-break space follows the colon', fix: 'type an ordinary space' },
  { line: /^ *\t/, message: 'a tab is used for indentation', fix: 'indent with spaces' },
  { line: /^[ -]*\u00a0/, message: 'a no-break space is used for indentation', fix: 'indent with ordinary spaces' },
  { said: /escape sequence/i, fix: "put the value in 'single quotes', where a backslash is only a backslash" },
  {
    said: /closing .?quote/i,
    message: 'a quote is never closed',
    fix: 'close it, and indent any lines that continue it',
  },
  {
    said: /^Flow (?:sequence|map)/,
    message: 'a [ or { above is not closed in time',
    fix: 'close it, and indent its lines more than its key',
  },
  {
    line: /^[\s-]*[\w.]+: +[^\s"'[{].*:(?:\s|$)/,
    message: 'a value holds ": ", which YAML takes for another key',
    fix: 'put the value in quotes',
  },
  { line: /^[\s-]*[\w.]+:[^\s]/, message: 'a space is missing after the colon', fix: 'write "key: value"' },
  { said: /^Nested mappings/, message: 'the next line is indented too far', fix: INDENT },
  {
    said: /^Unexpected|reserved character|^Plain value|^Block scalar header/,
    fix: "put the whole value in 'single quotes'",
  },
]

export function syntaxFault(text: string, stoppedAt: number, said: string): Fault {
  // An open quote is noticed where the parser gives up, which may be lines later.
  const quote = /closing (["'])quote/.exec(said)?.[1]
  const at = quote ? Math.max(0, text.lastIndexOf(quote, stoppedAt - 1)) : stoppedAt
  const start = at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1
  const line = text.slice(start, start + 500).split('\n', 1)[0] ?? ''
  const slip = SLIPS.find((entry) => (entry.line?.test(line) ?? true) && (entry.said?.test(said) ?? true))
  const message = slip?.message ?? said.charAt(0).toLowerCase() + said.slice(1, 200)
  return { at, message: `not valid YAML: ${message}`, fix: slip?.fix ?? INDENT }
}
