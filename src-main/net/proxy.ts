import { isAllowedHost, isLoopback } from './allowed-hosts.ts'

function variable(name: string): string {
  return process.env[name] ?? process.env[name.toUpperCase()] ?? ''
}

/** An entry of NO_PROXY stands for a host and all below it, on one port if it names one. */
function isExempt(entry: string, url: URL): boolean {
  const host = entry.replace(/^\*?\.?/, '')
  return entry === '*' || (host !== '' && isAllowedHost(url, [host, `*.${host}`]))
}

/** By HTTP_PROXY, HTTPS_PROXY and NO_PROXY. This machine never needs one. */
export function proxyFor(url: URL): string | null {
  if (isLoopback(url.hostname)) return null
  const proxy = (url.protocol === 'https:' && variable('https_proxy')) || variable('http_proxy')
  const exempt = variable('no_proxy').split(/[,\s]+/)
  if (proxy === '' || exempt.some((entry) => isExempt(entry, url))) return null
  return proxy.includes('://') ? proxy : `http://${proxy}`
}
