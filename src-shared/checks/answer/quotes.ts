import type { DocumentRef } from '../../evidence/reading.ts'
import { pageText } from '../../text/page-text.ts'
import { fold } from './fold.ts'
import { remembering } from './memo.ts'
import { clean } from './text/clean.ts'

const BODIES_REMEMBERED = 4
const visibleText = remembering(BODIES_REMEMBERED, pageText)

/** What a reader of the document sees. */
export const readableText = (body: string, { format }: DocumentRef): string =>
  format === 'html' ? visibleText(body) : body

/** Markup leaves spaces around punctuation wherever it likes, so only those between two words count. */
function squeezed(text: string): string {
  return fold(text.replace(/[*`|]/g, ' ')).replace(/(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])/gu, (space, at, all) =>
    /\d[.,] \d/.test(all.slice(Math.max(0, at - 2), at + 2)) ? space : '',
  )
}

const squeezedPage = remembering(BODIES_REMEMBERED, squeezed)

const WORD_EDGE = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]{2}/u

/** "costs $19" is not on a page that says "costs $199" or "costs $19.50". */
function hasWhole(page: string, quote: string): boolean {
  for (let at = page.indexOf(quote); at >= 0; at = page.indexOf(quote, at + quote.length)) {
    const end = at + quote.length
    const [before, after] = [page.slice(Math.max(0, at - 2), at), page.slice(end, end + 2)]
    const cutsWord = WORD_EDGE.test(before.slice(-1) + quote[0]) || WORD_EDGE.test(quote.slice(-1) + after.slice(0, 1))
    const cutsNumber = /\d[.,]\d$/.test(before + quote[0]) || /^\d[.,]\d/.test(quote.slice(-1) + after)
    if (!cutsWord && !cutsNumber) return true
  }
  return false
}

/** Whether the quote is in the page's text, markup on either side aside. */
export function isQuoteIn(text: string, quote: string): boolean {
  const bare = quote.trim().replace(/^(?:\.{3}|…|["“])|(?:\.{3}|…|["”.])$/g, '')
  const forms = new Set([bare, clean(bare).text, pageText(bare)].map(squeezed))
  return [...forms].some((form) => form !== '' && hasWhole(squeezedPage(text), form))
}
