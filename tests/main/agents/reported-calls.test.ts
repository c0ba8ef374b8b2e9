import { expect, onTestFinished, test } from 'vitest'
import { streamedReply } from '../../../src-main/agents/event-stream.ts'
import { jsonReply } from '../../../src-main/agents/reply.ts'
import { ToolHost } from '../../../src-main/tools/host.ts'
import { Toolbox } from '../../../src-main/tools/toolbox.ts'
import { differences, readArguments } from '../../../src-shared/grading/trajectory/arguments.ts'
import { HEAD, taskOf } from '../../shared/pack/support.ts'
import { called, readOne } from '../importers/support.ts'

const request = { question: 'q', task: 'q', context: {} }
const task = taskOf(`${HEAD}expected_tools: [{name: ban, args: {user: 1234567890123456789}}]\ntools: [{name: ban}]`)

test.each([
  ['1234567890123456789', true],
  ['1234567890123456788', false],
])('the 64-bit id %s is compared digit by digit, however the call comes', async (id, isSame) => {
  const args = `{"user": ${id}}`
  const host = new ToolHost()
  onTestFinished(() => host.close())
  const box = new Toolbox({ task, variant: 'clean', timeoutMs: 100 })
  const { access } = await host.publish(box)
  await fetch(`${access.http_url}/ban`, { method: 'POST', body: args })
  await fetch(access.mcp_url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "ban", "arguments": ${args}}}`,
  })
  const seen = [
    ...box.log.calls.map(({ parameters }) => parameters),
    jsonReply(`{"tool_calls": [{"tool_name": "ban", "parameters": ${args}}]}`, request).tool_calls[0].parameters,
    readOne([called(['1', 'ban', args])]).calls[0][1],
  ]
  const fits = (one) => differences(task.expected_tools[0].args, readArguments(one), 'exact').length === 0
  expect(seen.map(fits)).toEqual([isSame, isSame, isSame, isSame])
})

test.each([[['a', 'b', '']], [['a', 'ab']], [['a', 'b', 'ab']]])(
  'a joined stream of the calls %j keeps each once',
  async (lists) => {
    const events = lists.map((names) => ({ answer: '.', tool_calls: [...names].map((tool_name) => ({ tool_name })) }))
    const chunks = () => events.map((event) => Buffer.from(`data: ${JSON.stringify(event)}\n\n`))
    const { tool_calls } = await streamedReply({ chunks }, request, { take: 'join' }, {})
    expect(tool_calls.map(({ tool_name }) => tool_name)).toEqual(['a', 'b'])
  },
)
