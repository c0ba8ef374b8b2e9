import type { CallEntry, Entry } from '../entry.ts'
import { momentsOf, outcomeOf } from '../moments.ts'
import type { Moment, Transcript } from '../transcript.ts'
import { parsed, textIn } from '../values.ts'
import { inputOf, isModelSpan, outputOf, stoppedForTools, toolsOffered } from './model-spans.ts'
import { pick, type Span } from './spans.ts'
import { isToolSpan, type TracedCall, tracedCalls } from './tool-spans.ts'
import { usageOf } from './usage.ts'

interface ModelCall {
  span: Span
  input: Entry[][]
  output: Entry[][]
}

const AI_ATTRIBUTE = /^(gen_ai|openinference|llm|ai|traceloop)(\.|$)/

/** Setting an agent up, or indexing documents for it, often leaves a trace of its own, which is no attempt. */
function isAgentWork(span: Span): boolean {
  const { attributes } = span
  const operation = String(pick(attributes, 'gen_ai.operation.name', 'openinference.span.kind'))
  if (/^(create_agent|embeddings?)$/i.test(operation)) return false
  return isToolSpan(span) || Object.keys(attributes).some((key) => AI_ATTRIBUTE.test(key))
}

function byTime(timeOf: (span: Span) => bigint | null): (a: Span, b: Span) => number {
  return (a, b) => Number((timeOf(a) ?? 0n) - (timeOf(b) ?? 0n))
}

function ancestry(spans: readonly Span[]): (span: Span) => Span[] {
  const byId = new Map(spans.map((span) => [`${span.trace} ${span.id}`, span]))
  return (span) => {
    const found = new Set<Span>([span])
    for (const { trace, parent } of found) found.add((parent !== null && byId.get(`${trace} ${parent}`)) || span)
    return [...found].slice(1)
  }
}

/** Wrappers repeat what the model inside them said, so only the innermost spans with an output count. */
function modelCalls(spans: readonly Span[], ancestorsOf: (span: Span) => Span[]): ModelCall[] {
  const all = spans
    .filter((span) => !isToolSpan(span))
    .map((span) => ({ span, input: inputOf(span), output: outputOf(span) }))
  const wrappers = new Set(all.filter(({ output }) => output.length > 0).flatMap(({ span }) => ancestorsOf(span)))
  return all.map((one) => (wrappers.has(one.span) ? { ...one, output: [] } : one))
}

/** A tool's span may leave out its arguments and result, which the model's spans then often have. */
function completed(calls: readonly TracedCall[], models: readonly ModelCall[]): Moment[] {
  const asked = models
    .flatMap(({ output }) => output.flat())
    .filter((entry): entry is CallEntry => entry.kind === 'call')
  const results = models.flatMap(({ input }) => input.flat()).filter((entry) => entry.kind === 'result')
  const [askedById, resultsById] = [Map.groupBy(asked, ({ id }) => id), Map.groupBy(results, ({ id }) => id)]
  return calls.map(({ id, call }) => {
    const [request, ...rivals] = (id !== null && askedById.get(id)) || []
    if (request?.name !== call.tool_name || rivals.length > 0) return { kind: 'call', call }
    const result = call.response === null && call.status === 'success' && resultsById.get(id)?.[0]
    const parameters = call.parameters ?? request.parameters
    return { kind: 'call', call: { ...call, parameters, ...(result && outcomeOf(result)) } }
  })
}

/** With no tool spans, the calls are those that the model asked for, and their results are in its next input. */
function requested(models: readonly ModelCall[]): Moment[] {
  const messages = models.flatMap(({ input, output }) => {
    const lastSpoken = input.findLastIndex((entries) => entries.some(({ kind }) => kind === 'call'))
    return [...input.slice(lastSpoken + 1).map((entries) => entries.filter(({ kind }) => kind === 'result')), ...output]
  })
  return momentsOf(messages).filter(({ kind }) => kind === 'call')
}

function plainText(span: Span | undefined, key: string): string | null {
  return span && !isToolSpan(span) ? textIn(parsed(pick(span.attributes, key))) : null
}

