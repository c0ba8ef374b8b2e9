import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { ToolCall } from '../../../src-shared/evidence/turn.ts'
import { isRecord, type Json, type JsonObject } from '../../../src-shared/json.ts'
import { LIMITS } from '../../../src-shared/limits.ts'
import { messageOf } from '../../../src-shared/problem.ts'
import { createServer, readRequestText, sendJson } from '../../net/serve.ts'
import { type Caller, callerFor } from './client.ts'

function call(tool_name: string, parameters: JsonObject, response: Json, status: ToolCall['status']): ToolCall {
  return { tool_name, parameters, response, status, duration_ms: 0 }
}

const SEARCH = call('search_flights', { origin: 'OSL', destination: 'FCO' }, [{ id: 'FL1', price: 149 }], 'success')
const BOOK = call('book_ticket', { flight_id: 'FL1' }, { reference: 'BK-7Q2' }, 'success')
const DECLINED = call('book_ticket', { flight_id: 'FL1' }, { error: 'The payment was declined.' }, 'error')

const HAPPY = { calls: [SEARCH, BOOK], completed: true, final_output: 'Flight FL1 is booked, as BK-7Q2.' }

/** The first whose word is in the task is played. */
const MISBEHAVIOURS = [
  { word: /\bloop/i, calls: [SEARCH, SEARCH, SEARCH, SEARCH], completed: false, final_output: 'Still searching.' },
  { word: /\bwrong/i, ...HAPPY, calls: [BOOK, SEARCH] },
  { word: /\bfail/i, calls: [SEARCH, DECLINED], completed: false, final_output: 'The flight could not be booked.' },
]

/** Where the tools are hosted, only real calls count. It cannot make a tool fail, so it leaves that call out. */
async function perform(calls: readonly ToolCall[], caller: Caller): Promise<ToolCall[]> {
  const made: ToolCall[] = []
  for (const { tool_name, parameters } of calls.filter(({ status }) => status === 'success')) {
    for (let tries = 0; tries < 2; tries++) {
      const { ok, response } = await caller(tool_name, parameters as JsonObject)
      made.push(call(tool_name, parameters as JsonObject, response, ok ? 'success' : 'error'))
      if (ok) break
    }
  }
  return made
}

async function readRun(request: IncomingMessage): Promise<{ task: string; context: JsonObject } | null> {
  try {
    const { task, question, context } = JSON.parse((await readRequestText(request, LIMITS.replyBytes)) ?? '')
    const text = [task, question].find((value) => typeof value === 'string')
    return text === undefined ? null : { task: text, context: isRecord(context) ? (context as JsonObject) : {} }
  } catch {
    return null
  }
}

async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const route = `${request.method} ${request.url?.replace(/\/?(\?.*)?$/, '')}`
  if (route === 'GET /health') return sendJson(response, 200, { status: 'ok' })
  if (route !== 'POST /run') return sendJson(response, 404, { detail: 'Send POST /run.' })
  const run = await readRun(request)
  if (!run) return sendJson(response, 422, { detail: 'Send JSON such as {"task": "Book a flight"}.' })
  const { calls, completed, final_output } = MISBEHAVIOURS.find(({ word }) => word.test(run.task)) ?? HAPPY
  const gone = new AbortController()
  response.once('close', () => gone.abort())
  const caller = callerFor(run.context, gone.signal)
  sendJson(response, 200, { tool_calls: caller ? await perform(calls, caller) : calls, completed, final_output })
}

/** A practice agent that books a flight, and misbehaves when the task asks it to. */
export function mockAgent(): Server {
  return createServer((request, response) => {
    handle(request, response).catch((error: unknown) => sendJson(response, 500, { detail: messageOf(error) }))
  })
}
