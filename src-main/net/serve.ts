import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'

// Importing node:http would also load Node's WebSocket client, which takes ten times as long.
export const { createServer } = process.getBuiltinModule('node:http')

/** Gives the server's origin. Port 0 takes a free one. */
export function listenOn(server: Server, host: string, port = 0): Promise<string> {
  return new Promise((resolve, reject) => {
    server.once('error', reject)
    server.listen(port, host, () => resolve(`http://${host}:${(server.address() as AddressInfo).port}`))
  })
}

export function listenOnLoopback(server: Server, port = 0): Promise<string> {
  return listenOn(server, '127.0.0.1', port)
}

export function closeServer(server: Server): Promise<void> {
  return new Promise((resolve) => server.close(() => resolve()).closeAllConnections())
}

/** Null when it is longer than `maxBytes`. The rest is read and dropped, so that the sender can hear the answer. */
export async function readRequestBytes(
  request: IncomingMessage,
  maxBytes: number,
): Promise<Buffer<ArrayBuffer> | null> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes <= maxBytes) chunks.push(chunk)
  }
  return bytes > maxBytes ? null : Buffer.concat(chunks)
}

export async function readRequestText(request: IncomingMessage, maxBytes: number): Promise<string | null> {
  const bytes = await readRequestBytes(request, maxBytes)
  return bytes && new TextDecoder().decode(bytes)
}

/** Whether a web page sent it that is served from neither this machine nor `host`. */
export function isForeignOrigin({ headers: { origin } }: IncomingMessage, host?: string): boolean {
  return origin !== undefined && !['localhost', '127.0.0.1', '[::1]', host].includes(URL.parse(origin)?.hostname ?? '')
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
}
