/** Bytes 0x80 to 0x9f. Some Node versions decode the label `windows-1252` as Latin-1, which lacks these. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ'

const SAMPLE_BYTES = 4096

/** Without a byte-order mark, UTF-16 shows in the zero that stands beside every ASCII character. */
export function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  const pairs = Math.floor(Math.min(bytes.length, SAMPLE_BYTES) / 2)
  let little = 0
  let big = 0
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[pair * 2 + 1] === 0) little++
    if (bytes[pair * 2] === 0) big++
  }
  if (Math.max(little, big) * 10 <= pairs) return null
  if (little > big * 3) return 'utf-16le'
  return big > little * 3 ? 'utf-16be' : null
}

function decodeWindows1252(bytes: Uint8Array): string {
  return new TextDecoder('windows-1252')
    .decode(bytes)
    .replace(/[\u0080-\u009f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80))
}

/** The text of a file as editors, shells and spreadsheets save it: UTF-8, UTF-16, else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const order = utf16Order(bytes)
  if (order) return new TextDecoder(order).decode(bytes)
  const declaresUtf8 = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
  try {
    // A tool that adds a mark without looking leaves two.
    return new TextDecoder('utf-8', { fatal: !declaresUtf8 }).decode(bytes).replace(/^\ufeff+/, '')
  } catch {
    return decodeWindows1252(bytes)
  }
}
