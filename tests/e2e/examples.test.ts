import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { brightData } from '../support/bright-data.ts'
import { cli } from '../support/cli.ts'
import { project, ROOT } from '../support/project.ts'
import { calls, provider, says } from '../support/provider.ts'
import { runTasks } from '../support/run.ts'
import { serve } from '../support/server.ts'

// These start many processes, on a machine that may be busy.
vi.setConfig({ testTimeout: 240_000 })

const example = (file) => join(ROOT, 'examples', file)

test.each(['agent.py', 'agent.ts'])('the plain %s passes its pack, with its citations', async (file) => {
  const work = project()
  const flags = ['--target', `${example(`plain/${file}`)}:answer`, '--concurrency', '1', '--summary', 's.json']
  const { code, output } = await cli(work, ['run', example('plain/pack.yaml'), ...flags], {
    PYTHONDONTWRITEBYTECODE: '1',
  })
  expect(code, output).toBe(0)
  expect(work.json('s.json')).toMatchObject({ passed: 3, supported_rate: 1 })
})

test.each(['langchain.js', 'vercel-ai.js'])('%s calls hosted tools, recovers, and keeps the thread', async (file) => {
  const model = await provider(({ messages }, count) => {
    const { role, content } = messages.at(-1)
    // LangGraph takes two messages or calls with one id for the same.
    const id = `reply-${count}`
    if (content === 'Which city was that?')
      return says(messages[0].content.includes('Oslo') ? 'Oslo.' : 'No idea.', { id })
    if (role === 'tool' && content.includes('sleet')) return says('Expect sleet.', { id })
    const reply = calls([['forecast', { city: 'Oslo' }]], { id })
    reply.body.choices[0].message.tool_calls[0].id = `call-${count}`
    return reply
  })
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }
  const task = {
    id: 'weather',
    question: 'What is the weather in Oslo?',
    variants: ['clean', 'tool-error'],
    tools: [{ name: 'forecast', description: 'The weather in a city.', parameters, returns: { sky: 'sleet' } }],
    expected_tools: [{ name: 'forecast', args: { city: 'Oslo' } }],
    expect: { contains: ['sleet'] },
    turns: [{ question: 'Which city was that?', expect: { contains: ['Oslo'] } }],
  }
  const env = { ...model.env, LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false' }
  const run = await runTasks([task], `${example(`frameworks/${file}`)}:answer`, { env, args: ['--concurrency', '1'] })
  expect(run.code, run.output).toBe(0)
  expect(run.attempts.map(({ tool_calls }) => tool_calls.length).sort()).toEqual([1, 2])
})

test('each reader passes on a fresh page, and none takes a missing page for an answer', async () => {
  const isGone = (url) => url.endsWith('/gone')
  const page = (isFresh) => `Pro costs $${isFresh ? 19 : 15} a month.`
  const services = await serve(({ path, headers, json }) => {
    if (path === '/v2/scrape') {
      const metadata = { sourceURL: json.url, statusCode: isGone(json.url) ? 404 : 200 }
      return { success: true, data: { markdown: page(json.maxAge === 0), metadata } }
    }
    if (path === '/extract') {
      const [url] = json.urls
      if (isGone(url)) return { results: [], failed_results: [{ url, error: 'Failed to fetch' }] }
      return { results: [{ url, raw_content: page(true) }], failed_results: [] }
    }
    const warning = isGone(path) ? 'Warning: Target URL returned error 404: Not Found\n\n' : ''
    return `Title: Pricing\n\n${warning}Markdown Content:\n${page(headers['x-no-cache'] === 'true')}`
  })
  const bright = await brightData({
    scrape_as_markdown: ({ url }) =>
      isGone(url) ? { isError: true, content: [{ type: 'text', text: page(true) }] } : page(true),
  })
  const model = await provider(({ messages }) => {
    const [quote, value] = /Pro costs (\$\d+)/.exec(messages.at(-1).content)
    return says(JSON.stringify({ value, quote }))
  })
  const bases = ['JINA', 'FIRECRAWL', 'TAVILY'].map((name) => [`${name}_BASE_URL`, services.url])
  const env = { ...bright.env, ...model.env, ...Object.fromEntries(bases) }
  const tasks = ['pricing', 'gone'].map((id) => ({
    id,
    question: 'What does Pro cost a month?',
    required_source: `shop.example.test/${id}`,
    answer_type: 'currency',
    ground_truth: { method: 'static', value: '$19' },
  }))
  const targets = ['jina', 'firecrawl', 'tavily', 'brightData'].map((name) => `${example('readers/agents.js')}:${name}`)
  const work = project({ 'pack.json': tasks })
  const flags = ['--targets', targets.join(), '--concurrency', '1', '--output', 'out.jsonl']
  const { output } = await cli(work, ['sweep', 'pack.json', ...flags], env)
  const results = work.lines('out.jsonl').map(({ task_id, verdict }) => `${task_id} ${verdict}`)
  expect(results.sort(), output).toEqual([...Array(4).fill('gone agent_error'), ...Array(4).fill('pricing correct')])
})
