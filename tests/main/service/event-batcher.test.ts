import { expect, onTestFinished, test, vi } from 'vitest'
import { createEventBatcher } from '../../../src-main/service/event-batcher.ts'

const started = (attempt_id) => ({ type: 'attempt.started', attempt: { attempt_id } })
const finished = (attempt_id) => ({ type: 'attempt.finished', attempt: { attempt_id } })

function batching() {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const batches = []
  return { batches, ...createEventBatcher((events) => batches.push(events)) }
}

test('a burst is one batch, in order, without the starts of attempts that have finished', () => {
  const { add, batches } = batching()
  for (const event of [started('a'), started('b'), finished('a'), { type: 'store.changed' }]) add(event)
  expect(batches).toEqual([])
  vi.runAllTimers()
  expect(batches).toEqual([[started('b'), finished('a'), { type: 'store.changed' }]])
})

test('a flush sends what waits at once, and never twice', () => {
  const { add, flush, batches } = batching()
  add(started('a'))
  flush()
  flush()
  add(finished('a'))
  vi.runAllTimers()
  expect(batches).toEqual([[started('a')], [finished('a')]])
})
