import { differences, readArguments } from '../../../src-shared/grading/trajectory/arguments.ts'
import { isToolTask, rulesOf } from '../../../src-shared/grading/trajectory/rules.ts'
import { expectedText } from '../../../src-shared/grading/trajectory/steps.ts'
import type { Json } from '../../../src-shared/json.ts'
import { firstFailure } from '../../../src-shared/results/attempt.ts'
import { type FieldChange, fieldChanges, fieldText } from '../../../src-shared/results/diff/fields.ts'
import { windowAround } from '../../../src-shared/results/diff/window.ts'
import type { OpenedAttempt } from '../../../src-shared/results/opened.ts'
import {
  actionSteps,
  callSteps,
  requestSteps,
  STEP_NOUNS,
  STEP_TITLES,
  type StepKind,
  type TraceStep,
} from '../../../src-shared/results/trace.ts'
import { counted, excerpt } from '../../../src-shared/text/excerpt.ts'
import { duration } from '../../../src-shared/text/units.ts'
import { type Content, html, type Markup } from './markup.ts'
import { leftOut, panel, table, tag, windowRows } from './parts.ts'

export const MAX_STEPS = 24
export const MAX_FIELDS = 8

export function stepText({ text, result, failed }: TraceStep): Markup {
  const outcome = [failed && [tag('failed', 'warning'), ' '], result && `→ ${result}`]
  return html`<code>${text}</code>${(result || failed) && html` <span class="result">${outcome}</span>`}`
}

/** Where the arguments of the call that failed differ from those expected, by the task's own rule. */
function wrongArguments({ attempt, task }: OpenedAttempt): FieldChange[] {
  const call = attempt.tool_calls?.[(attempt.failed_step ?? 0) - 1]
  const actual = call && readArguments(call.parameters)
  if (attempt.verdict !== 'wrong_arguments' || !task || !actual) return []
  const rules = rulesOf(task)[(attempt.failed_turn ?? 1) - 1]
  const wanted = rules?.groups?.flat().find((one) => expectedText(one) === firstFailure(attempt)?.expected)?.args
  if (!rules || !wanted) return []
  const only = (key: string, value: Json | undefined): Json => (value === undefined ? {} : { [key]: value })
  return differences(wanted, actual, rules.args).flatMap((one) =>
    fieldChanges(only(one.key, one.expected), only(one.key, one.actual)),
  )
}

function argumentsTable(changes: readonly FieldChange[]): Content {
  if (changes.length === 0) return null
  const rows = changes.slice(0, MAX_FIELDS).map(
    ({ path, before, after }) => html`<tr><td><code>${excerpt(path, 80)}</code></td>
      <td><code class="value" data-tone="good">${fieldText(before)}</code></td>
      <td><code class="value" data-tone="bad">${fieldText(after)}</code></td></tr>`,
  )
  return [
    table('arguments', ['Argument', 'Expected', 'Sent'], rows),
    leftOut(changes.length - MAX_FIELDS, 'difference'),
  ]
}

/** A long list is shown around the step that failed, else up to its end. */
function stepsPanel(
  kind: StepKind,
  steps: TraceStep[] | null,
  failedStep: number | null = null,
  why?: Content,
): Content {
  if (!steps) return null
  const row = (step: TraceStep): Markup => {
    const isFault = step.number === failedStep
    return html`<tr class="${isFault && 'focus'}"><td>${step.number}</td><td>${stepText(step)}${isFault && why}</td>
      <td>${isFault ? tag('First failure', 'bad') : step.at !== null && duration(step.at)}</td></tr>`
  }
  const noun = STEP_NOUNS[kind]
  const rows = windowRows(windowAround(steps, (failedStep ?? steps.length) - 1, MAX_STEPS), noun, row)
  const body = steps.length === 0 ? html`<p class="text muted">The agent made none.</p>` : table('steps', null, rows)
  return panel(STEP_TITLES[kind], counted(steps.length, noun), body)
}

/** That there were no calls is worth saying only where the task has tools. */
export function deedPanels(opened: OpenedAttempt): Content {
  const { attempt, task } = opened
  const calls = callSteps(opened)
  const areOfNote = Boolean(calls?.length) || (task !== undefined && isToolTask(task))
  return [
    stepsPanel('actions', actionSteps(opened)),
    areOfNote && stepsPanel('calls', calls, attempt.failed_step, argumentsTable(wrongArguments(opened))),
  ]
}

export function requestsPanel(opened: OpenedAttempt): Content {
  const requests = requestSteps(opened)
  return Boolean(requests?.length) && stepsPanel('requests', requests)
}
