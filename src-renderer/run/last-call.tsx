import type { ReactNode } from 'react'
import { create } from 'zustand'
import { callText } from '../../src-shared/grading/trajectory/steps.ts'
import { subscribe } from '../api/client.ts'
import { Phrase } from '../ui/text.tsx'

/** The newest hosted call of each attempt under way, by the attempt's id. */
const useLastCalls = create<ReadonlyMap<string, string>>(() => new Map())

subscribe((events) => {
  const calls = new Map(useLastCalls.getState())
  for (const event of events) {
    if (event.type === 'attempt.call') calls.set(event.attempt_id, `Step ${event.step}: ${callText(event.call)}`)
    if (event.type === 'attempt.finished') calls.delete(event.attempt.attempt_id)
    if (event.type === 'run.ended') calls.clear()
  }
  useLastCalls.setState(calls, true)
})

export function LastCall({ attemptId = '' }: { attemptId?: string }): ReactNode {
  const text = useLastCalls((calls) => calls.get(attemptId))
  return text ? <Phrase text={text} /> : 'Waiting for the agent…'
}
