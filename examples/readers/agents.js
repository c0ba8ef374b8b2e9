// Four ways to read a task's page, each around the same extractor. A cached page would look like a stale agent.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { agentWith, request } from './extract.js'

const { env } = process

export const jina = agentWith(async (url) => {
  const address = `${env.JINA_BASE_URL ?? 'https://r.jina.ai'}/${url}`
  const text = await (await request(address, { key: env.JINA_API_KEY, headers: { 'x-no-cache': 'true' } })).text()
  // A missing page comes as a success, with a warning above its content.
  const warning = /Target URL returned error \d+/.exec(text.split('Markdown Content:')[0])
  if (warning) throw new Error(warning[0])
  return text
})

export const firecrawl = agentWith(async (url) => {
  const address = `${env.FIRECRAWL_BASE_URL ?? 'https://api.firecrawl.dev'}/v2/scrape`
  const body = { url, formats: ['markdown'], maxAge: 0 }
  const { success, error, data } = await (await request(address, { key: env.FIRECRAWL_API_KEY, body })).json()
  if (!success) throw new Error(error)
  if (data.metadata.statusCode >= 400) throw new Error(`the page answered HTTP ${data.metadata.statusCode}`)
  return data.markdown
})

// Tavily has no setting for a cache. Extraction is used because a search answers from its index.
export const tavily = agentWith(async (url) => {
  const address = `${env.TAVILY_BASE_URL ?? 'https://api.tavily.com'}/extract`
  const body = { urls: [url], extract_depth: 'advanced', format: 'markdown' }
  const { results, failed_results } = await (await request(address, { key: env.TAVILY_API_KEY, body })).json()
  if (results.length === 0) throw new Error(failed_results[0]?.error ?? 'no result')
  return results[0].raw_content
})

// The scraper has no setting for a cache either.
export const brightData = agentWith(async (url) => {
  const address = new URL(env.BRIGHT_DATA_MCP_URL ?? 'https://mcp.brightdata.com/mcp')
  if (env.BRIGHT_DATA_API_KEY) address.searchParams.set('token', env.BRIGHT_DATA_API_KEY)
  const client = new Client({ name: 'reader-example', version: '1.0.0' })
  try {
    await client.connect(new StreamableHTTPClientTransport(address))
    const { content, isError } = await client.callTool({ name: 'scrape_as_markdown', arguments: { url } })
    if (isError) throw new Error(content[0].text)
    return content[0].text
  } finally {
    await client.close()
  }
})
