import { type ReactNode, useState } from 'react'
import type { AttemptDiff } from '../../../src-shared/results/diff/diff.ts'
import type { WordRun } from '../../../src-shared/results/diff/words.ts'
import { counted } from '../../../src-shared/text/excerpt.ts'
import { terminalSafe } from '../../../src-shared/text/terminal-safe.ts'
import { SomeRows } from '../../attempt/some-rows.tsx'
import { Button } from '../../ui/button.tsx'
import { Panel } from '../../ui/panel.tsx'
import { SIDES, type Side } from './aligned-list.tsx'
import { wordsShown } from './words-shown.ts'

const FIRST_CHARACTERS = 4000
const GROWTH = 4

function Words({ runs, side }: { runs: readonly WordRun[]; side: Side }): ReactNode {
  const [budget, setBudget] = useState(FIRST_CHARACTERS)
  const { parts, hidden } = wordsShown(runs, side === 'before' ? 'removed' : 'added', budget)
  const Mark = side === 'before' ? 'del' : 'ins'
  if (parts.length === 0) return <p className="muted">No reply</p>
  return (
    <div>
      <p className="reply-words">
        {parts.map(({ change, text, start }) =>
          change === 'same' ? terminalSafe(text) : <Mark key={start}>{terminalSafe(text)}</Mark>,
        )}
      </p>
      {hidden > 0 && (
        <Button tone="quiet" onClick={() => setBudget(budget * GROWTH)}>
          Show more ({counted(hidden, 'character')} hidden)
        </Button>
      )}
    </div>
  )
}

export function RepliesPanel({ diff: { answers, divergence } }: { diff: AttemptDiff }): ReactNode {
  if (answers.length === 0) return null
  const aside = divergence?.part === 'answers' && (
    <span className="badge" data-tone="active">
      First divergence
    </span>
  )
  return (
    <Panel title={answers.length === 1 ? 'Reply' : 'Replies, turn by turn'} aside={aside}>
      <SomeRows items={answers}>
        {(runs) => (
          <div className="two-sides">
            {SIDES.map((side) => (
              <Words key={side} runs={runs} side={side} />
            ))}
          </div>
        )}
      </SomeRows>
    </Panel>
  )
}
