import { loadProject } from '../../project/config.ts'
import { writeStarter } from '../../project/starter.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { paint, print } from '../terminal.ts'
import { columns } from '../views/layout.ts'

/** Each kind has an agent of its own, so that starters of several kinds can share a folder. */
function agentFileOf(kind: string): string {
  return kind === 'answer' ? 'agent.mjs' : `${kind}-agent.mjs`
}

function startingTarget(kind: string): string {
  const agent = `${agentFileOf(kind)}:answer`
  const { config, folder } = loadProject(process.cwd())
  const named = Object.entries(config.targets).find(([, { use }]) => use === agent)
  return named && folder === process.cwd() ? named[0] : agent
}

export async function init(name: string, { kind }: { kind: string }): Promise<ExitCode> {
  const { pack, files } = await writeStarter(process.cwd(), name, kind)
  for (const { file, kept } of files) print(`${kept ? 'Kept   ' : 'Created'} ${file}`)
  print(`\n${paint.bold('Next')}`)
  print(
    columns([
      [`  checkride audit ${pack}`, paint.dim('tests the tests')],
      [`  checkride run ${pack} --target ${startingTarget(kind)}`, paint.dim('tests the agent')],
    ]),
  )
  return EXIT.ok
}
