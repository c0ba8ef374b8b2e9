import type { Evidence } from '../evidence/evidence.ts'
import type { AgentFailure } from '../evidence/turn.ts'
import { CannotJudge } from '../match/scope.ts'
import type { Task } from '../pack/task.ts'
import { withVariables } from '../pack/variables.ts'
import type { Checkpoint, Grade } from '../results/attempt.ts'
import { statusOf, type Verdict } from '../results/verdict.ts'
import { isSupported } from './answer/citation-checks.ts'
import { answerCheckOf } from './answer-check.ts'
import type { Check, Findings } from './findings.ts'
import { CHECK_KINDS } from './kinds.ts'
import type { Lent } from './lent.ts'
import { isAboutAnswer, withReview } from './review.ts'
import { sealedWhole, withSeal } from './sealing.ts'
import { allCalls } from './trajectory/grade-trajectory.ts'
import { turnsOf } from './turns.ts'
import { asOneTurn } from './user/one-turn.ts'

/** Stored with every attempt. Raise it whenever the same task and evidence could get another verdict. */
export const GRADER_VERSION = 8

interface Ruling {
  verdict: Verdict | null
  error: string | null
}

/** For a transcript that was imported with no task. */
const UNGRADED: Ruling = { verdict: null, error: null }

function skipOf(task: Task, evidence: Evidence): Ruling | null {
  const skip = CHECK_KINDS.reduce((found, kind) => found ?? kind.skip?.(task, evidence) ?? null, evidence.skip)
  if (skip) return { verdict: skip.verdict, error: skip.detail }
  return evidence.turns.length === 0 ? { verdict: 'harness_error', error: 'The agent was not called.' } : null
}

function excused(ruling: Ruling, task: Task, evidence: Evidence): Ruling {
  if (statusOf(ruling.verdict) !== 'failed') return ruling
  const excuse = CHECK_KINDS.map((kind) => kind.excuse?.(task, evidence)).find(Boolean)
  return excuse ? { verdict: excuse.verdict, error: excuse.detail } : ruling
}

function findingsOf(task: Task, evidence: Evidence, lent: Lent): Findings[] {
  const place = ({ turn }: Findings): number => turn ?? Number.MAX_SAFE_INTEGER
  return CHECK_KINDS.flatMap((kind) => {
    try {
      return kind.grade(task, evidence, lent)
    } catch (error) {
      if (!(error instanceof CannotJudge)) throw error
      const unjudged = { passed: null, required: true, detail: error.message, expected: null, observed: null }
      return { checks: [{ id: 'matcher', ...unjudged, otherwise: 'harness_error' as const }], facts: {} }
    }
  }).sort((a, b) => place(a) - place(b))
}

interface TurnFailure extends AgentFailure {
  /** Null outside a conversation. */
  turn: number | null
}

/** The first crash, time-out or reply that cannot be judged. It decides the verdict before any checkpoint. */
function agentFailureOf(task: Task, evidence: Evidence): TurnFailure | null {
  const found = CHECK_KINDS.map((kind) => kind.failures?.(task, evidence) ?? [])
  const failures = evidence.turns.map(({ failure }, index) => failure ?? found.find((some) => some[index])?.[index])
  const turn = failures.findIndex((failure) => failure) + 1
  const failure = failures[turn - 1]
  if (!failure) return null
  return task.turns ? { ...failure, turn, detail: `Turn ${turn}: ${failure.detail}` } : { ...failure, turn: null }
}

function withSeals(part: Findings, { sealed }: Evidence): Findings {
  if (!sealed) return part
  const checks = part.checks.map((check) => withSeal(check, sealed))
  const cites = part.facts.citation_supported !== undefined
  return { checks, facts: cites ? { ...part.facts, citation_supported: isSupported(checks) } : part.facts }
}

/** Of a part's faults, the one at the earliest step counts as the first. Those without a step keep their order. */
function byStep({ checks }: Findings): Check[] {
  const place = ({ passed, step }: Check): number => (passed === false ? (step ?? Number.MAX_VALUE) : Number.MAX_VALUE)
  return checks.toSorted((a, b) => place(a) - place(b))
}

function isSkip({ otherwise }: Check): boolean {
  return statusOf(otherwise) === 'skipped'
}

function isUnsure({ passed, otherwise }: Check): boolean {
  return passed === null && otherwise === 'needs_review'
}

/** Where a review could set the answer's own checks aside, the next that did not hold has to name the verdict. */
function checkpointsOf(checks: readonly Check[]): Checkpoint[] {
  const isAnswerOpen = checks.some((check, index) => !check.passed && isAboutAnswer(check, index))
  return checks.map((check, index) => {
    const { otherwise, ...checkpoint } = check
    if (isUnsure(check)) return { ...checkpoint, unsure: true }
    const decides = check.required && (check.passed === false || (check.passed === null && isSkip(check)))
    return isAnswerOpen && decides && !isAboutAnswer(check, index) ? { ...checkpoint, verdict: otherwise } : checkpoint
  })
}

