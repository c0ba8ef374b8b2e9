import { resolve } from 'node:path'
import { UserError } from '../../src-shared/problem.ts'
import { judgeGate } from '../../src-shared/results/gate.ts'
import { prepareToWrite, writeWhole } from '../system/write-whole.ts'
import { junit } from './junit.ts'
import type { Results } from './results.ts'

async function* jsonLines({ attempts }: Results): AsyncGenerator<string> {
  for await (const attempt of attempts()) yield `${JSON.stringify(attempt)}\n`
}

function summaryJson({ run, target, summary }: Results): string {
  const about = run && {
    name: run.name,
    status: run.status,
    planned: run.planned,
    gate: judgeGate(summary, run),
    created_at: run.created_at,
    finished_at: run.finished_at,
    packs: run.packs,
    settings: run.settings,
    meta: run.meta,
    grader_version: run.grader_version,
    environment: run.environment,
    git: run.git,
  }
  return `${JSON.stringify({ ...summary, target, ...about }, null, 2)}\n`
}

/** By the flag that asks for each. */
const FORMATS = {
  output: jsonLines,
  summary: summaryJson,
  junit,
} satisfies Record<string, (results: Results) => string | AsyncIterable<string>>

type Format = keyof typeof FORMATS
export type OutputFiles = Partial<Record<Format, string>>

function wanted(files: OutputFiles): [Format, string][] {
  return (Object.keys(FORMATS) as Format[]).flatMap((format) => {
    const file = files[format]
    return file === undefined ? [] : [[format, file]]
  })
}

/** Called before the work begins, so that a bad path costs nothing. */
export function checkOutputs(files: OutputFiles): void {
  const formatByFile = new Map<string, Format>()
  for (const [format, file] of wanted(files)) {
    const other = formatByFile.get(resolve(file))
    if (other) {
      throw new UserError({ at: { file }, message: `both --${other} and --${format} name it`, fix: 'give each a file' })
    }
    formatByFile.set(resolve(file), format)
    prepareToWrite(file)
  }
}

/** Returns the files that were written. */
export async function writeOutputs(results: Results, files: OutputFiles): Promise<string[]> {
  for (const [format, file] of wanted(files)) await writeWhole(file, FORMATS[format](results))
  return wanted(files).map(([, file]) => file)
}
