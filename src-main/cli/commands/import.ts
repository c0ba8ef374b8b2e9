import { UserError } from '../../../src-shared/problem.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { counted } from '../../../src-shared/text/excerpt.ts'
import { storeFinishedRun } from '../../engine/finished-run.ts'
import { transcriptRun } from '../../engine/import-transcripts.ts'
import { surroundingsOf } from '../../engine/surroundings.ts'
import { readImports } from '../../importers/importers.ts'
import { loadPacks } from '../../project/packs.ts'
import { checkOutputs, type OutputFiles } from '../../reports/outputs.ts'
import { attemptRecords } from '../../store/attempts.ts'
import type { Store } from '../../store/sqlite.ts'
import { conclude } from '../conclude.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { interruptible } from '../interrupt.ts'
import { type StoreOption, usingStore } from '../lookup.ts'
import { askedGate, type GateOptions } from '../options.ts'
import { paint, print } from '../terminal.ts'
import { columns, oneLine, statusWord } from '../views/layout.ts'

interface ImportOptions extends OutputFiles, StoreOption, GateOptions {
  pack?: string
  task?: string
  name?: string
  meta?: Record<string, string>
}

async function printImported(run: Run, store: Store): Promise<void> {
  print(`${paint.bold(`Run ${run.run_id}`)}: ${counted(run.attempts, 'attempt')} imported`)
  const rows: string[][] = []
  for await (const { status, verdict, imported_from, task_id, target, tool_calls } of attemptRecords(
    store,
    run.run_id,
  )) {
    const calls = tool_calls === null ? '' : counted(tool_calls.length, 'call')
    const outcome = verdict === 'correct' ? '' : (verdict ?? '')
    rows.push([
      `${statusWord(status)} ${oneLine(imported_from ?? task_id)}`,
      paint.dim(oneLine(target)),
      calls,
      outcome,
    ])
  }
  print(columns(rows))
}

export async function importFiles(files: string[], options: ImportOptions): Promise<ExitCode> {
  const { pack, task: taskId, name, meta } = options
  if (taskId !== undefined && pack === undefined) {
    throw new UserError({ message: '--task needs the pack that the task is in', fix: 'add --pack PACK' })
  }
  const surroundings = surroundingsOf(process.cwd())
  const packs = pack === undefined ? [] : loadPacks([pack], surroundings.cwd)
  const { transcripts } = await readImports(files, surroundings.cwd)
  checkOutputs(options)
  return usingStore(options, async (store) => {
    const run = await interruptible(async (signal) => {
      const request = { transcripts, packs, taskId, name, meta, gate: askedGate(options) }
      const finished = await transcriptRun(request, { surroundings, store, signal })
      return signal.aborted ? null : storeFinishedRun(store, finished)
    })
    if (run === null) return EXIT.interrupted
    await printImported(run, store)
    return conclude(store, { run, problems: [] }, options)
  })
}
