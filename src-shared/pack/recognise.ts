import { isRecord } from '../json.ts'
import { UserError } from '../problem.ts'
import { packFileSchema } from './pack-file.ts'
import { isTable, readDocument } from './parse.ts'
import { isTypo } from './reading/unknown-key.ts'
import { isBranch, type Node } from './syntax/tree.ts'

/** One of a pack's words, or what other tools call the same thing, standing as a key or a heading. */
const PACK_WORD =
  /(?<![\w-])(?:tasks|questions?|prompt|ground[_ -]?truth|expect(?:ed\w*)?|answer_type|required_source)["']?[ \t]*[:,;|.\t\r\n]/i

/** Every file that Checkride writes has one of these at its top level, and no pack has. */
const RESULT_KEYS = ['run_id', 'attempt_id', 'regressions']

/** Template languages that borrow YAML's file names, and are not valid YAML themselves. */
const TEMPLATE = /^(?:apiVersion|AWSTemplateFormatVersion|site_name):/m

function isOtherTable(text: string): boolean {
  const lines = text.slice(0, 65_536).split(/\r\n?|\n/, 50)
  const headings = (lines[0] ?? '').split(/[,;\t]/).map((cell) => cell.replaceAll('"', '').trim())
  const isResult = headings.some((heading) => RESULT_KEYS.includes(heading) || heading === 'verdict')
  if (isResult && !headings.includes('id')) return true
  return text.trim() !== '' && !PACK_WORD.test(`${lines.join('\n')}\n`)
}

function isResultJson(text: string): boolean {
  if (!RESULT_KEYS.some((key) => text.includes(`"${key}"`))) return false
  try {
    const top: unknown = [JSON.parse(text)].flat()[0]
    return isRecord(top) && !('id' in top) && RESULT_KEYS.some((key) => key in top)
  } catch {
    return false
  }
}

function hasMisspeltKey(node: Node): boolean {
  const isMisspelt = ['question', 'ground_truth'].some((key) => isTypo(node.key, key))
  return isMisspelt || (isBranch(node) && node.children.some(hasMisspeltKey))
}

/**
 * Whether a file found in a folder is something else: results, an agent's data, another tool's settings.
 * In doubt it is a pack, because a broken pack that is left out would make a run look greener than it is.
 */
export function plainlyNoPack(text: string, name: string): boolean {
  if (isTable(name)) return isOtherTable(text)
  const isJson = /\.json$/i.test(name)
  if (PACK_WORD.test(text)) return isJson && isResultJson(text)
  try {
    const { root } = readDocument(text, name)
    if (!root || hasMisspeltKey(root)) return false
    if (isJson || root.kind === 'list') return true
    // A YAML file that stops after its name and version is a pack that was cut short.
    return isBranch(root) && !root.children.every(({ key }) => key in packFileSchema.shape || key === 'id')
  } catch (error) {
    if (error instanceof UserError) return TEMPLATE.test(text)
    throw error
  }
}
