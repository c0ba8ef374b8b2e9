import { serve } from './server.ts'

export const BRIGHT_KEY = 'bd-0123456789abcdef'

/** Sends whatever is not meant for loopback to a proxy that refuses it. */
async function noInternet() {
  const { url } = await serve((_request, response) => response.writeHead(502).end())
  return { HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url, NO_PROXY: '', no_proxy: '' }
}

export const failure = (text) => ({ isError: true, content: [{ type: 'text', text }] })

function resultOf(reply) {
  if (reply?.isError) return reply
  return { content: [{ type: 'text', text: typeof reply === 'string' ? reply : JSON.stringify(reply) }] }
}

/**
 * Bright Data's MCP server on loopback. Each of `tools` is a reply, or a function from `(arguments, response)` to
 * one; undefined never comes. `other` answers any other path, such as the dataset API's.
 */
export async function brightData(tools, other = (_request, response) => response.writeHead(404).end()) {
  const calls = []
  const server = await serve(async (request, response) => {
    // On a busy machine, a kept connection can time out just as it is used again.
    response.setHeader('connection', 'close')
    const { pathname, searchParams } = new URL(request.path, 'http://127.0.0.1')
    if (pathname !== '/mcp') return other(request, response)
    if (request.method !== 'POST') return response.writeHead(405).end()
    if (!searchParams.get('token')?.startsWith('bd-')) return response.writeHead(401).end(`No ${request.path}`)
    const { id, method, params } = request.json
    const send = (message) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream', 'mcp-session-id': 'session-1' })
        .end(`event: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', id, ...message })}\n\n`)

    if (method === 'initialize') {
      const serverInfo = { name: 'loopback', version: '1' }
      return send({ result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } })
    }
    if (request.headers['mcp-session-id'] !== 'session-1') return response.writeHead(400).end()
    if (method !== 'tools/call') return response.writeHead(202).end()
    calls.push({ tool: params.name, ...params.arguments })
    const tool = tools[params.name]
    if (tool === undefined) return send({ error: { code: -32601, message: `Unknown tool: ${params.name}` } })
    const reply = typeof tool === 'function' ? await tool(params.arguments, response) : tool
    return reply === undefined || reply === response ? undefined : send({ result: resultOf(reply) })
  })
  const env = {
    ...(await noInternet()),
    BRIGHT_DATA_API_KEY: BRIGHT_KEY,
    BRIGHT_DATA_MCP_URL: `${server.url}/mcp`,
    BRIGHT_DATA_API_URL: server.url,
    BRIGHT_DATA_REQUEST_TIMEOUT_SECONDS: '120',
  }
  return { ...server, calls, env }
}
