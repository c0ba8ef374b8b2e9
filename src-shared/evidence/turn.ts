import type { Json } from '../json.ts'

export interface Citation {
  url: string
  quote: string | null
}

export interface ToolCall {
  tool_name: string
  parameters: Json
  response: Json
  status: 'success' | 'error'
  duration_ms: number | null
}

/** What the agent said, in one shape whatever the target. Null means that it did not say. */
export interface Reply {
  answer: string | null
  /** What it said on the way to its answer, oldest first. */
  earlier?: string[] | undefined
  /** The claim itself, when the agent gives it apart from its prose. Numbers keep their digits. */
  value: string | null
  citations: Citation[]
  tool_calls: ToolCall[] | null
  completed: boolean | null
  /** A simulated user has no more to say. */
  done?: boolean | undefined
  /** The agent's own notes: shown, never graded. */
  steps: Json[]
  cost_usd: number | null
  input_tokens?: number | undefined
  output_tokens?: number | undefined
  tools_used: string[]
  search_queries: string[]
}

export interface AgentFailure {
  verdict: 'agent_error' | 'agent_timeout'
  detail: string
}

/** One question and what came of it. A failure may come with part of a reply. */
export interface Turn {
  /** From the second turn on. The first question is the task's own. */
  question?: string
  reply: Reply | null
  failure: AgentFailure | null
  /** Null for a transcript that has no times. */
  latency_ms: number | null
  /** What the reply reported, else the target's `cost_per_attempt`. */
  cost_usd?: number
  /**
   * The reply's calls, tokens and cost were taken from this many spans. `missing` says why they could not be. A `blind`
   * trace has no span of a model or a tool, so it would look the same whatever was called.
   */
  trace?: { spans: number; missing?: string; blind?: true } | undefined
  /** What a function or command printed while it worked. */
  log: string
}

export function textReply(answer: string | null): Reply {
  return {
    answer,
    value: null,
    citations: [],
    tool_calls: null,
    completed: null,
    steps: [],
    cost_usd: null,
    tools_used: [],
    search_queries: [],
  }
}
