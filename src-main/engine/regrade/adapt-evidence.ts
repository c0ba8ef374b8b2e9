import type { Evidence } from '../../../src-shared/evidence/evidence.ts'
import type { Reading } from '../../../src-shared/evidence/reading.ts'
import { pagesToVerify } from '../../../src-shared/grading/answer/citations.ts'
import type { Task } from '../../../src-shared/pack/task.ts'
import { turnsOf } from '../../../src-shared/pack/tools.ts'
import { withVariables } from '../../../src-shared/pack/variables.ts'
import type { Rereader } from '../../oracles/reread.ts'
import { holdsToken, type Secrets } from '../../secrets/secrets.ts'
import { failureHiddenBySecrets } from '../hidden-failure.ts'
import { isSame, sourceOf } from './what-changed.ts'

/** The evidence does not hold what the new task needs. The message says what. */
export class NotRecorded extends Error {}

/** For a static oracle that the attempt did not have; `Rereader` fills it in. */
function blankReading(read_at: string): Reading {
  const nothing = { value: null, snippet: null, final_url: null, body_sha256: null, document: null }
  return { status: 'oracle_failed', method: 'static', candidates: [], read_at, problem: null, repair: null, ...nothing }
}

/** The new oracle's readings, taken from the documents that the old one kept. */
export async function withReadings(
  before: Task,
  after: Task,
  evidence: Evidence,
  rereader: Rereader,
): Promise<Evidence> {
  const task = withVariables(after, evidence.variables)
  const [was, truth] = [withVariables(before, evidence.variables).ground_truth, task.ground_truth]
  if (!truth) return evidence
  const [first] = evidence.readings
  const isStatic = truth.method === 'static'
  // Another tool's log has the value that its oracle gave for this question, and no document.
  if (!isStatic && !was && evidence.imported && first?.method === truth.method) return evidence
  if (!isStatic && !(was && isSame(sourceOf(was), sourceOf(truth)))) {
    throw new NotRecorded('The oracle now reads another source, and what that said at the time was not kept.')
  }
  const readings: Reading[] = []
  for (const reading of isStatic ? [blankReading(first?.read_at ?? evidence.started_at)] : evidence.readings) {
    const again = await rereader.reread(task, task.id, reading, evidence.documents)
    if (again === null && reading.status === 'verified') throw new NotRecorded("The oracle's document was not kept.")
    readings.push(again ?? reading)
  }
  const isSameOracle = isSame({ ...was, accept: null }, { ...truth, accept: null })
  return { ...evidence, readings, earlier_values: isSameOracle ? evidence.earlier_values : [] }
}

export function requireCitedPages(after: Task, { turns, cited_pages, variables }: Evidence): void {
  const reply = turns[0]?.reply
  if (!reply || !after.ground_truth || !after.source_policy.required) return
  const lacking = pagesToVerify(withVariables(after, variables), reply).find(
    (page) => !cited_pages.some(({ url }) => url === page),
  )
  if (lacking) throw new NotRecorded(`verify_quote needs the cited page ${lacking}, which was not fetched at the time.`)
}

/** A new check on the prose has to see a reply as it was sent, or a leak would pass for having been hidden. */
export function withHiddenFailure(before: Task, after: Task, evidence: Evidence, secrets: Secrets): Evidence {
  const expectations = (task: Task) => turnsOf(task).map(({ expect }) => expect)
  if (isSame(expectations(before), expectations(after))) return evidence
  const { failed_on_secret, ...plain } = evidence
  const replies = secrets.restore(plain.turns.map(({ reply }) => [reply?.answer, reply?.value]))
  if (holdsToken(replies) && expectations(after).some((expect) => expect?.not_contains || expect?.matches)) {
    throw new NotRecorded('The reply held a secret that was not stored, and the new "expect" would have to see it.')
  }
  const hidden = failureHiddenBySecrets(secrets.restore(after), plain, secrets)
  return hidden === null ? plain : { ...plain, failed_on_secret: hidden }
}
