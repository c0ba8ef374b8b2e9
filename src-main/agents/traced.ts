import { randomBytes } from 'node:crypto'
import type { Turn } from '../../src-shared/evidence/turn.ts'
import type { Target } from '../../src-shared/results/run.ts'
import type { Span } from '../../src-shared/transcripts/traces/spans.ts'
import { tracedTurn } from '../../src-shared/transcripts/traces/trace.ts'
import { exchangeOf, type TranscriptUsage } from '../../src-shared/transcripts/transcript.ts'
import { isHttpUrl } from '../net/http.ts'
import { borrowReceiver } from '../observers/traces/receiver.ts'
import { type Exporter, TurnTrace } from '../observers/traces/turn-trace.ts'
import type { Agent, Conversation } from './agent.ts'
import { createAgent } from './kinds.ts'

/** Where OTLP over HTTP goes unless it is told otherwise. */
const USUAL_PORT = 4318

const STRAYS = ' Spans of other traces did come: the agent must continue the trace of the traceparent that it is given.'

/** A process reads its variables once and serves one attempt at a time, so each gets an address of its own. */
interface Channel {
  key: string
  agent: Agent
  openedAt: number
}

function otelVariables(endpoint: string): Record<string, string> {
  return {
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${endpoint}/v1/traces`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf',
    OTEL_TRACES_EXPORTER: 'otlp',
    OTEL_TRACES_SAMPLER: 'always_on',
    OTEL_BSP_SCHEDULE_DELAY: '100',
  }
}

function withSpans(turn: Turn, spans: readonly Span[]): Turn {
  const { moments, trace, usage } = tracedTurn(spans)
  const total = (key: keyof TranscriptUsage): number | undefined => usage[key] ?? turn.reply?.[key] ?? undefined
  const cost_usd = total('cost_usd')
  const used = {
    input_tokens: total('input_tokens'),
    output_tokens: total('output_tokens'),
    cost_usd: cost_usd ?? null,
  }
  return {
    ...turn,
    reply: turn.reply && { ...turn.reply, ...used, tool_calls: trace?.lacksCalls ? null : exchangeOf(moments).calls },
    cost_usd,
    trace: { spans: spans.length, blind: trace?.blind },
  }
}

/** The target, with its calls, tokens and cost taken from its OpenTelemetry spans. */
export function tracedAgent(target: Target, env: NodeJS.ProcessEnv): Agent {
  const port = typeof target.traces === 'number' ? target.traces : isHttpUrl(target.use) ? USUAL_PORT : 0
  const { receiver, giveBack } = borrowReceiver(port)
  const agents: Agent[] = []
  const closing: Promise<void>[] = []
  const idle: Channel[] = []
  const exporter: Exporter = { heldBackMs: 0 }

  async function newChannel(): Promise<Channel> {
    const key = randomBytes(12).toString('base64url')
    const variables = otelVariables(`${await receiver.origin}/${key}`)
    const agent = createAgent({ ...target, env: { ...target.env, ...variables } }, env)
    agents.push(agent)
    return { key, agent, openedAt: Date.now() }
  }

  async function converse(signal: AbortSignal): Promise<Conversation> {
    const channel = idle.pop() ?? (await newChannel())
    const conversation = await channel.agent.converse(signal)
    let trace: TurnTrace | undefined
    let isWhole = true
    return {
      ask(request, call) {
        trace?.drop()
        trace = new TurnTrace(channel.openedAt, exporter)
        const { id, traceparent } = trace
        isWhole = false
        receiver.expect(id, trace)
        receiver.byKey.set(channel.key, trace)
        const traced = { ...call, env: { ...call.env, TRACEPARENT: traceparent }, headers: { traceparent } }
        return conversation.ask({ ...request, context: { ...request.context, traceparent } }, traced)
      },
      async complete(turn, inRun) {
        if (!trace || !turn.reply) return turn
        const { spans, missing } = await trace.collect(inRun)
        isWhole = missing === undefined
        if (missing === undefined) return withSpans(turn, spans)
        return {
          ...turn,
          trace: {
            spans: spans.length,
            missing: spans.length === 0 && receiver.strays > 0 ? missing + STRAYS : missing,
          },
        }
      },
      end() {
        trace?.drop()
        receiver.byKey.delete(channel.key)
        conversation.end()
        // A process that still owes spans would send them during the next attempt.
        if (isWhole) idle.push(channel)
        else closing.push(channel.agent.close())
      },
    }
  }

  return {
    converse,
    async close() {
      await Promise.all([...closing, ...agents.map((agent) => agent.close())])
      await giveBack()
    },
  }
}
