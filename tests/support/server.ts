import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/**
 * A loopback server, closed when the test ends. `handle({ path, headers, body, json, count }, response)` returns
 * text or an object to send, or nothing when it answers through `response` itself.
 */
export async function serve(handle) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => '')
    const isJson = incoming.headers['content-type']?.includes('json') && body !== ''
    const request = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      body,
      json: isJson ? JSON.parse(body) : undefined,
      count: requests.length + 1,
    }
    requests.push(request)
    const reply = await handle(request, response)
    if (reply === undefined || reply === response) return
    if (!response.hasHeader('content-type')) {
      response.setHeader('content-type', typeof reply === 'string' ? 'text/plain; charset=utf-8' : 'application/json')
    }
    response.end(typeof reply === 'string' || reply instanceof Uint8Array ? reply : JSON.stringify(reply))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  onTestFinished(close)
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close }
}

/** A loopback address that refuses connections. */
export async function deadUrl() {
  const { url, close } = await serve(() => '')
  await close()
  return url
}
