import type { AnswerTask, SourcePolicy } from './schema.ts'

const WEB_SCHEME = /^https?:\/\//i
const BARE_HOST = /^(?:localhost|\[[\da-f:]+\]|[\d.]{7,15}|[\p{L}\d.-]+\.\p{L}[\p{L}\d-]+\.?)(?::\d+)?(?:[/?#]|$)/iu
const FILE_NAME = /^[^/]+\.(?:json|js|ts|txt|ya?ml|toml|csv|pdf|html?|md|xml|lock|docx?|xlsx?)$/i

/** The longest address that servers commonly accept. */
const LONGEST_URL = 8192

/** Reads an http(s) address, with or without its scheme. */
export function webUrl(text: string, scheme = 'https'): URL | null {
  const written = text.trim()
  if (written.length > LONGEST_URL) return null
  const isAbsolute = WEB_SCHEME.test(written)
  if (!isAbsolute && (/\s/.test(written) || !BARE_HOST.test(written) || FILE_NAME.test(written))) return null
  return URL.parse(isAbsolute ? written : `${scheme}://${written}`)
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text).normalize('NFC').toLowerCase()
  } catch {
    return text.toLowerCase()
  }
}

/** A URL without what matching ignores: scheme, `www.`, case, fragment and a last slash. */
function addressOf(url: URL): { host: string; segments: string[]; query: string } {
  const name = url.hostname.replace(/^www\./, '').replace(/\.$/, '')
  const port = url.port === '80' || url.port === '443' ? '' : url.port
  const segments = url.pathname.split('/').filter(Boolean).map(decoded)
  return { host: `${name}:${port}`, segments, query: decoded(url.search) }
}

/** `trusted.com@other.com` misleads readers, and some servers resolve `..%2F` or `..;` to a path outside the source. */
function isDisguised(url: URL): boolean {
  return url.username !== '' || url.password !== '' || /[/\\]\.\.(?:[/\\;]|$)/.test(decoded(url.pathname))
}

function covers(sourceUrl: URL, citedUrl: URL, match: SourcePolicy['match']): boolean {
  const [source, cited] = [addressOf(sourceUrl), addressOf(citedUrl)]
  if (source.host !== cited.host) return false
  const isBelow = source.segments.every((segment, index) => segment === cited.segments[index])
  const isSamePath = isBelow && source.segments.length === cited.segments.length
  if (match === 'exact_url') return isSamePath && source.query === cited.query
  return match === 'same_path' ? isSamePath : match === 'same_domain' || isBelow
}

/** False for a source described in words, such as "the search results". */
export const isUrlSource = (source: string): boolean => webUrl(source) !== null

/** The addresses that a citation may match. */
export function urlSources({ required_source, source_policy }: AnswerTask): string[] {
  const required = required_source === undefined ? [] : [required_source]
  const listCounts = source_policy.match === 'allowed_sources' || required.length === 0
  return [...new Set([...required, ...(listCounts ? (source_policy.allowed_sources ?? []) : [])])].filter(isUrlSource)
}

export function matchesSource(task: AnswerTask, url: string): boolean {
  const cited = webUrl(url)
  if (cited === null || isDisguised(cited)) return false
  return urlSources(task)
    .map((text) => webUrl(text))
    .some((one) => one && covers(one, cited, task.source_policy.match))
}
