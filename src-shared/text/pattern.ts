import { messageOf } from '../problem.ts'

/** Python's `\w`, and the combining marks without which it would cut words of many scripts in two. */
const WORD = '\\p{L}\\p{N}\\p{M}_'
const BOUNDARY = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`
const LINE_START = '(?<![^\\n])'
const LINE_END = '(?:(?=\\r\\n|$)|(?<!\\r)(?=\\n))'
const TEXT_END = '(?:(?=(?:\\r?\\n)?$))'

const ESCAPE = String.raw`\\(?:[pP]\{[^}]*\}|u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|c[A-Za-z]|k<[^>]+>|0[0-7]{0,2}|[0-3][0-7]{2}|[1-9]\d?|.|$)`
const CLASS_MEMBER = String.raw`(?:\\.|[^\]\\])`
/** In JavaScript `[^]` is any character. In Python a `]` that comes first is a member of the class. */
const ANY_CHARACTER = String.raw`\[\^\](?=[*+?{]|(?:\\.|[^\]\[\\])*(?:\[|$))`
const CLASS = String.raw`\[\^?\]?${CLASS_MEMBER}*\]`
const GROUP = String.raw`\(\?(?:#[^)]*\)|P=[^)]+\)|<[=!]|P?<[^>]*>|[=!]|[a-zA-Z]*(?:-[a-z]+)?[:)]|.?)`
const QUANTIFIER = String.raw`(?:[*+?]|\{(?:\d+|\d*,\d*)\})[?+]?`
const TOKEN = new RegExp([ESCAPE, ANY_CHARACTER, CLASS, GROUP, QUANTIFIER, '.'].join('|'), 'suy')
const CLASS_TOKEN = new RegExp(`${ESCAPE}|.`, 'gsu')

/** The inline flags in force: i, s, m (`^` and `$` at every line), x (verbose) and a (ASCII classes). */
type Flags = ReadonlySet<string>

function literal(character: string): string {
  return /[\\^$.*+?()[\]{}|/]/.test(character) ? `\\${character}` : character
}

function codePoint(code: number): string {
  return code > 0xffff ? `\\u{${code.toString(16)}}` : `\\u${code.toString(16).padStart(4, '0')}`
}

/** An escape that means the same inside and outside a class. */
function commonEscape(token: string, flags: Flags): string {
  const name = token.slice(1)
  if (name === '') throw new Error('it ends with a lone backslash')
  if (name === 'd' && !flags.has('a')) return '\\p{Nd}'
  if (name === 'D' && !flags.has('a')) return '\\P{Nd}'
  if (name === 'a') return codePoint(7)
  if (/^(?:0[0-7]*|[0-7]{3})$/.test(name)) return codePoint(Number.parseInt(name, 8))
  if (/^U./.test(name)) return codePoint(Number.parseInt(name.slice(1), 16))
  if (/^(?:[dDwWsSbBfnrtv]|[1-9]\d?|[pPuxck].+)$/.test(name)) return token
  if (/^[A-Za-z]$/.test(name)) throw new Error(`${token} is not a known escape`)
  return literal(name)
}

function translateEscape(token: string, flags: Flags): string {
  if (token === '\\A') return '^'
  if (token === '\\Z' || token === '\\z') return '$'
  if (flags.has('a')) return commonEscape(token, flags)
  if (token === '\\w') return `[${WORD}]`
  if (token === '\\W') return `[^${WORD}]`
  if (token === '\\b') return BOUNDARY
  if (token === '\\B') return `(?!${BOUNDARY})`
  return commonEscape(token, flags)
}

function translateClass(token: string, flags: Flags): string {
  if (token === '[^]' || token === '[]') return token
  const negated = token.startsWith('[^')
  const members: string[] = token.slice(negated ? 2 : 1, -1).match(CLASS_TOKEN) ?? []
  if (/^\[\^?\[:[a-z]+:\]$/.test(token)) throw new Error('classes such as [:digit:] are not supported: write [0-9]')
  const isSet = (member = '\\d'): boolean => /^\\[dDwWsSpP]/.test(member)
  const unicode = !flags.has('a')
  const body = members
    .map((member, index) => {
      if (member === '-') return isSet(members[index - 1]) || isSet(members[index + 1]) ? '\\-' : '-'
      if (member === '\\-') return member
      if (member === '\\w' && unicode) return WORD
      if (member === '\\W' && unicode) return ''
      return member.startsWith('\\') ? commonEscape(member, flags) : literal(member)
    })
    .join('')
  if (!unicode || !members.includes('\\W')) return `[${negated ? '^' : ''}${body}]`
  return negated ? `(?:(?![${body}])[${WORD}])` : `(?:(?![${WORD}])[^]|(?=[${WORD}])[${body}])`
}

function changeFlags(flags: Flags, change: string): Flags {
  const [on = '', off = ''] = change.split('-')
  const unknown = /[^aimsux]/.exec(on + off)
  if (unknown) throw new Error(`"${unknown[0]}" is not a known flag`)
  return new Set([...flags, ...on].filter((flag) => !off.includes(flag)))
}

function translateQuantifier(token: string): string {
  if (token.length > 1 && token.endsWith('+')) {
    throw new Error(`possessive repeats such as ${token} are not supported: drop the last +`)
  }
  return token.replace('{,', '{0,')
}

function translateAtom(token: string, flags: Flags): string {
  if (token.startsWith('\\')) return translateEscape(token, flags)
  if (token === '[') throw new Error('a [ is never closed')
  if (token.startsWith('[')) return translateClass(token, flags)
  if (/^(?:[*+?]|\{.)/.test(token)) return translateQuantifier(token)
  if (token === '^') return flags.has('m') ? LINE_START : token
  if (token === '$') return flags.has('m') ? LINE_END : TEXT_END
  if (token === '.') return flags.has('s') ? token : '[^\\n]'
  return token === '|' ? token : literal(token)
}

/** Rewrites either dialect as JavaScript that is valid with and without the `u` flag. */
function translate(source: string): string {
  let flags: Flags = new Set('is')
  const outer: Flags[] = []
  let result = ''
  for (let index = 0; index < source.length; ) {
    TOKEN.lastIndex = index
    const token = TOKEN.exec(source)?.[0] ?? source.charAt(index)
    index += token.length
    const [, change, ending] = /^\(\?([a-zA-Z]*(?:-[a-z]+)?)([:)])$/.exec(token) ?? []
    if (token.startsWith('(?#') || (flags.has('x') && /^[ \t-\r]$/.test(token))) continue
    if (flags.has('x') && token === '#') {
      index = source.indexOf('\n', index) + 1 || source.length
    } else if (change && ending === ')') {
      flags = changeFlags(flags, change)
      if (!flags.has('i')) throw new Error(`${token} is not supported: write (?-i:…) around the part whose case counts`)
    } else if (change !== undefined && ending === ':') {
      const inner = changeFlags(flags, change)
      result += inner.has('i') === flags.has('i') ? '(?:' : `(?${inner.has('i') ? '' : '-'}i:`
      outer.push(flags)
      flags = inner
    } else if (token.startsWith('(?P=')) {
      result += `\\k<${token.slice(4, -1)}>`
    } else if (token.startsWith('(')) {
      if (token === '(?>') throw new Error('atomic groups are not supported: write (?:…)')
      if (token === '(?(') throw new Error('conditional groups are not supported: write the cases with |')
      outer.push(flags)
      result += token.replace('(?P<', '(?<')
    } else if (token === ')') {
      flags = outer.pop() ?? flags
      result += token
    } else {
      result += translateAtom(token, flags)
    }
  }
  return result
}

/**
 * Compiles Python or JavaScript syntax, ignore-case and dot-all. As in Python, `\w`, `\d` and `\b` know every
 * script, which adds the `u` flag: a copy of the result must keep its `flags`.
 */
export function compilePattern(source: string): RegExp {
  try {
    const translated = translate(source)
    // Compiled strictly first, so that a reference to a missing group is an error and not a literal.
    const strict = new RegExp(translated, 'isu')
    return /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(translated) ? strict : new RegExp(translated, 'is')
  } catch (error) {
    const reason = messageOf(error).replace(/^Invalid regular expression: .*: /s, '')
    throw new Error(reason.charAt(0).toLowerCase() + reason.slice(1))
  }
}
