import { decodeText } from '../../src-shared/text/decode.ts'

const CHARSET = /charset\s*=\s*["']?([\w:.-]+)/i

function hasByteOrderMark(bytes: Buffer): boolean {
  return /^(efbbbf|fffe|feff)/.test(bytes.toString('hex', 0, 3))
}

function declaredInMarkup(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, 2048)
  const label = /<meta[^>]+charset\s*=\s*["']?([\w:.-]+)|^<\?xml[^>]+encoding\s*=\s*["']([\w:.-]+)/i.exec(head)
  return label?.[1] ?? label?.[2]
}

/** Decodes as a browser would: by byte order mark, then the header, then the page's own word, then by looking. */
export function decodeBody(bytes: Buffer, contentType = ''): string {
  const label = CHARSET.exec(contentType)?.[1] ?? (contentType.includes('json') ? undefined : declaredInMarkup(bytes))
  if (label === undefined || hasByteOrderMark(bytes)) return decodeText(bytes)
  try {
    return new TextDecoder(label).decode(bytes)
  } catch {
    return decodeText(bytes)
  }
}
