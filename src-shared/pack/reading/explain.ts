import type * as z from 'zod'
import { quoted } from '../../text/excerpt.ts'
import { nearest } from '../../text/nearest.ts'
import { type Fault, isBranch, isNull, type Node, nodeNear, type Path } from '../syntax/tree.ts'
import { alternatives, asName, fieldsOf, type Schema, type Shape } from './shapes.ts'

const WANTED = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys and values',
  record: 'keys and values',
  null: 'null',
  any: 'any value',
} as const

export function nameOf(path: Path, whole: string): string {
  return path.length === 0 ? whole : quoted(path.join('.'))
}

function found(node: Node): string {
  if (isBranch(node)) return WANTED[node.kind === 'map' ? 'object' : 'array']
  return quoted(node.text, 60)
}

export function notOneOf(node: Node, name: string, values: readonly unknown[]): Fault {
  const names = values.map(String)
  const guess = isBranch(node) || names.length < 2 ? '' : `did you mean "${nearest(asName(node.text), names)}"? `
  return {
    at: node.at,
    message: `${name} cannot be ${found(node)}`,
    fix: `${guess}${guess ? 'Use' : 'use'} one of: ${names.join(', ')}`,
  }
}

export function noValue(node: Node, name: string): Fault {
  return { at: node.at, message: `${name} has no value`, fix: 'give it one; text such as "null" or "#1" needs quotes' }
}

export function missingKey(map: Node, owner: string, key: string, schema: Schema | undefined, hint?: string): Fault {
  const about = hint ?? (schema as z.ZodType | undefined)?.description
  return { at: map.at, message: `${owner} has no "${key}"`, fix: about ? `add "${key}". ${about}` : `add "${key}"` }
}

export function wrongType(node: Node, name: string, shape: Shape): Fault {
  if (isNull(node)) return noValue(node, name)
  if (shape.type === 'choice') return notOneOf(node, name, shape.values)
  const options = alternatives(shape).flatMap((option) =>
    option.type === 'choice' ? option.values.map(String) : option.type === 'union' ? [] : [WANTED[option.type]],
  )
  const message = `${name} must be ${[...new Set(options)].join(', or ')}, not ${found(node)}`
  const keys = [...fieldsOf(shape).keys()]
  const fixes: [boolean, string][] = [
    [keys.length > 0, `write its keys, such as "${keys[0]}:", indented under it`],
    [options.includes('text') && node.kind === 'map', 'put text that holds ": " or starts with { in quotes'],
    [options.includes('text'), 'give one value; text that starts with [ needs quotes'],
    [shape.type === 'number', 'write digits only, such as 30 or 0.5'],
  ]
  return { at: node.at, message, fix: fixes.find(([applies]) => applies)?.[1] ?? `write ${options[0]}` }
}

function breach(issue: z.core.$ZodIssue): [message: string, fix: string] {
  if (issue.code === 'too_small' && issue.origin !== 'number' && issue.minimum === 1)
    return ['is empty', 'fill it in, or remove it']
  if (issue.code === 'too_small' && issue.origin === 'number') {
    return ['is too small', `use a number ${issue.inclusive ? 'of at least' : 'above'} ${issue.minimum}`]
  }
  if (issue.code === 'too_big' && issue.origin === 'number') {
    return ['is too large', `use a number ${issue.inclusive ? 'of at most' : 'below'} ${issue.maximum}`]
  }
  if (issue.code === 'invalid_format' && issue.pattern === '/\\S/') return ['is empty', 'fill it in, or remove it']
  if (issue.code === 'invalid_type' && issue.expected === 'int') return ['is not a whole number', 'round it']
  return ['is not valid', issue.message]
}

/** Of a union's options, the one that got furthest into the value is the one that was meant. */
function leaves(issue: z.core.$ZodIssue, base: Path): { issue: z.core.$ZodIssue; path: Path }[] {
  const path = [...base, ...(issue.path as Path)]
  const isOtherForm = ({ code, path: inner }: z.core.$ZodIssue): boolean =>
    code === 'unrecognized_keys' || (code === 'invalid_type' && inner.length <= 1)
  const meant = issue.code === 'invalid_union' && issue.errors.find((issues) => !issues.some(isOtherForm))
  return meant ? meant.flatMap((inner) => leaves(inner, path)) : [{ issue, path }]
}

/** What zod found beyond keys and types: ranges, empty text and a schema's own refinements. */
export function explainIssues(issues: z.core.$ZodIssue[], root: Node, whole: string): (Fault & { path: Path })[] {
  return issues
    .flatMap((issue) => leaves(issue, []))
    .map(({ issue, path }) => {
      const [message, fix] = breach(issue)
      return { at: nodeNear(root, path).at, message: `${nameOf(path, whole)} ${message}`, fix, path }
    })
}
