import { expect, test } from 'vitest'
import { decodeText } from '../../../src-shared/text/decode.ts'

const TEXT = 'id: café €5 “x” 日本 😀\r\n'
const little = (text) => Buffer.from(text, 'utf16le')

test.each([
  ['UTF-8', Buffer.from(TEXT), TEXT],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`), TEXT],
  ['UTF-8 with two marks', Buffer.from(`\ufeff\ufeff${TEXT}`), TEXT],
  ['UTF-16 LE', little(TEXT), TEXT],
  ['UTF-16 LE with a mark', little(`\ufeff${TEXT}`), TEXT],
  ['UTF-16 BE', little(TEXT).swap16(), TEXT],
  ['UTF-16 BE with a mark', little(`\ufeff${TEXT}`).swap16(), TEXT],
  ['Windows-1252', Buffer.from([0x63, 0xe9, 0x20, 0x80, 0x93, 0x94, 0x9f]), 'cé €“”Ÿ'],
  ['UTF-8 with a stray zero', Buffer.from(`${'a'.repeat(40)}\0b`), `${'a'.repeat(40)}\0b`],
  ['one character', Buffer.from('7'), '7'],
  ['nothing', Buffer.alloc(0), ''],
])('%s', (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text)
})
