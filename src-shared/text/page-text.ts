import { Parser } from 'htmlparser2'
import { collapseSpaces } from './excerpt.ts'

const UNSEEN = new Set(['script', 'style', 'template', 'noscript', 'iframe'])

/** Every other element, custom ones included, separates the words on either side of it. */
const INLINE = new Set(
  `a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span strike strong sub sup
  time tt u var wbr`.split(/\s+/),
)

/** What a person would read on the page, on one line. The title counts; style sheets are not applied. */
export function pageText(html: string): string {
  const pieces: string[] = []
  let unseenDepth = 0
  const parser = new Parser({
    onopentag(name, attributes) {
      if (unseenDepth > 0 || UNSEEN.has(name) || 'hidden' in attributes) unseenDepth++
      else if (!INLINE.has(name)) pieces.push(' ')
    },
    onclosetag(name) {
      if (unseenDepth > 0) unseenDepth--
      else if (!INLINE.has(name)) pieces.push(' ')
    },
    ontext(text) {
      if (unseenDepth === 0) pieces.push(text)
    },
  })
  parser.end(html)
  return collapseSpaces(pieces.join(''))
}
