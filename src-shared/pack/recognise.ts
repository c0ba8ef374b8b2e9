import { UserError } from '../problem.ts'
import { packFileSchema } from './pack-file.ts'
import { isTable, readDocument } from './parse.ts'
import { isBranch } from './syntax/tree.ts'

/** One of a pack's own words, standing as a key or a heading. */
const PACK_WORD =
  /(?<![\w-])(?:tasks|questions?|ground[_ -]?truth|expect|expected_tools|answer_type|required_source)["']?[ \t]*[:,;|.\t\r\n]/i

/** Results, summaries and comparisons name their run or attempt, as no pack does at its top level. */
const RESULT_KEY = /^(?:run_id|attempt_id|task_id|regressions|schema_version)$/
const RESULT_WORD = /\b(?:run_id|attempt_id|task_id|regressions|schema_version)\b/

function isOtherTable(text: string): boolean {
  const [header = '', ...rest] = text.slice(0, 65_536).split(/\r\n?|\n/, 50)
  const headings = header.split(/[,;\t]/).map((cell) => cell.replaceAll('"', '').trim())
  if (!headings.includes('id') && headings.some((heading) => RESULT_KEY.test(heading))) return true
  return text.trim() !== '' && !PACK_WORD.test([header, ...rest, ''].join('\n'))
}

/**
 * Whether a file found in a folder is something else: results, an agent's data, another tool's settings.
 * In doubt it is a pack, because a broken pack that is left out would make a run look greener than it is.
 */
export function plainlyNoPack(text: string, name: string): boolean {
  if (isTable(name)) return isOtherTable(text)
  const hasPackWord = PACK_WORD.test(text)
  const isJson = /\.json$/i.test(name)
  if (hasPackWord && !(isJson && RESULT_WORD.test(text))) return false
  try {
    const { root } = readDocument(text, name)
    if (!root || !isBranch(root)) return root !== null && isJson
    const top = root.kind === 'list' ? root.children[0] : root
    const keys = top?.kind === 'map' ? top.children.map(({ key }) => key) : []
    if (keys.some((key) => RESULT_KEY.test(key)) && !keys.includes('id')) {
      return !hasPackWord || keys.includes('run_id') || keys.includes('regressions') || !keys.includes('question')
    }
    // A YAML file that stops after its name and version is a pack that was cut short.
    return !hasPackWord && (isJson || !keys.every((key) => key in packFileSchema.shape || key === 'id'))
  } catch (error) {
    if (error instanceof UserError) return /^(?:apiVersion|AWSTemplateFormatVersion|site_name):/m.test(text)
    throw error
  }
}
