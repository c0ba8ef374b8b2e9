import type { Evidence } from '../../src-shared/evidence/evidence.ts'
import type { Reply, Turn } from '../../src-shared/evidence/turn.ts'
import { canonicalJson, mapStrings } from '../../src-shared/json.ts'
import type { Grade } from '../../src-shared/results/attempt.ts'

/** Each turn's reply once more, without what the browser's evidence hides. The most thorough version comes first. */
export type MaskedReplies = (Reply | null)[][]

type Hide = (text: string) => string

/** An agent may repeat a password. Only grading can tell whether its reply can do without, so that waits. */
export function withoutConcealed(
  seen: readonly Turn[],
  hide: Hide,
  hideTyped: Hide,
): { turns: Turn[]; masked_replies: MaskedReplies } {
  const turns = seen.map(({ reply, failure, log, ...rest }) => ({
    ...rest,
    reply: reply && { ...reply, steps: mapStrings(reply.steps, hide) },
    failure: failure && { ...failure, detail: hide(failure.detail) },
    log: hide(log),
  }))
  const replies = turns.map(({ reply }) => reply)
  const versions = [hide, hideTyped].map((rewrite) => mapStrings(replies, rewrite))
  return { turns, masked_replies: versions.filter((version) => canonicalJson(version) !== canonicalJson(replies)) }
}

const findingsOf = ({ verdict, checkpoints, citation_supported, failed_step }: Grade): string =>
  JSON.stringify([verdict, checkpoints.map(({ id, passed }) => [id, passed]), citation_supported, failed_step])

/** Puts into `evidence` the first version of its replies that is judged as they are. `judge` grades `evidence`. */
export function maskReplies(evidence: Evidence, versions: MaskedReplies, asSent: Grade, judge: () => Grade): Grade {
  const { turns } = evidence
  for (const replies of versions) {
    evidence.turns = turns.map((turn, index) => ({ ...turn, reply: replies[index] ?? null }))
    const masked = judge()
    if (findingsOf(masked) === findingsOf(asSent)) return masked
  }
  evidence.turns = turns
  return asSent
}
