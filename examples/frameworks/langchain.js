// A LangChain agent, which runs on LangGraph, with the tools that Checkride hosts for the task.
import { ChatOpenAI } from '@langchain/openai'
import { createAgent, tool } from 'langchain'

// It reads OPENAI_API_KEY and OPENAI_BASE_URL for itself.
const model = new ChatOpenAI({ model: process.env.OPENAI_MODEL ?? 'gpt-5.4-mini' })

function hostedTools({ list, http_url }) {
  return list.map(({ name, description, parameters }) => {
    const call = async (args) => {
      const headers = { 'content-type': 'application/json' }
      const response = await fetch(`${http_url}/${name}`, { method: 'POST', headers, body: JSON.stringify(args) })
      return response.ok ? response.text() : `Error ${response.status}: ${await response.text()}`
    }
    return tool(call, { name, description, schema: parameters })
  })
}

export async function answer(question, { context }) {
  const agent = createAgent({ model, tools: context.tools ? hostedTools(context.tools) : [] })
  const earlier = context.messages ?? []
  const { messages } = await agent.invoke({ messages: [...earlier, { role: 'user', content: question }] })
  // Checkride finds the answer in the transcript, and the calls too if the agent has tools of its own.
  return { messages }
}
