import type { ReactNode } from 'react'
import type { BrowserCheckpoint } from '../../src-shared/checks/browser/schema.ts'
import { describeFind } from '../../src-shared/checks/browser/words.ts'
import type { StateCheck } from '../../src-shared/checks/state/schema.ts'
import { isRecord, type Json } from '../../src-shared/json.ts'
import { asMatcher } from '../../src-shared/match/keys.ts'
import { expectationText, valueText } from '../../src-shared/match/words.ts'
import { counted, excerpt } from '../../src-shared/text/excerpt.ts'
import { capitalised } from '../ui/format.ts'
import { Panel } from '../ui/panel.tsx'
import { Badge } from '../ui/status.tsx'
import { Phrase } from '../ui/text.tsx'
import { useRecorder } from './store.ts'

/** The field is an id, a time or the like, or need not be there. */
function isLoose(expected: Json): boolean {
  const { $present, $one_of } = asMatcher(expected) ?? {}
  return $present === true || (Array.isArray($one_of) && $one_of.some((one) => asMatcher(one)?.$present === false))
}

/** An expected value as one would read it out, without the matchers that only loosen it. */
function spoken(expected: Json): string {
  if (Array.isArray(expected)) return `[${expected.map(spoken).join(', ')}]`
  if (!isRecord(expected)) return valueText(expected)
  const { $has, $unordered, $not, $one_of, $today, $min, $max } = expected
  if ($min !== undefined && $min === $max)
    return $today === undefined ? `any time on ${$min}` : `${expectationText({ $today })} at ${$min}`
  if ($has) return $not ? `${spoken($has)} without ${spoken($not)}` : spoken($has)
  if (Array.isArray($one_of)) return $one_of.map(spoken).join(' or ')
  if ($unordered) return `${spoken($unordered)} in any order`
  if (asMatcher(expected)) return expectationText(expected)
  const members = Object.entries(expected).flatMap(([key, value]) => (isLoose(value) ? [] : `${key}: ${spoken(value)}`))
  return `{${members.join(', ')}}`
}

const inWords = (expected: Json): string => excerpt(spoken(expected), 400)

function sentenceOf({
  find,
  url,
  request,
  download,
  count,
  value,
  text,
  contains,
  checked,
}: BrowserCheckpoint): string {
  if (download)
    return `The browser saves ${typeof download.name === 'string' ? `"${download.name}"` : 'a file'}${download.content ? ', with the same content' : ''}`
  const allowed = request?.except ? `, except to ${request.except.join(' and ')}` : ''
  if (request && count === 0) return `The page never sends ${request.method} ${request.path}${allowed}`
  if (request && count && !request.json && !request.form)
    return `In all, the page sends ${counted(count, `${request.method} request`)} to ${request.path}`
  if (request) {
    const fields = request.json ?? request.form
    return `The page sends ${request.method ?? 'a request to'} ${request.path}${fields ? ` with ${inWords(fields as Json)}` : ''}`
  }
  if (!find) return `The browser visits ${url}`
  const subject = `The ${describeFind(find)}`
  if (checked !== undefined) return `${subject} is ${checked ? 'on' : 'off'}`
  if (value !== undefined) return `${subject} holds "${value}"`
  return (text ?? contains) === undefined ? `${subject} is visible` : `${subject} says "${text ?? contains}"`
}

function sentenceOfState({ id, read, is, changes }: StateCheck): string {
  const inPage = read.method === 'page' && (read.tab ? `On the page ${read.tab}, "${id}"` : `The page’s stored "${id}"`)
  const where = inPage || `The server’s "${id}"`
  return `${where} ${changes ? 'changes only in' : 'holds'} ${inWords((changes ?? is) as Json)}`
}

export function StepList({ steps, ambiguous = [] }: { steps: string[]; ambiguous?: number[] }): ReactNode {
  return (
    <Panel title="Steps" aside={steps.length > 0 && counted(steps.length, 'step')}>
      {steps.length === 0 && <p className="muted">Do the job in the browser window. Each step appears here.</p>}
      {steps.map((step, index) => (
        <div key={index} className="recorded-step">
          <span className="muted numeric">{index + 1}</span>
          <Phrase text={capitalised(step)} />
          {ambiguous.includes(index) && <Badge state="warning">Several matches</Badge>}
        </div>
      ))}
    </Panel>
  )
}

export function CheckpointList(): ReactNode {
  const { live, dropped, stage } = useRecorder()
  const checkpoints = live?.checkpoints ?? []
  const states = live?.recorded?.task.state ?? []
  const toggle = (id: string): void =>
    useRecorder.setState({ dropped: dropped.includes(id) ? dropped.filter((other) => other !== id) : [...dropped, id] })
  return (
    <Panel
      title="Checkpoints"
      footer={
        stage === 'recording' &&
        'When you finish, you are also offered checkpoints for what the page stored, sent and saved.'
      }
    >
      {states.map((state) => (
        <label key={state.id} className="recorded-checkpoint">
          <input
            type="checkbox"
            disabled={stage !== 'review'}
            checked={!dropped.includes(`state.${state.id}`)}
            onChange={() => toggle(`state.${state.id}`)}
          />
          <span>
            <Phrase text={sentenceOfState(state)} />
          </span>
          <span className="tag">Offered</span>
        </label>
      ))}
      {checkpoints.length + states.length === 0 && (
        <p className="muted">
          {stage === 'recording'
            ? 'Press Pick checkpoints, or hold Alt, and click what shows that the job is done.'
            : 'Nothing was picked, and there was nothing to offer. Add checkpoints in the form after saving.'}
        </p>
      )}
      {checkpoints.map(({ checkpoint, picked, matches }) => (
        <label key={checkpoint.id} className="recorded-checkpoint">
          <input
            type="checkbox"
            disabled={stage !== 'review'}
            checked={!dropped.includes(checkpoint.id)}
            onChange={() => toggle(checkpoint.id)}
          />
          <span>
            <Phrase text={sentenceOf(checkpoint)} />
          </span>
          {matches !== null && (
            <Badge state={matches === 1 ? 'passed' : 'warning'}>{counted(matches, 'match', 'matches')}</Badge>
          )}
          <span className="tag">{picked ? 'Picked' : 'Offered'}</span>
        </label>
      ))}
    </Panel>
  )
}
