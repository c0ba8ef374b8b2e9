// An agent on the Vercel AI SDK, with the tools that Checkride hosts for the task, over MCP.
import { createMCPClient } from '@ai-sdk/mcp'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { generateText, isStepCount } from 'ai'

const { OPENAI_API_KEY, OPENAI_BASE_URL = 'https://api.openai.com/v1', OPENAI_MODEL = 'gpt-5.4-mini' } = process.env
const provider = createOpenAICompatible({ name: 'openai', baseURL: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY })

export async function answer(question, { context }) {
  const mcp = context.tools && (await createMCPClient({ transport: { type: 'http', url: context.tools.mcp_url } }))
  try {
    const { text, steps } = await generateText({
      model: provider(OPENAI_MODEL),
      messages: [...(context.messages ?? []), { role: 'user', content: question }],
      tools: await mcp?.tools(),
      stopWhen: isStepCount(12),
    })
    // The steps matter when the agent has tools of its own, which Checkride cannot see being called.
    return { answer: text, messages: steps }
  } finally {
    await mcp?.close()
  }
}
