import { type Turn, textReply } from '../evidence/turn.ts'
import { exchangeOf, type Transcript, turnsOf } from './transcript.ts'

/** A transcript as the replies to a task's `questions`. The last takes all that is left, so that no call is lost. */
export function recordedTurns({ moments, trace, duration_ms, usage }: Transcript, questions: number): Turn[] {
  const turns = turnsOf(moments)
  const parts =
    turns.length <= questions ? turns : [...turns.slice(0, questions - 1), turns.slice(questions - 1).flat()]
  return parts.map(exchangeOf).map(({ answer, cutOff, earlier, citations, calls }, index) => {
    // What the whole conversation used is booked on its first turn.
    const share = (total: number | null): number | undefined => (total === null ? undefined : index === 0 ? total : 0)
    const tokens = { input_tokens: share(usage.input_tokens), output_tokens: share(usage.output_tokens) }
    const cost_usd = share(usage.cost_usd)
    const tool_calls = trace?.lacksCalls ? null : calls
    return {
      reply: { ...textReply(answer), earlier, citations, tool_calls, ...tokens, cost_usd: cost_usd ?? null },
      failure: cutOff === null ? null : { verdict: 'agent_error', detail: cutOff.detail },
      latency_ms: index === 0 ? duration_ms : null,
      cost_usd,
      log: '',
      ...((trace?.lacksCalls || trace?.blind) && { trace: { spans: trace.spans, blind: trace.blind } }),
    }
  })
}
