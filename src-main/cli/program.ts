import { Command, Option } from 'commander'
import { checkrideVersion } from '../system/places.ts'
import { declareBrowserCommands } from './browser-commands.ts'
import { declareEvidenceCommands } from './evidence-commands.ts'
import { EXIT, type ExitCode } from './exit-codes.ts'
import {
  atLeastZero,
  commaList,
  count,
  gateFlags,
  keyFlag,
  namingFlags,
  outputFlags,
  portNumber,
  redisFlag,
  regressionFlags,
  repeatable,
  runFlags,
  selectionFlags,
  skipFlag,
  storeFlag,
  wholeNumber,
} from './flags.ts'
import { withSections } from './sections.ts'
import { declareServerCommands } from './server-commands.ts'
import { spareInputs } from './spare-inputs.ts'

const PACKS = ['<PACK...>', 'pack files, or folders to search for them'] as const
const RUN = ['<RUN>', 'an id or its start, a name, "latest", a results file or a bundle'] as const
const TARGET = [
  '--target <T>',
  'a URL, agent.py:fn, agent.ts:fn, cmd:COMMAND, PROVIDER:MODEL, or a name from checkride.yaml',
] as const

const EXIT_CODES = `
Exit codes:
  0    every selected task was judged, and the gate was met
  1    the gate was missed
  2    bad input, a set-up failure, or something that could not be judged
  130  interrupted, and resumable`

const REPLAY_EXIT_CODES = `
Exit codes (with --live, those of a run):
  0    every replay ended as recorded
  1    one ended otherwise
  2    nothing to replay, or a replay could not tell`

