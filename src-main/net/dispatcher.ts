import type { Dispatcher } from 'undici'

const OPTIONS = {
  // Callers set one deadline for the whole exchange.
  headersTimeout: 0,
  bodyTimeout: 0,
  // Below the idle limit of common servers: reusing a connection just as it is closed would look like a crash.
  keepAliveTimeout: 1000,
  keepAliveMaxTimeout: 1000,
}

let direct: Promise<Dispatcher> | undefined
let proxied: Promise<Dispatcher> | undefined

function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname)
}

/** Follows HTTP_PROXY, HTTPS_PROXY and NO_PROXY, except for this machine. undici loads on first use. */
export function dispatcherFor(url: URL): Promise<Dispatcher> {
  if (isLoopback(url)) {
    direct ??= import('undici').then(({ Agent }) => new Agent(OPTIONS))
    return direct
  }
  proxied ??= import('undici').then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent(OPTIONS))
  return proxied
}
