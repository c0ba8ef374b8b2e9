import type { Agent, ClientRequest, IncomingMessage, RequestOptions } from 'node:http'
import type { Socket } from 'node:net'
import { proxyFor } from './proxy.ts'

/** Below the idle limit of common servers: reusing a connection just as it is closed would look like a crash. */
const IDLE_MS = 1000

/** How long a connection must outlive its reply before its server is believed to keep connections open. */
const TRIAL_MS = 100

const CONNECT_MS = 10_000
const MAX_ORIGINS = 1000

/** A pool for each origin that has passed its trial. False while one is on trial, and once it has failed. */
const pools = new Map<string, Agent | false>()

/** An import would also load WebSocket and all of fetch, through the module's getters. */
function clientFor({ protocol }: URL): Pick<typeof import('node:http'), 'Agent' | 'request'> {
  return protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http')
}

/** Some servers close after each reply without saying so. A second request on that connection would be lost. */
function tryOrigin(url: URL, options: RequestOptions): ClientRequest {
  const client = clientFor(url)
  const agent = new client.Agent({ keepAlive: true, timeout: IDLE_MS })
  const request = client.request({ ...options, agent })
  if (pools.size >= MAX_ORIGINS) pools.clear()
  pools.set(url.origin, false)
  const judge = (socket: Socket): void => void pools.set(url.origin, socket.readable && agent)
  let response: IncomingMessage | undefined
  request.once('response', (message) => {
    response = message
  })
  request.once('close', () => {
    const { socket } = request
    // A request that failed, or was not answered in full, says nothing of its server.
    if (!socket || !response?.complete) return void pools.delete(url.origin)
    // After the timer, one more look at the network: a busy process may not have heard of the close yet.
    setTimeout(() => setImmediate(judge, socket), TRIAL_MS).unref()
  })
  return request
}

function refuse(request: ClientRequest, code: string, message: string): void {
  request.emit('error', Object.assign(new Error(message), { code }))
}

async function tunnel(proxy: string, url: URL, options: RequestOptions): Promise<ClientRequest> {
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  const opening = new AbortController()
  const request = clientFor(url).request({ ...options, agent: new HttpsProxyAgent(proxy, { signal: opening.signal }) })
  request.once('error', () => opening.abort())
  return request.once('proxyConnect', ({ statusCode }: { statusCode: number }) => {
    if (statusCode !== 200) refuse(request, 'PROXY_REFUSED', `the proxy answered HTTP ${statusCode}`)
  })
}

function limitConnecting(request: ClientRequest): void {
  const timer = setTimeout(refuse, CONNECT_MS, request, 'CONNECT_TIMEOUT', 'connect timeout')
  const stop = (): void => clearTimeout(timer)
  request.once('error', stop).once('socket', (socket) => {
    if (socket.connecting) socket.once('encrypted' in socket ? 'secureConnect' : 'connect', stop)
    else stop()
  })
}

/** A request that is yet to be sent, on whatever connection is safe for it. */
export async function openRequest(
  url: URL,
  method: string,
  headers: RequestOptions['headers'],
): Promise<ClientRequest> {
  const { protocol, port, pathname, search } = url
  const options = {
    protocol,
    hostname: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    path: pathname + search,
    method,
    headers,
  }
  const proxy = proxyFor(url)
  const agent = pools.get(url.origin)
  const direct = (): ClientRequest =>
    agent === undefined ? tryOrigin(url, options) : clientFor(url).request({ ...options, agent })
  const request = proxy === null ? direct() : await tunnel(proxy, url, options)
  if (!request.reusedSocket) limitConnecting(request)
  return request
}