function rule(required: readonly Check[], failure: TurnFailure | null, supported: boolean | null): Ruling {
  if (failure) return { verdict: failure.verdict, error: failure.detail }

  const failed = required.find(({ passed }) => passed === false)
  if (failed) return { verdict: failed.otherwise, error: null }

  // A pass needs every required check to have run and held, and at least one of them.
  const open = required.filter(({ passed }) => passed === null)
  // A check that has no cause of its own to be open, such as a quote with no claim to support, waits for the review.
  if (open.some(isUnsure) && !open.some(isSkip)) return { verdict: 'needs_review', error: null }
  const unjudged = open.find(isSkip) ?? open[0]
  if (unjudged) {
    const verdict = isSkip(unjudged) ? unjudged.otherwise : 'harness_error'
    return { verdict, error: unjudged.detail }
  }
  if (required.length === 0) return { verdict: 'harness_error', error: 'The task checked nothing.' }
  return { verdict: supported === false ? 'correct_unsupported' : 'correct', error: null }
}

function total(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number')
  return known.length === 0 ? null : known.reduce((sum, value) => sum + value)
}

export interface Judged {
  grade: Grade
  /** The rules' checkpoints, each with the verdict that it stands for. */
  checks: Check[]
  evidence: Evidence
}

export function grade(written: Task, evidence: Evidence, lent: Lent): Grade {
  return judge(written, evidence, lent).grade
}

/** The one judgement behind running, regrading and verifying. It reads no clock, network or disk. */
export function judge(written: Task, recorded: Evidence, lent: Lent): Judged {
  const [task, evidence] = asOneTurn(withVariables(written, recorded.variables), recorded)
  const { turns } = recorded
  const skip = skipOf(task, evidence)
  const findings = skip ? [] : findingsOf(task, evidence, lent).map((part) => withSeals(part, evidence))
  const whole = sealedWhole(evidence.sealed)
  if (whole) findings.push(whole)
  const checks = findings.flatMap((part) => part.checks)
  const facts: Findings['facts'] = Object.assign({}, ...findings.map((part) => part.facts))
  const required = findings.flatMap(byStep).filter((check) => check.required)
  const failed = required.find(({ passed }) => passed === false)
  const failure = skip ? null : agentFailureOf(task, evidence)
  const { verdict, error } =
    (whole && rule(whole.checks, null, facts.citation_supported ?? null)) ??
    skip ??
    (evidence.imported && checks.length === 0 ? UNGRADED : null) ??
    excused(rule(required, failure, facts.citation_supported ?? null), task, evidence)
  const status = statusOf(verdict)
  const failedTurn = task.turns && status === 'failed' ? ((failure ?? failed)?.turn ?? null) : null
  // The claim is always made in the first reply. Otherwise the reply to show is the one that failed, or the last.
  const reply = evidence.turns.at(task.ground_truth ? 0 : (failedTurn ?? 0) - 1)?.reply

  const grade: Grade = {
    status,
    passed: status === 'passed' || status === 'failed' ? status === 'passed' : null,
    verdict,
    checkpoints: checkpointsOf(checks),
    first_failed_checkpoint: status === 'skipped' ? null : (failed?.id ?? null),
    failed_step: failure || status === 'skipped' ? null : (failed?.step ?? null),
    failed_turn: failedTurn,
    failed_question: failedTurn === null ? null : (turnsOf(task)[failedTurn - 1]?.question ?? null),
    answer: reply?.answer ?? null,
    claim: facts.claim ?? null,
    claim_reason: facts.claim_reason ?? null,
    claim_span: facts.claim_span ?? null,
    ground_truth: facts.ground_truth ?? null,
    citations: facts.citations ?? [],
    citation_supported: facts.citation_supported ?? null,
    diagnosis: facts.diagnosis ?? null,
    tool_calls: allCalls(evidence),
    latency_ms: total(turns.map((turn) => turn.latency_ms)),
    cost_usd: evidence.usage?.cost_usd ?? total(turns.map((turn) => turn.cost_usd)),
    input_tokens: evidence.usage?.input_tokens ?? total(turns.map(({ reply }) => reply?.input_tokens)),
    output_tokens: evidence.usage?.output_tokens ?? total(turns.map(({ reply }) => reply?.output_tokens)),
    error,
    answer_check: answerCheckOf(task, facts.ground_truth, evidence),
    review: null,
    rules_said: null,
    grader_version: GRADER_VERSION,
  }
  return { grade: withReview(grade, evidence.review), checks, evidence: recorded }
}
