import type { Dispatcher } from 'undici'
import { type Answered, type Asked, IDLE_MS } from './exchange.ts'

const PROXY_VARIABLES = ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY']
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: IDLE_MS, keepAliveMaxTimeout: IDLE_MS }

let dispatcher: Promise<Dispatcher> | undefined

function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname)
}

export function mayNeedProxy(url: URL): boolean {
  return !isLoopback(url) && PROXY_VARIABLES.some((name) => process.env[name])
}

/** Follows HTTP_PROXY, HTTPS_PROXY and NO_PROXY, which Node 22's own client cannot. */
export async function askByProxy({ url, ...request }: Asked): Promise<Answered> {
  dispatcher ??= import('undici').then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent(OPTIONS))
  return (await dispatcher).request({ origin: url.origin, path: url.pathname + url.search, ...request })
}
