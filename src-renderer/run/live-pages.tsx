import './live-pages.css'
import { type ReactNode, useEffect, useState } from 'react'
import type { AttemptStart } from '../../src-shared/results/events.ts'
import { CheckpointTicks } from '../ui/checkpoint-ticks.tsx'
import { Phrase } from '../ui/text.tsx'
import { type Sight, useSights, watchFrames } from './live-store.ts'
import { useRun } from './store.ts'

/** Beyond this, drawing pictures would cost more than anyone could follow. */
const MOST_SHOWN = 16

function LiveAttempt({ attempt, sight: { jpeg, ticks, calls } }: { attempt: AttemptStart; sight: Sight }): ReactNode {
  const hasPage = jpeg !== undefined || ticks.length > 0
  return (
    <article aria-label={attempt.task_id}>
      <header className="inline">
        <h2 className="truncate" title={attempt.task_id}>
          {attempt.task_id}
        </h2>
        {attempt.variant !== 'clean' && <span className="push muted small numeric">{attempt.variant}</span>}
      </header>
      {hasPage && (
        <div className="live-frame">
          {jpeg ? (
            <img src={`data:image/jpeg;base64,${jpeg}`} alt="The page" />
          ) : (
            <p className="muted small">Shows when the page changes</p>
          )}
        </div>
      )}
      <div className="live-steps">
        {hasPage && <CheckpointTicks ticks={ticks} />}
        {calls.slice(hasPage ? -1 : 0).map(({ step, text }) => (
          <code key={step} className="truncate">
            <span className="muted">Step {step}:</span> <Phrase text={text} />
          </code>
        ))}
      </div>
    </article>
  )
}

/** The attempts under way: each one's browser with its checkpoints as they stand, and its calls as they come. */
export function LivePages(): ReactNode {
  const sights = useSights()
  const running = useRun((state) => state.running)
  const live = running.flatMap((attempt) => {
    const sight = sights[attempt.attempt_id]
    return sight ? [{ attempt, sight }] : []
  })
  // Once there, it keeps its room, so that the list below does not jump between attempts.
  const [hasShown, setHasShown] = useState(false)
  if (live.length > 0 && !hasShown) setHasShown(true)
  useEffect(watchFrames, [])
  if (!hasShown) return null
  return (
    <section className="live-pages" aria-label="Live" tabIndex={live.length > 4 ? 0 : undefined}>
      {live.slice(0, MOST_SHOWN).map((one) => (
        <LiveAttempt key={one.attempt.attempt_id} {...one} />
      ))}
      {live.length === 0 && <p className="muted">Starting the next attempt…</p>}
    </section>
  )
}