/** Declares every command. Each one's code is loaded only when it is the one to run, which keeps start-up short. */
export function declareProgram(onExit: (code: ExitCode) => void): Command {
  const program = new Command('checkride')
    .description(
      'Tells you whether a change made your AI agent better or worse, and where it broke. No language model grades.',
    )
    .version(checkrideVersion())
    .exitOverride()
    .hook('preAction', (_, chosen) => spareInputs(chosen))
    .showHelpAfterError('(--help shows how to use it)')
    .addHelpText('after', `\nExample:\n  checkride demo\n${EXIT_CODES}`)

  function command(name: string, description: string, example: string): Command {
    return program.command(name).description(description).addHelpText('after', `\nExample:\n  checkride ${example}`)
  }

  /** Commander passes the arguments, then the options, then the command, which no handler needs. */
  function handledBy(load: () => Promise<(...input: never[]) => Promise<ExitCode>>) {
    return async (...input: unknown[]): Promise<void> => {
      onExit(await (await load())(...(input.slice(0, -1) as never[])))
    }
  }

  storeFlag(command('demo', 'take an offline tour', 'demo')).action(
    handledBy(async () => (await import('./commands/demo.ts')).demo),
  )

  command('init', 'write a starter pack, a small agent and checkride.yaml', 'init support-bot')
    .argument('[NAME]', "the pack's name (default: starter, or that of --from)")
    .addOption(
      new Option('--kind <KIND>', 'the kind of task')
        .choices(['answer', 'browser', 'tools', 'outcome'])
        .default('answer'),
    )
    .option('--from <PACK>', 'start from a pack of the catalogue, such as github')
    .option('--list', "list the catalogue's packs, and write nothing")
    .action(handledBy(async () => (await import('./commands/init.ts')).init))

  command('validate', 'check packs for errors', 'validate task-packs')
    .argument(...PACKS)
    .action(handledBy(async () => (await import('./commands/validate.ts')).validate))

  command('lint', 'warn of fragile or toothless tasks', 'lint task-packs --strict')
    .argument(...PACKS)
    .option('--strict', 'exit 1 on any warning')
    .action(handledBy(async () => (await import('./commands/lint.ts')).lint))

  storeFlag(
    selectionFlags(command('audit', 'test the tests, without your agent', 'audit task-packs --markdown audit.md')),
  )
    .argument(...PACKS)
    .option('--output <F.jsonl>', 'write one line for each task')
    .option('--markdown <F>', 'write a Markdown table')
    .option('--csv <F>', 'write a table for spreadsheets')
    .action(handledBy(async () => (await import('./commands/audit.ts')).audit))

  const run = command('run', 'run packs against an agent', 'run task-packs --target agent.py:answer --repeat 3')
  storeFlag(outputFlags(redisFlag(runFlags(run.argument(...PACKS).requiredOption(...TARGET)))))
    .addHelpText('after', EXIT_CODES)
    .action(handledBy(async () => (await import('./commands/run.ts')).run))

  const resume = command('resume', 'finish an interrupted run, repeating nothing', 'resume latest')
  storeFlag(keyFlag(outputFlags(redisFlag(resume))))
    .argument('<RUN>', 'an id or its start, a name, or "latest"')
    .option('--target <T>', 'the same target again, if a secret was typed as part of it')
    .action(handledBy(async () => (await import('./commands/resume.ts')).resume))

  const replay = command('replay', 'do failed attempts again, without the agent', 'replay latest --only checkout')
    .argument('<RUN>', 'an id or its start, a name, "latest", or a bundle')
    .option('--only <ID>', "just this task's failures, or this attempt (repeatable)", repeatable)
    .option('--headed', 'show the browser')
    .option('--live', 'ask the target again, as a new run')
    .option('--target <T>', 'with --live: another target')
    .option('--name <NAME>', 'with --live: a name to find the run by')
  storeFlag(outputFlags(replay))
    .addHelpText('after', REPLAY_EXIT_CODES)
    .action(handledBy(async () => (await import('./commands/replay.ts')).replay))

  const sweep = command(
    'sweep',
    'run several targets on the same readings, and rank them',
    'sweep task-packs --targets old,new --repeat 3',
  )
    .argument(...PACKS)
    .option('--targets <A,B>', 'the targets, with commas between', commaList)
    .option('--models <M,N>', 'models; one with no provider before it goes through OpenRouter', commaList)
    .option('--target <T>', 'one more target, which may hold commas (repeatable)', repeatable)
    .option('--output-dir <D>', "write the ranking, and each target's results and report")
  storeFlag(outputFlags(runFlags(sweep))).action(handledBy(async () => (await import('./commands/sweep.ts')).sweep))

  const compare = command(
    'compare',
    'say what got worse or better between two runs',
    'compare main latest --alpha 0.05',
  )
    .argument('<BASELINE>', RUN[1])
    .argument('<CANDIDATE>', 'the same')
    .argument('[TASK]', "show this task's attempts side by side in full")
    .option('--fail-on-regression', 'exit 1 on any drop')
  storeFlag(skipFlag(regressionFlags(compare)))
    .option('--summary <F.json>', 'write every change, with its test')
    .option('--report <F.html>', 'write a report with before and after side by side')
    .option('--markdown <F.md>', 'write a summary for a pull request')
    .option('--csv <F.csv>', 'write a table for spreadsheets')
    .action(handledBy(async () => (await import('./commands/compare.ts')).compareRuns))

  storeFlag(
    command('trend', "show a pack's pass rate, cost and true values over time", 'trend task-packs/pricing.yaml'),
  )
    .argument('<PACK>', 'a pack file, or a folder of them')
    .option('--target <T>', "just this target's runs")
    .option('--limit <N>', 'the newest this many runs', count, 20)
    .option('--json', 'print JSON')
    .action(handledBy(async () => (await import('./commands/trend.ts')).trend))

  storeFlag(command('history', "show a task's record, and since when it fails", 'history pro-price'))
    .argument('<TASK>', "a task's id")
    .option('--target <T>', "this target's runs (default: that of the task's newest run)")
    .option('--json', 'print JSON')
    .action(handledBy(async () => (await import('./commands/history.ts')).history))

  storeFlag(command('flaky', 'list the tasks that pass only sometimes, worst first', 'flaky --limit 100'))
    .option('--target <T>', "this target's runs (default: that of the newest run)")
    .option('--limit <N>', 'the newest this many runs', wholeNumber(10_000), 50)
    .option('--json', 'print JSON')
    .action(handledBy(async () => (await import('./commands/history.ts')).flaky))

  storeFlag(command('pin', "make a run its target's baseline, for the studio and --baseline pinned", 'pin latest'))
    .argument('<RUN>', "a run's id or name, or latest")
    .option('--remove', 'unpin it')
    .action(handledBy(async () => (await import('./commands/history.ts')).pin))

  storeFlag(command('rename', 'give a run another name', 'rename latest main'))
    .argument('<RUN>', "a run's id or name, or latest")
    .argument('<NAME>', 'its new name')
    .action(handledBy(async () => (await import('./commands/history.ts')).rename))

  storeFlag(command('prune', 'delete runs, and give their space back', 'prune --keep 20 --older-than 30'))
    .argument('[RUN...]', 'runs to delete')
    .option('--keep <N>', 'delete all but the newest N, and baselines that are pinned or in use', atLeastZero)
    .option('--older-than <DAYS>', 'delete those older than this; with --keep, both must allow it', atLeastZero)
    .option('--dry-run', 'list them, but delete nothing')
    .action(handledBy(async () => (await import('./commands/prune.ts')).prune))

  storeFlag(command('runs', 'list runs, newest first', 'runs --limit 5'))
    .option('--limit <N>', 'list no more than this', count)
    .option('--json', 'print JSON')
    .action(handledBy(async () => (await import('./commands/runs.ts')).runs))

  storeFlag(command('show', "show a run, or one task's attempts with their evidence", 'show latest pro-price'))
    .argument(...RUN)
    .argument('[TASK]', "a task's or an attempt's id")
    .option('--json', 'print JSON')
    .action(handledBy(async () => (await import('./commands/show.ts')).show))

  storeFlag(gateFlags(outputFlags(command('report', "write a run's outputs again", 'report latest --junit junit.xml'))))
    .argument(...RUN)
    .action(handledBy(async () => (await import('./commands/report.ts')).report))

  const importing = command(
    'import',
    "store bundles, other tools' logs, transcripts and traces as runs",
    'import chat.json --pack tasks.yaml --task refund',
  )
    .argument('<FILE...>', 'bundles, JSON or JSON Lines; the format is detected')
    .option('--pack <PACK>', 'grade transcripts by a task of this pack (default: leave them ungraded)')
    .option('--task <ID>', 'that task, if the pack has several')
    .option('--task-from <PATH>', 'grade each record by the task whose id is at this dotted path in it')
  storeFlag(gateFlags(outputFlags(namingFlags(importing)))).action(
    handledBy(async () => (await import('./commands/import.ts')).importFiles),
  )

  declareBrowserCommands(command, handledBy)
  declareEvidenceCommands(command, handledBy)
  declareServerCommands(command, handledBy)

  storeFlag(command('draft', 'make a task of a transcript or a good attempt', 'draft chat.json --pack refunds.yaml'))
    .argument('<FILE|RUN>', 'a transcript, or a run: an id or its start, a name, or "latest"')
    .argument('[TASK]', "in a run, a task's or an attempt's id (default: every task)")
    .option('--pack <F.yaml>', 'the new pack to write (default: print it)')
    .action(handledBy(async () => (await import('./commands/draft.ts')).draft))

  command('generate', 'have a model draft more scenarios into a new pack', 'generate refunds.yaml --model groq:MODEL')
    .argument('<PACK>', 'a pack file or a folder')
    .requiredOption('--model <T>', 'a model, as in openai:M, anthropic:M or ollama:M, or a named target that uses one')
    .option('--only <ID>', 'start from just this task (repeatable)', repeatable)
    .option('--count <N>', 'scenarios for each task (default: 6)', count)
    .option('--output <F.yaml>', 'the new pack (default: PACK.generated.yaml)')
    .action(handledBy(async () => (await import('./commands/generate.ts')).generate))

  storeFlag(command('doctor', 'say what is missing and how to get it', 'doctor task-packs --target staging'))
    .argument('[PACK]', 'a pack or folder to check as well')
    .option(TARGET[0], 'put one question to this target')
    .option('--check-ground-truth', "read the packs' oracles")
    .option('--fix', 'first fetch a Node and a browser, if they are missing')
    .action(handledBy(async () => (await import('./commands/doctor.ts')).doctor))

  command('mock-agent', 'serve a practice agent that books a flight, or fails to', 'mock-agent --port 8001')
    .option('--port <N>', 'where it listens; 0 takes a free port', portNumber, 8001)
    .action(handledBy(async () => (await import('./commands/mock-agent.ts')).serveMockAgent))

  return withSections(program)
}

export async function runProgram(argv: readonly string[]): Promise<ExitCode> {
  let exitCode: ExitCode = EXIT.ok
  await declareProgram((code) => (exitCode = code)).parseAsync(argv, { from: 'node' })
  return exitCode
}
