import { decodeText, utf16Order } from './decode.ts'
import { changesBetween } from './merge.ts'

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

/** A line that has not changed keeps its own end; a new one takes that of the line it replaces or precedes. */
function withLineEndsOf(original: string, text: string): string {
  const ends: string[] = original.match(/\r\n?|\n/g) ?? []
  const [usual = '\n'] = ends
  if (ends.every((end) => end === usual)) return text.replaceAll('\n', usual)
  const lines = text.split('\n')
  let kept = [...ends, usual]
  for (const { from, to, lines: added } of changesBetween(withPlainLineEnds(original).split('\n'), lines).reverse()) {
    const taken = added.map((_, index) => ends[Math.max(from, Math.min(from + index, to - 1))] ?? usual)
    kept = [...kept.slice(0, from), ...taken, ...kept.slice(to)]
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + kept[index] : line)).join('')
}

function asUtf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2))
  for (let index = 0; index < text.length; index++) view.setUint16(index * 2, text.charCodeAt(index), littleEndian)
  return new Uint8Array(view.buffer)
}

/** Null when the text has a character that the code page lacks. */
function asWindows1252(text: string): Uint8Array | null {
  const upperHalf = decodeText(Uint8Array.from({ length: 128 }, (_, index) => index + 128))
  const bytes = new Uint8Array(text.length)
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    const place = code < 128 ? 0 : upperHalf.indexOf(text.charAt(index))
    if (place < 0) return null
    bytes[index] = code < 128 ? code : place + 128
  }
  return bytes
}

/** `text` in the encoding, and with the byte-order mark and line ends, of the file that it came from. */
export function encodeLike(original: Uint8Array, plainText: string): Uint8Array {
  const before = decodeText(original)
  const text = withLineEndsOf(before, plainText)
  const order = utf16Order(original)
  if (order) return asUtf16(((original[0] ?? 0) >= 0xfe ? '\ufeff' : '') + text, order === 'utf-16le')
  const utf8 = new TextEncoder()
  if (original[0] === 0xef && original[1] === 0xbb && original[2] === 0xbf) return utf8.encode(`\ufeff${text}`)
  const wasUtf8 = utf8.encode(before).length === original.length
  return (wasUtf8 ? null : asWindows1252(text)) ?? utf8.encode(text)
}
