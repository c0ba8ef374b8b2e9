import { realpathSync } from 'node:fs'
import type { Command } from 'commander'
import { UserError } from '../../src-shared/problem.ts'

const OUTPUT_FLAGS = ['output', 'summary', 'junit', 'report', 'markdown', 'csv']

function existing(path: unknown): string | null {
  try {
    return typeof path === 'string' ? realpathSync.native(path) : null
  } catch {
    return null
  }
}

/** Refuses an output that would replace a pack, a log or a results file that the same command reads. */
export function spareInputs(command: Command): void {
  const options = command.opts()
  for (const flag of OUTPUT_FLAGS) {
    const written = existing(options[flag])
    if (written === null || ![...command.args, options.pack].flat().some((input) => existing(input) === written))
      continue
    throw new UserError({
      at: { file: options[flag] },
      message: `this command reads the file, and --${flag} would replace it`,
      fix: `give --${flag} another name`,
    })
  }
}