function momentsOfTrace(spans: readonly Span[]): Moment[] {
  const ancestorsOf = ancestry(spans)
  const models = modelCalls(spans, ancestorsOf)
  const calls = tracedCalls(spans, ancestorsOf)
  const asked = models.map(({ input }) => momentsOf(input).findLast((moment) => moment.kind === 'user')).find(Boolean)
  const question = asked?.text ?? plainText(spans[0], 'input.value')

  const outer = models.filter(({ span, output }) => output.length > 0 && !ancestorsOf(span).some(isToolSpan))
  const last = outer.sort((a, b) => byTime(({ end, start }) => end ?? start)(a.span, b.span)).at(-1)
  const rootText = plainText(spans[0], 'output.value')
  const said: Moment | undefined = last
    ? momentsOf(last.output).at(-1)
    : rootText === null
      ? undefined
      : { kind: 'said', text: rootText, citations: [] }
  return [
    ...(question === null ? [] : [{ kind: 'user', text: question } as const]),
    ...(calls.length > 0 ? completed(calls, models) : requested(models)),
    ...(said?.kind === 'said' ? [said] : []),
  ]
}

function transcriptOf(traces: readonly Span[][]): Transcript {
  const spans = traces.flat()
  const start = spans[0]?.start ?? null
  const end = spans.toSorted(byTime((span) => span.end)).at(-1)?.end ?? null
  const began = start === null ? null : new Date(Number(start / 1_000_000n))
  const isOpenInference = spans.some(({ attributes }) => pick(attributes, 'openinference.span.kind'))
  const ancestors = traces.flatMap((trace) => {
    const ancestorsOf = ancestry(trace)
    return trace.map((span) => [span, ancestorsOf(span)] as const)
  })
  const moments = traces.flatMap(momentsOfTrace)
  return {
    records: spans.flatMap(({ attributes, resource = {} }) => [attributes, { attributes }, resource]),
    usage: usageOf(new Map(ancestors)),
    format: isOpenInference ? 'otel-openinference' : 'otel-genai',
    moments,
    trace: {
      spans: spans.length,
      lacksCalls: spans.some(stoppedForTools) && !moments.some(({ kind }) => kind === 'call'),
      ...(!spans.some((span) => isToolSpan(span) || isModelSpan(span)) && { blind: true }),
    },
    tools: [...new Map(spans.flatMap(toolsOffered).map((tool) => [tool.name, tool])).values()],
    started_at: began && began.getTime() > 0 ? began.toISOString() : null,
    duration_ms: start !== null && end !== null && end >= start ? Number((end - start) / 100_000n) / 10 : null,
  }
}

function conversationId(trace: readonly Span[]): unknown {
  return trace.map(({ attributes }) => pick(attributes, 'gen_ai.conversation.id', 'session.id')).find(Boolean)
}

/** In the order in which they began. An exporter that retries sends a span twice. */
function eachOnce(found: readonly Span[]): Span[] {
  const unique = new Map(
    found.map((span, index) => [span.id ? `${span.trace} ${span.id} ${span.name} ${span.start}` : index, span]),
  )
  return [...unique.values()].sort(byTime(({ start }) => start))
}

/** For spans that are known to be the work on one question, however many traces they are in. */
export function tracedTurn(found: readonly Span[]): Transcript {
  const atWork = new Set(found.filter(isAgentWork).map(({ trace }) => trace))
  return transcriptOf([eachOnce(found).filter(({ trace }) => atWork.has(trace))])
}

/** A transcript for each trace that involves a model or a tool. Traces of one conversation are its turns. */
export function tracedTranscripts(found: readonly Span[]): Transcript[] {
  const spans = eachOnce(found)
  const byTrace = Map.groupBy(spans, ({ trace }) => trace)
  // An agent with no span around it starts a new trace with every call.
  const isLoose = (span: Span): boolean =>
    span.parent === null && byTrace.get(span.trace)?.length === 1 && !isWhole(span)
  const traces = [
    ...Map.groupBy(spans, (span) => (isLoose(span) ? `loose ${conversationId([span])}` : span.trace)).values(),
  ].filter((trace) => trace.some(isAgentWork))
  return [...Map.groupBy(traces, (trace) => conversationId(trace) ?? trace).values()].map(transcriptOf)
}

/** An agent's span stands for a whole attempt, even with nothing inside it. */
function isWhole({ attributes }: Span): boolean {
  return /agent|chain/i.test(String(pick(attributes, 'gen_ai.operation.name', 'openinference.span.kind')))
}
