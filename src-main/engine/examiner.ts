import { dirname } from 'node:path'
import { type Evidence, emptyEvidence } from '../../src-shared/evidence/evidence.ts'
import { pagesToVerify } from '../../src-shared/grading/answer/citations.ts'
import { grade } from '../../src-shared/grading/grade.ts'
import { canonicalJson } from '../../src-shared/json.ts'
import { withVariables } from '../../src-shared/pack/variables.ts'
import { messageOf, UserError } from '../../src-shared/problem.ts'
import type { Grade } from '../../src-shared/results/attempt.ts'
import type { Documented, Oracles, Question } from '../oracles/oracles.ts'
import type { Secrets } from '../secrets/secrets.ts'
import { earlierValues } from '../store/attempts.ts'
import type { Store } from '../store/sqlite.ts'
import { afterIo } from '../system/after-io.ts'
import { sha256 } from '../system/hash.ts'
import { testRegex } from '../system/regex.ts'
import type { Budget } from './budget.ts'
import { AttemptLost } from './dispatcher.ts'
import type { Executor } from './execute.ts'
import { failureHiddenBySecrets } from './hidden-failure.ts'
import type { Job } from './job.ts'
import { type MaskedReplies, maskReplies } from './masked-replies.ts'
import type { Report } from './rig.ts'
import { seal } from './seal.ts'

export interface Examined {
  grade: Grade
  evidence: Evidence
  oracleKey: string | null
}

interface Means {
  executor: Pick<Executor, 'execute'>
  oracles: Oracles
  secrets: Secrets
  budget: Budget
  store: Store
  signal: AbortSignal
}

export function questionOf(job: Pick<Job, 'task' | 'variables' | 'timeoutMs'>, packFile: string): Question | null {
  const task = withVariables(job.task, job.variables)
  const truth = task.ground_truth
  return truth ? { task, truth, folder: dirname(packFile), timeoutMs: job.timeoutMs } : null
}

/** Names an oracle by what it reads, so its history outlives a renamed task. A static one has only its task. */
function oracleKeyOf({ task, truth, folder }: Question): string {
  if (truth.method === 'static') return sha256(canonicalJson([task.id, task.question]))
  const { headers, accept, source_url, ...reads } = truth
  return sha256(canonicalJson(truth.method === 'command' ? [reads, folder] : reads))
}

function attach<T>(evidence: Evidence, { item, documents }: Documented<T>): T {
  Object.assign(evidence.documents, documents)
  return item
}

/** Takes one job from its first reading to its grade. */
export class Examiner {
  readonly #means: Means

  constructor(means: Means) {
    this.#means = means
  }

  /** `onReply` is called when the agent is free again, which may be well before the grade is known. */
  async examine(job: Job, packFile: string, onReply: () => void, report?: Report): Promise<Examined> {
    const { secrets, signal } = this.#means
    const question = questionOf(job, packFile)
    const oracleKey = question && oracleKeyOf(question)
    const evidence = { ...emptyEvidence(new Date().toISOString()), variables: secrets.redact(job.variables) }
    const task = secrets.redact(job.task)
    const judge = (): Grade => grade(task, evidence, testRegex)
    try {
      const masked = await this.#observe(job, question, evidence, report)
      onReply()
      // Grading must not hold up the next request, or be counted in the latency of a reply that is already here.
      await afterIo()
      const result = question && oracleKey ? await this.#gradeAnswer(question, oracleKey, evidence, judge) : judge()
      const hidden = result.passed ? failureHiddenBySecrets(job.task, evidence, secrets) : null
      if (hidden !== null) evidence.failed_on_secret = hidden
      return { grade: maskReplies(evidence, masked, hidden === null ? result : judge(), judge), evidence, oracleKey }
    } catch (error) {
      if (signal.aborted || error instanceof UserError || error instanceof AttemptLost) throw error
      // A fault of ours costs one attempt, and is not held against the agent.
      const skip = { verdict: 'harness_error', detail: `Checkride itself failed: ${messageOf(error)}` } as const
      Object.assign(evidence, seal({ turns: [], skip }, secrets))
      return { grade: judge(), evidence, oracleKey }
    }
  }

  async #observe(job: Job, question: Question | null, evidence: Evidence, report?: Report): Promise<MaskedReplies> {
    const { executor, oracles, secrets, budget, signal } = this.#means
    evidence.skip = budget.refusal()
    if (evidence.skip) return []
    if (question) {
      const reading = attach(evidence, await oracles.read(question))
      evidence.readings.push(reading)
      if (reading.status !== 'verified') return []
    }
    evidence.started_at = new Date().toISOString()
    const {
      documents,
      masked_replies = [],
      ...observed
    } = seal(await executor.execute(job, signal, report, budget), secrets)
    Object.assign(evidence, observed)
    Object.assign(evidence.documents, documents)
    // A model's requests were charged one by one.
    if (typeof evidence.usage?.cost_usd !== 'number')
      for (const { cost_usd } of evidence.turns) budget.spend(cost_usd ?? 0)
    return masked_replies
  }

  /** Before an answer is called wrong, the source gets a second look: it may have changed while the agent worked. */
  async #gradeAnswer(question: Question, oracleKey: string, evidence: Evidence, judge: () => Grade): Promise<Grade> {
    const { oracles, store } = this.#means
    const reply = evidence.turns[0]?.reply
    const cited = reply ? pagesToVerify(question.task, reply) : []
    const readCited = async (afresh: boolean): Promise<Evidence['cited_pages']> =>
      Promise.all(cited.map(async (url) => attach(evidence, await oracles.readCited(question, url, afresh))))

    evidence.cited_pages = await readCited(false)
    let result = judge()
    if (result.checkpoints.some(({ id, passed }) => id === 'value' && passed === false)) {
      const second = await oracles.readAgain(question)
      if (second) evidence.readings.push(attach(evidence, second))
      evidence.earlier_values = await earlierValues(store, oracleKey)
      result = judge()
    }
    if (result.citation_supported === false && result.citations.some((check) => check.quote_on_page === false)) {
      const fresh = await readCited(true)
      evidence.cited_pages = evidence.cited_pages.map((page, index) => (fresh[index]?.document ? fresh[index] : page))
      result = judge()
    }
    return result
  }
}
