import { CommanderError } from 'commander'
import { formatPlace, type Problem, problemsOf, UserError } from '../../src-shared/problem.ts'
import { terminalSafe } from '../../src-shared/text/terminal-safe.ts'
import { codeOf } from '../system/errors.ts'
import { capYoungHeap } from '../system/young-heap.ts'
import { EXIT, type ExitCode } from './exit-codes.ts'
import { runProgram } from './program.ts'
import { paint, printError } from './terminal.ts'

/** More than this are nearly always one mistake, repeated. */
const MAX_PROBLEMS_SHOWN = 50

function printProblem({ at, message, fix }: Problem): void {
  const where = at ? `${formatPlace(at)}: ` : ''
  printError(`${paint.red('error')} ${terminalSafe(where + message)}\n  ${paint.dim('Fix:')} ${terminalSafe(fix)}`)
}

function report(error: unknown): ExitCode {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.error
  const problems = problemsOf(error)
  problems.slice(0, MAX_PROBLEMS_SHOWN).forEach(printProblem)
  if (problems.length > MAX_PROBLEMS_SHOWN) printError(`…and ${problems.length - MAX_PROBLEMS_SHOWN} more.`)
  if (!(error instanceof UserError)) {
    printError(process.env.CHECKRIDE_DEBUG ? String((error as Error).stack) : '  CHECKRIDE_DEBUG=1 shows where.')
  }
  return EXIT.error
}

for (const stream of [process.stdout, process.stderr]) {
  // A reader that has seen enough, as `head` does, must not change the run or its exit code.
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') process.exit(EXIT.error)
  })
}
// Node would exit with 1, which CI reads as a worse agent.
process.on('uncaughtException', (error) => process.exit(report(error)))
// Stands if the event loop ever runs dry before the command has given its own code.
process.exitCode = EXIT.error

capYoungHeap()
runProgram(process.argv)
  .catch(report)
  .then((code) => {
    process.exitCode = code
  })
