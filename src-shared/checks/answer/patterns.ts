const EDGE_BEFORE = '(?<![A-Za-zÀ-ÿ0-9_])'
const EDGE_AFTER = '(?![A-Za-zÀ-ÿ0-9_])'

/**
 * A case-blind pattern that may be laid out over several lines, which are joined without their indentation.
 * `‹` and `›` stand for the start and the end of a word: unlike `\b`, they know accented letters.
 */
export function pattern(strings: TemplateStringsArray, ...parts: (string | RegExp)[]): RegExp {
  const source = String.raw(strings, ...parts.map((part) => (typeof part === 'string' ? part : `(?:${part.source})`)))
  return new RegExp(source.replace(/\n\s*/g, '').replaceAll('‹', EDGE_BEFORE).replaceAll('›', EDGE_AFTER), 'iu')
}

const globals = new WeakMap<RegExp, RegExp>()

function globalOf(regex: RegExp): RegExp {
  const global = new RegExp(regex.source, `${regex.flags.replace('g', '')}g`)
  globals.set(regex, global)
  return global
}

/**
 * Every match, one at a time. `matchAll` would copy the pattern on each call, which costs more than a short search.
 * Each search keeps its own place, so several may share a pattern.
 */
export function* matches(regex: RegExp, text: string): Generator<RegExpExecArray> {
  const global = globals.get(regex) ?? globalOf(regex)
  for (let from = 0; from <= text.length; ) {
    global.lastIndex = from
    const match = global.exec(text)
    if (match === null) return
    from = match[0] === '' ? match.index + ((text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1) : endOf(match)
    yield match
  }
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length

/** The stretch of its line that leads up to `index`. Patterns that end in `$` only ever see such short texts. */
export function textBefore(text: string, index: number, length = 60): string {
  const window = text.slice(Math.max(0, index - length), index)
  return window.slice(window.lastIndexOf('\n') + 1)
}

export function textAfter(text: string, index: number, length = 60): string {
  return text.slice(index, index + length).split('\n', 1)[0] ?? ''
}
