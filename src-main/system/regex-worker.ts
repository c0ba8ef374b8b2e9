import { parentPort, workerData } from 'node:worker_threads'
import { LIMITS } from '../../src-shared/limits.ts'
import { allMatches, within } from './regex-matches.ts'

const { pattern, text } = workerData as { pattern: RegExp; text: string }
parentPort?.postMessage(within(LIMITS.regexMs, () => allMatches(pattern, text)))
