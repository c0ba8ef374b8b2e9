import { canonicalJson } from '../../src-shared/json.ts'
import type { Task } from '../../src-shared/pack/task.ts'
import { sha256 } from '../system/hash.ts'

/**
 * Covers what is asked and checked, and the fixture's bytes. Notes, labels, the fixture's place and the headers that
 * carry credentials can change freely.
 */
export function taskHash(task: Task, fixtureHash?: string): string {
  const { notes, labels, stability, ci_safe, variants, ground_truth, browser, ...asked } = task
  return sha256(
    canonicalJson({
      ...asked,
      ground_truth: ground_truth && { ...ground_truth, headers: undefined },
      browser: browser && {
        ...browser,
        fixture: fixtureHash,
        reset: browser.reset && { ...browser.reset, headers: undefined },
      },
    }),
  )
}
