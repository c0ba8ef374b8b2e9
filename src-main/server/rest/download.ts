import { createReadStream } from 'node:fs'
import { mkdtemp, rm, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { type OutputFiles, writeOutputs } from '../../reports/outputs.ts'
import type { Compared, Results } from '../../reports/results.ts'

const REPORTS = {
  html: { flag: 'report', extension: 'html', type: 'text/html' },
  markdown: { flag: 'markdown', extension: 'md', type: 'text/markdown' },
  csv: { flag: 'csv', extension: 'csv', type: 'text/csv' },
  junit: { flag: 'junit', extension: 'xml', type: 'application/xml' },
  jsonl: { flag: 'output', extension: 'jsonl', type: 'application/jsonl' },
  json: { flag: 'summary', extension: 'json', type: 'application/json' },
} satisfies Record<string, { flag: keyof OutputFiles; extension: string; type: string }>

type ReportFormat = keyof typeof REPORTS

export function mediaTypes(formats: readonly ReportFormat[]): string[] {
  return formats.map((format) => REPORTS[format].type)
}

/** Makes the whole file first, so that a failure is an error status and never a cut-off download. */
export async function download(
  name: string,
  type: string,
  write: (file: string) => Promise<unknown>,
): Promise<Response> {
  const folder = await mkdtemp(join(tmpdir(), 'checkride-download-'))
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true })
  try {
    const file = join(folder, name)
    await write(file)
    const length = String((await stat(file)).size)
    const body = Readable.toWeb(createReadStream(file).on('close', remove)) as ReadableStream
    const disposition = `attachment; filename="${name}"`
    return new Response(body, {
      headers: { 'content-type': type, 'content-length': length, 'content-disposition': disposition },
    })
  } catch (error) {
    await remove()
    throw error
  }
}

export function reportDownload(name: string, subject: Results | Compared, format: ReportFormat): Promise<Response> {
  const { flag, extension, type } = REPORTS[format]
  return download(`${name}.${extension}`, `${type}; charset=utf-8`, (file) => writeOutputs(subject, { [flag]: file }))
}
