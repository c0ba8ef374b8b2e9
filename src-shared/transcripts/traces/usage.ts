import type { TranscriptUsage } from '../transcript.ts'
import { MODEL_CALL } from './model-spans.ts'
import { pick, type Span } from './spans.ts'

const ATTRIBUTES: Record<keyof TranscriptUsage, string[]> = {
  input_tokens: [
    ...['gen_ai.usage.input_tokens', 'gen_ai.usage.prompt_tokens', 'llm.token_count.prompt'],
    ...['ai.usage.inputTokens', 'ai.usage.promptTokens', 'llm.usage.prompt_tokens'],
  ],
  output_tokens: [
    ...['gen_ai.usage.output_tokens', 'gen_ai.usage.completion_tokens', 'llm.token_count.completion'],
    ...['ai.usage.outputTokens', 'ai.usage.completionTokens', 'llm.usage.completion_tokens'],
  ],
  cost_usd: [
    ...['gen_ai.usage.cost', 'gen_ai.usage.total_cost', 'gen_ai.cost.total_cost'],
    ...['llm.cost.total', 'operation.cost'],
  ],
}

function amountIn({ attributes }: Span, keys: readonly string[]): number | null {
  const given = pick(attributes, ...keys)
  const amount = typeof given === 'string' && given.trim() !== '' ? Number(given) : given
  return typeof amount === 'number' && Number.isFinite(amount) && amount >= 0 ? amount : null
}

/** A request that failed is not billed. */
function isAnsweredCall({ attributes, error }: Span): boolean {
  return error === null && MODEL_CALL.test(String(pick(attributes, 'gen_ai.operation.name', 'openinference.span.kind')))
}

/**
 * Agents and wrappers repeat the counts of the spans inside them, so a span counts for its own figure or for theirs
 * together, whichever is more. Null if a model's call is covered by no figure: part of a total would pass a limit.
 */
function totalOf(spans: readonly Span[], ancestors: Map<Span, Span[]>, keys: readonly string[]): number | null {
  const own = new Map(spans.map((span) => [span, amountIn(span, keys)]))
  const inside = new Map<Span | undefined, number>()
  const depthOf = (span: Span): number => ancestors.get(span)?.length ?? 0
  for (const span of spans.toSorted((a, b) => depthOf(b) - depthOf(a))) {
    const figures = [own.get(span), inside.get(span)].filter((figure) => typeof figure === 'number')
    const parent = ancestors.get(span)?.[0]
    if (figures.length > 0) inside.set(parent, (inside.get(parent) ?? 0) + Math.max(...figures))
  }
  const isCovered = (span: Span): boolean =>
    inside.has(span) || [span, ...(ancestors.get(span) ?? [])].some((one) => own.get(one) !== null)
  const total = inside.get(undefined)
  return total !== undefined && spans.filter(isAnsweredCall).every(isCovered) ? Number(total.toPrecision(12)) : null
}

/** `ancestors` has every span, with those around it from the nearest on. */
export function usageOf(ancestors: Map<Span, Span[]>): TranscriptUsage {
  const total = (keys: string[]): number | null => totalOf([...ancestors.keys()], ancestors, keys)
  const [input, output] = [total(ATTRIBUTES.input_tokens), total(ATTRIBUTES.output_tokens)]
  return {
    input_tokens: input && Math.round(input),
    output_tokens: output && Math.round(output),
    cost_usd: total(ATTRIBUTES.cost_usd),
  }
}
