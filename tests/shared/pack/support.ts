import { parsePack } from '../../../src-shared/pack/parse.ts'
import { formatProblem, UserError } from '../../../src-shared/problem.ts'

export const HEAD = 'id: a\nquestion: q\n'
export const CHECKED = `${HEAD}expect: {contains: x}\n`

/** Each problem that `read` is refused with, as it is printed. */
export function problemsFrom(read) {
  try {
    read()
  } catch (error) {
    if (error instanceof UserError) return error.problems.map(formatProblem)
    throw error
  }
  return []
}

export function problemsOf(text, file = 'p.yaml') {
  return problemsFrom(() => parsePack(text, file))
}

export function taskOf(text, file = 'p.yaml') {
  return parsePack(text, file).tasks[0]
}
