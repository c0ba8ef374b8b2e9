import { UserError } from '../../../src-shared/problem.ts'
import type { Importer } from '../importers.ts'
import { BrokenTranscript } from './entry.ts'
import { readTranscripts } from './read.ts'
import type { Transcript } from './transcript.ts'

export interface FiledTranscript extends Transcript {
  file: string
  /** Counted from 1. Null when the file holds no other. */
  record: number | null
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
