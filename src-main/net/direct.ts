import type { Agent, IncomingMessage } from 'node:http'
import type { Socket } from 'node:net'
import { type Answered, type Asked, IDLE_MS } from './exchange.ts'

const CONNECT_MS = 10_000

const agents = new Map<string, Agent>()

function limitConnecting(socket: Socket): void {
  if (!socket.connecting) return
  const giveUp = (): void =>
    void socket.destroy(Object.assign(new Error('connect timeout'), { code: 'CONNECT_TIMEOUT' }))
  const timer = setTimeout(giveUp, CONNECT_MS)
  const stop = (): void => clearTimeout(timer)
  socket.once('encrypted' in socket ? 'secureConnect' : 'connect', stop).once('close', stop)
}

/** By Node's own client. Loading another would take longer than a short run does, and count as the agent's latency. */
export function askDirectly({ url, method, headers, body, signal }: Asked): Promise<Answered> {
  signal.throwIfAborted()
  // An import would also load fetch and WebSocket, through this module's getters.
  const client =
    url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http')
  const agent = agents.get(url.protocol) ?? new client.Agent({ keepAlive: true, timeout: IDLE_MS })
  agents.set(url.protocol, agent)
  const bytes = body === undefined ? undefined : Buffer.from(body)

  return new Promise((resolve, reject) => {
    const request = client.request({
      protocol: url.protocol,
      hostname: url.hostname.replace(/^\[|\]$/g, ''),
      port: url.port,
      path: url.pathname + url.search,
      method,
      headers: bytes ? { ...headers, 'content-length': bytes.length } : headers,
      agent,
    })
    let response: IncomingMessage | undefined
    // Left to itself, Node takes a body of no stated length for whole when its connection breaks.
    const fail = (error: Error): void => {
      reject(error)
      response?.destroy(error)
      request.destroy()
    }
    const abort = (): void => fail(signal.reason)
    signal.addEventListener('abort', abort)
    request.on('socket', limitConnecting).on('error', (error) => response?.complete || fail(error))
    request.on('close', () => {
      signal.removeEventListener('abort', abort)
      if (!response) reject(Object.assign(new Error('the connection was closed'), { code: 'ECONNRESET' }))
    })
    request.on('response', (message) => {
      response = message
      resolve({ statusCode: message.statusCode ?? 0, headers: message.headers, body: message })
    })
    request.end(bytes)
  })
}
