import './checkpoint-ticks.css'
import { CircleCheck, CircleDashed } from 'lucide-react'
import type { ReactNode } from 'react'

export interface Tick {
  id: string
  holds: boolean
}

/** Checkpoints at one moment, when one that does not hold has not failed yet. */
export function CheckpointTicks({ ticks }: { ticks: readonly Tick[] }): ReactNode {
  return (
    <div className="ticks">
      {ticks.map(({ id, holds }) => {
        const Icon = holds ? CircleCheck : CircleDashed
        return (
          <span key={id} className="badge" data-tone={holds ? 'good' : 'neutral'}>
            <Icon role="img" aria-label={holds ? 'Holds' : 'Does not hold'} />
            {id}
          </span>
        )
      })}
    </div>
  )
}
