import { basename } from 'node:path'
import { UserError } from '../../../src-shared/problem.ts'
import { unusedName } from '../../../src-shared/text/unused-name.ts'
import type { Importer } from '../importers.ts'
import { BrokenTranscript } from './entry.ts'
import { readTranscripts } from './read.ts'
import type { Transcript } from './transcript.ts'

export interface FiledTranscript extends Transcript {
  file: string
  /** Counted from 1. Null when the file holds no other. */
  record: number | null
}

export function sourceOf({ file, record }: FiledTranscript): string {
  return record === null ? file : `${file}, record ${record}`
}

/** Gives each transcript an id of its own, after its file. */
export function namedTranscripts(transcripts: readonly FiledTranscript[]): [string, FiledTranscript][] {
  const named = new Map<string, FiledTranscript>()
  for (const transcript of transcripts) {
    const stem = basename(transcript.file).replace(/\.(nd)?jsonl?$/i, '')
    const name = (stem.trim() || 'transcript') + (transcript.record === null ? '' : `-${transcript.record}`)
    named.set(unusedName(name, named), transcript)
  }
  return [...named]
}

export const transcriptImporter: Importer = {
  reads:
    'transcripts from OpenAI (chat or Responses), Anthropic, LangChain and the Vercel AI SDK, and OpenTelemetry traces',
  async read(file) {
    try {
      const all = readTranscripts(file.json())
      const filed = all.map((one, index) => ({ ...one, file: file.name, record: all.length > 1 ? index + 1 : null }))
      return filed.length === 0 ? null : { transcripts: filed }
    } catch (error) {
      if (!(error instanceof BrokenTranscript)) throw error
      throw new UserError({
        at: { file: file.name },
        message: error.message,
        fix: 'mend or remove that part of the file',
      })
    }
  },
}
