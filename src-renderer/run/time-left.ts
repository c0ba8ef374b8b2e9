export interface Progress {
  attempts: number
  /** Milliseconds, on any one clock. */
  at: number
}

/** Attempts finish in bursts, so a pace measured over less than this is mostly chance. */
const LEAST_SPAN_MS = 1000

/** Milliseconds still to go, at the pace between two sightings. Time spent stopped is in neither. */
export function timeLeft(first: Progress, latest: Progress, planned: number): number | null {
  const done = latest.attempts - first.attempts
  const span = latest.at - first.at
  return done <= 0 || span < LEAST_SPAN_MS ? null : ((planned - latest.attempts) * span) / done
}
