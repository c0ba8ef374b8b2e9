import { canonicalJson } from '../../src-shared/json.ts'
import type { Task } from '../../src-shared/pack/task.ts'
import { sha256 } from '../system/hash.ts'

/** Covers what is asked and checked. Notes, labels and the headers that carry credentials can change freely. */
export function taskHash({ notes, labels, stability, ci_safe, variants, ground_truth, ...asked }: Task): string {
  return sha256(canonicalJson({ ...asked, ground_truth: ground_truth && { ...ground_truth, headers: undefined } }))
}
