import { expect, test } from 'vitest'
import { compilePattern } from '../../../src-shared/text/pattern.ts'

test.each([
  ['pro.(\\d+)', 'PRO\n19', '19'],
  ['(?P<n>a+)b(?P=n)', 'xaabaa', 'aa'],
  ['(?<n>a+)b\\k<n>', 'xaabaa', 'aa'],
  ['(?i)abc', 'ABC', 'ABC'],
  ['^b$', 'a\nb\nc', null],
  ['(?m)^b$', 'a\nb\nc', 'b'],
  ['(?im)^(b+)$', 'a\r\nbb\r\nc', 'bb'],
  ['(?m:^b)|^c', 'a\nc\nb', 'b'],
  ['(?x) a \\ b [ #] # comment (\n c', 'a b#c', 'a b#c'],
  ['(?-s:a.)', 'a\nab', 'ab'],
  ['a(?#note)b', 'ab', 'ab'],
  ['(?m)\\Ab', 'a\nb', null],
  ['a\\Z', 'aZ', null],
  ['a\\Z', 'a\n', null],
  ['a\\Z', 'ba', 'a'],
  ['(\\d+)$', '1 22\n', '22'],
  ['a$', 'a\n\n', null],
  ['ba{,2}', 'baaa', 'baa'],
  ['a{x}', 'a{x}', 'a{x}'],
  ['{"v": (\\d+)}', '{"v": 7}', '7'],
  ['\\"\\-\\#\\ \\/\\$(\\w)', '"-# /$x', 'x'],
  ['[]abc]+', 'x]ab', ']ab'],
  ['[^]a]+', ']axy]', 'xy'],
  ['a[^]*?([0-9])', 'a\n7', '7'],
  ['a[^]b', 'a\nb', 'a\nb'],
  ['[$(?P<]+', 'x$(?P<', '$(?P<'],
  ['[\\w-.]+', ' a-b.c ', 'a-b.c'],
  ['[a\\-z]+', 'b-az', '-az'],
  ['(\\w+)', 'Zürich', 'Zürich'],
  ['(?a)(\\w+)', 'Zürich', 'Z'],
  ['[^\\W\\d]+', '12_été3', '_été'],
  ['[\\Wa]+', 'é-a é', '-a '],
  ['\\bcafé\\b', 'un café noir', 'café'],
  ['\\bcaf\\b', 'un café noir', null],
  ['\\d+', '価格１２３円', '１２３'],
  ['\\p{Script=Greek}+', 'abc αβγ', 'αβγ'],
  ['[😀-😂]', 'x😁', '😁'],
  ['\\U0001F600\\x41\\101', '😀AA', '😀AA'],
  ['(?<=\\$)\\d+(?!%)', '$12', '12'],
  ['Plus[\\s\\S]{0,3000}?\\$\\s*([0-9]+(?:\\.[0-9]{2})?)', 'Plus\n<b>$\u00a010.50', '10.50'],
])('%j finds in %j: %j', (source, text, found) => {
  const match = compilePattern(source).exec(text)
  expect(match && (match[1] ?? match[0])).toBe(found)
})

test.each([
  ['(a', 'unterminated group'],
  ['a)', 'unmatched'],
  ['[a', 'never closed'],
  ['*a', 'nothing to repeat'],
  ['a\\', 'lone backslash'],
  ['[z-a]', 'out of order'],
  ['\\h', 'not a known escape'],
  ['(a)\\2', 'invalid escape'],
  ['(?P=n)', 'named'],
  ['a++', 'possessive'],
  ['(?>a)', 'atomic'],
  ['(a)(?(1)b)', 'conditional'],
  ['(?z)a', 'not a known flag'],
  ['[[:digit:]]', 'not supported'],
])('%j is refused: %s', (source, reason) => {
  expect(() => compilePattern(source)).toThrow(reason)
})
