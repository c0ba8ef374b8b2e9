import { randomBytes } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { unescape as decodeLeniently } from 'node:querystring'
import type { Duplex } from 'node:stream'
import type { Answer } from '../../../src-shared/checks/trajectory/answers.ts'
import { LIMITS } from '../../../src-shared/limits.ts'
import { messageOf, UserError } from '../../../src-shared/problem.ts'
import { closeServer, createServer, isForeignOrigin, listenOn, readRequestText, sendJson } from '../../net/serve.ts'
import { toolsHost } from './address.ts'
import type { Toolbox, ToolListing } from './toolbox.ts'

/** A request's `context.tools`. */
export type ToolAccess = { mcp_url: string; http_url: string; list: ToolListing[] }

/** How the agent reaches one of its own servers: by the kind of connection that the server itself takes. */
export interface Entrance {
  connect?(socket: Duplex): void
  handle?(request: IncomingMessage, response: ServerResponse): Promise<void>
}

interface Published {
  box: Toolbox
  /** By their place in the address. */
  entrances: Entrance[]
}

const ROUTE = /^\/([\w-]+)\/(mcp|tools|servers)(?:\/([^?]*?))?\/?(?:\?.*)?$/

function sendAnswer(response: ServerResponse, { status, body, raw, retryAfterSeconds }: Answer): void {
  if (retryAfterSeconds !== undefined) response.setHeader('retry-after', retryAfterSeconds)
  if (raw) response.writeHead(status, { 'content-type': 'application/json' }).end(body)
  else sendJson(response, status, body)
}

/** One server for the tools of all attempts. Each attempt's are behind a random path while it lasts. */
export class ToolHost {
  readonly #published = new Map<string, Published>()
  readonly #server = createServer({ keepAliveTimeout: 0, noDelay: true }, (request, response) => {
    this.#handle(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy()
      else sendJson(response, 500, { error: messageOf(error) })
    })
  }).on('upgrade', (request, socket) => this.#upgrade(request, socket))
  #origin: Promise<string> | undefined

  /** `serverUrls` has an address for each of `entrances`. */
  async publish(
    box: Toolbox,
    entrances: Entrance[] = [],
  ): Promise<{ access: ToolAccess; serverUrls: string[]; withdraw(): void }> {
    this.#origin ??= listenOn(this.#server, toolsHost()).catch((error: unknown) => {
      const message = `hosted tools cannot listen on ${toolsHost()}: ${messageOf(error)}`
      throw new UserError({ message, fix: "set CHECKRIDE_TOOLS_HOST to one of this machine's own names or addresses" })
    })
    const key = randomBytes(18).toString('base64url')
    const base = `${await this.#origin}/${key}`
    this.#published.set(key, { box, entrances })
    return {
      access: { mcp_url: `${base}/mcp`, http_url: `${base}/tools`, list: box.list },
      serverUrls: entrances.map((_, index) => `${base}/servers/${index}`),
      withdraw: () => {
        this.#published.delete(key)
        box.close()
      },
    }
  }

  async close(): Promise<void> {
    if (this.#origin) await closeServer(this.#server)
  }

  #upgrade(request: IncomingMessage, socket: Duplex): void {
    const [, key = '', door, name] = ROUTE.exec(request.url ?? '') ?? []
    const entrance = door === 'servers' ? this.#published.get(key)?.entrances[Number(name)] : undefined
    socket.on('error', () => {})
    if (!entrance?.connect || request.headers.origin !== undefined)
      return void socket.end('HTTP/1.1 404 Not Found\r\n\r\n')
    socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: mcp-stdio\r\n\r\n')
    entrance.connect(socket)
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (isForeignOrigin(request, toolsHost()))
      return sendJson(response, 403, { error: 'Pages of other sites may not call these tools.' })
    const [, key = '', door, name] = ROUTE.exec(request.url ?? '') ?? []
    const { box, entrances } = this.#published.get(key) ?? {}
    const handle = door === 'servers' ? entrances?.[Number(name)]?.handle : undefined
    if (handle) return handle(request, response)
    if (!box || door === 'servers')
      return sendJson(response, 404, { error: 'There are no tools here. They last only for their attempt.' })
    if (door === 'mcp') {
      const { allTools, httpHandler } = await import('./mcp.ts')
      return httpHandler(allTools(box))(request, response)
    }
    if (!name && request.method === 'GET') return sendJson(response, 200, box.list)
    if (request.method !== 'POST') {
      response.setHeader('allow', 'POST')
      return sendJson(response, 405, { error: 'Call a tool with POST.' })
    }
    const text = await readRequestText(request, LIMITS.replyBytes)
    sendAnswer(response, await box.call(decodeLeniently(name ?? ''), text, 'http'))
  }
}
