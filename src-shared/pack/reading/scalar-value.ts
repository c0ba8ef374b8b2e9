import { isNull, type Scalar } from '../syntax/tree.ts'
import { alternatives, asName, type Shape } from './shapes.ts'

const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i
const YAML_NUMBER = /^(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+)$/
/** A cell has no quotes to say that `007` or `+4712345` is text, so only JSON's numbers count. */
const CELL_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/

/** YAML 1.1's words, then what spreadsheets write in other languages. */
export const TRUE_WORDS = ['true', 'yes', 'on', 'y', '1', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'vero', 'waar']
export const FALSE_WORDS = ['false', 'no', 'off', 'n', '0', 'falsch', 'faux', 'falso', 'onwaar']

/** The type that YAML 1.2 gives a scalar. A number that would lose digits stays text. */
function ownValue(node: Scalar): string | number | boolean | null {
  const { kind, text } = node
  if (kind === 'quoted') return text
  if (isNull(node)) return null
  if (/^(?:true|True|TRUE)$/.test(text)) return true
  if (/^(?:false|False|FALSE)$/.test(text)) return false
  if (!(kind === 'cell' ? CELL_NUMBER : YAML_NUMBER).test(text)) return text
  const number = Number(text)
  return Number.isFinite(number) && (Number.isSafeInteger(number) || !/^[-+]?\d+$/.test(text)) ? number : text
}

function asWanted({ kind, text }: Scalar, shape: Shape): unknown {
  switch (shape.type) {
    case 'string':
      return text
    case 'number':
      return DECIMAL.test(text.trim()) ? Number(text) : undefined
    case 'boolean': {
      const word = text.trim().toLowerCase()
      return TRUE_WORDS.includes(word) || (FALSE_WORDS.includes(word) ? false : undefined)
    }
    case 'choice':
      return shape.values.find((value) =>
        kind === 'cell' ? asName(String(value)) === asName(text) : String(value) === text,
      )
    default:
      return undefined
  }
}

/** A scalar as the type that its place wants; undefined when it cannot be that. With a choice, its own type wins. */
export function scalarValue(node: Scalar, shape: Shape): unknown {
  if (shape.type !== 'union' && shape.type !== 'any') return isNull(node) ? null : asWanted(node, shape)
  const own = ownValue(node)
  const options = alternatives(shape)
  if (own === null || options.some((option) => option.type === typeof own || option.type === 'any')) return own
  return options.map((option) => asWanted(node, option)).find((value) => value !== undefined)
}
