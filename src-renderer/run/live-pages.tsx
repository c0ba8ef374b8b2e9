import './live-pages.css'
import { type ReactNode, useEffect, useState } from 'react'
import type { AttemptStart } from '../../src-shared/results/events.ts'
import { CheckpointTicks } from '../ui/checkpoint-ticks.tsx'
import { useLivePages, watchFrames } from './live-store.ts'

const MOST_SHOWN = 4

/** The browsers of a run under way, each with its checkpoints as they stand. */
export function LivePages({ running }: { running: readonly AttemptStart[] }): ReactNode {
  const pages = useLivePages()
  const live = running.flatMap((attempt) => {
    const page = pages[attempt.attempt_id]
    return page ? [{ ...attempt, ...page }] : []
  })
  // Once there, it keeps its room, so that the list below does not jump between attempts.
  const [hasShown, setHasShown] = useState(false)
  if (live.length > 0 && !hasShown) setHasShown(true)
  useEffect(watchFrames, [])
  if (!hasShown) return null
  return (
    <section className="live-pages" aria-label="Live">
      {live.slice(0, MOST_SHOWN).map(({ attempt_id, task_id, variant, jpeg, ticks }) => (
        <article key={attempt_id}>
          <div className="live-frame">{jpeg && <img src={`data:image/jpeg;base64,${jpeg}`} alt="The page" />}</div>
          <div>
            <h2 className="truncate" title={task_id}>
              {task_id}
            </h2>
            <p className="muted small truncate">{variant}</p>
          </div>
          <CheckpointTicks ticks={ticks} />
        </article>
      ))}
    </section>
  )
}
