// What `import … from 'checkride'` gives. These names and signatures are kept in every later release.
import './require-node.ts'

export type { Pack } from '../../src-shared/pack/pack.ts'
export type { Task } from '../../src-shared/pack/task.ts'
export { type Problem, UserError } from '../../src-shared/problem.ts'
export type { Attempt } from '../../src-shared/results/attempt.ts'
export type { RunEvent } from '../../src-shared/results/events.ts'
export type { Summary } from '../../src-shared/results/summary.ts'
export { type CompareOptions, type CompareResult, compare } from './compare.ts'
export { loadPack } from './load-pack.ts'
export { type RunOptions, type RunResult, run } from './run.ts'
export { type VerifyResult, verify } from './verify.ts'
