import { AsyncLocalStorage } from 'node:async_hooks'

const current = new AsyncLocalStorage<readonly string[] | null>()

function fits(entry: string, { hostname, port, protocol }: URL): boolean {
  const [, name = '', onlyPort] = /^(.*?)(?::(\d+))?$/.exec(entry.toLowerCase()) ?? []
  if (onlyPort !== undefined && onlyPort !== (port || (protocol === 'https:' ? '443' : '80'))) return false
  return name.startsWith('*.') ? hostname.endsWith(name.slice(1)) : hostname === name
}

/** An entry is `host`, `host:port` or `*.domain`. Null allows every host. */
export function isAllowedHost(url: URL, hosts: readonly string[] | null): boolean {
  return hosts === null || hosts.some((entry) => fits(entry, url))
}

/** Keeps every request that `work` makes, redirects included, to `hosts`. */
export function withAllowedHosts<T>(hosts: readonly string[] | null, work: () => T): T {
  return hosts === null ? work() : current.run(hosts, work)
}

export function allowedHosts(): readonly string[] | null {
  return current.getStore() ?? null
}

export function isLoopback(host: string): boolean {
  return /^(localhost|\[?::1\]?|127(\.\d{1,3}){3})$/i.test(host)
}
