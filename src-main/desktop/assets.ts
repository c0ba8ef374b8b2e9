import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'

export const SCHEME = 'checkride'
export const STUDIO_URL = `${SCHEME}://studio/`

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.woff2': 'font/woff2',
}

/** The only names that the build gives its files. None can hold a separator, so none can lead out of the folder. */
const BUILT_FILE = /^(index\.html|assets\/[\w-]+\.\w+)$/

export function isStudioUrl(url: string): boolean {
  return url.startsWith(STUDIO_URL)
}

/** Answers a request for one of the built renderer's files, in `root`, and for nothing else. */
export async function serveAsset(root: string, url: string): Promise<Response> {
  const name = isStudioUrl(url) ? new URL(url).pathname.slice(1) || 'index.html' : ''
  const type = CONTENT_TYPES[extname(name)]
  const body = type && BUILT_FILE.test(name) ? await readFile(join(root, name)).catch(() => null) : null
  if (!type || !body) return new Response('Not found', { status: 404 })
  return new Response(body, {
    headers: {
      'content-type': type,
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
    },
  })
}
