import { excerpt } from '../../src-shared/text/excerpt.ts'
import type { Secrets } from '../secrets/secrets.ts'
import { type Observation, RAW_LOG_CHARACTERS } from './execute.ts'
import { sealBrowser } from './seal-browser.ts'

const DETAIL_CHARACTERS = 600

/** Less than was captured, so that a secret cut in two at the start of the capture is dropped with it. */
const LOG_CHARACTERS = RAW_LOG_CHARACTERS - 8000

/** Makes what an agent sent fit to be graded and stored. Texts are shortened only after their secrets are gone. */
export function seal(
  { turns, skip, usage, tool_log, masked_replies, ...seen }: Observation,
  secrets: Secrets,
): Observation {
  const brief = <T extends { detail: string }>(cause: T): T => ({
    ...cause,
    detail: excerpt(secrets.redact(cause.detail), DETAIL_CHARACTERS),
  })
  return {
    skip: skip && brief(skip),
    ...(usage && { usage }),
    ...(tool_log && { tool_log: secrets.redact(tool_log) }),
    ...(masked_replies && { masked_replies: secrets.redact(masked_replies) }),
    ...sealBrowser(seen, secrets),
    turns: turns.map((turn) => ({
      ...turn,
      question: secrets.redact(turn.question),
      reply: secrets.redact(turn.reply),
      failure: turn.failure && brief(turn.failure),
      log: secrets.redact(turn.log).slice(-LOG_CHARACTERS),
    })),
  }
}
