import { templateWarning } from '../../../src-shared/pack/catalogue.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { cataloguePack, listCatalogue } from '../../project/catalogue.ts'
import { loadProject } from '../../project/config.ts'
import { writeStarter } from '../../project/starter.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { paint, print } from '../terminal.ts'
import { columns } from '../views/layout.ts'

interface InitOptions {
  kind: string
  from?: string
  list?: boolean
}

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

function printCatalogue(): ExitCode {
  const rows = listCatalogue().map(({ name, tasks, templates, description }) => [
    name,
    `${tasks}`,
    `${templates}`,
    description,
  ])
  print(columns([['Pack', 'Tasks', 'Templates', 'About'].map(paint.dim), ...rows]))
  print('\nA template was written without seeing its page: audit it first. To copy a pack: checkride init --from PACK')
  return EXIT.ok
}

export async function init(name: string | undefined, { kind, from, list }: InitOptions): Promise<ExitCode> {
  if (list) return printCatalogue()
  if (from !== undefined && kind !== 'answer')
    throw new UserError({ message: 'the catalogue has answer tasks only', fix: 'leave out --kind or --from' })
  const warning = from !== undefined && templateWarning(cataloguePack(from).entry)
  const { pack, files } = await writeStarter(process.cwd(), name ?? from ?? 'starter', kind, from)
  const purpose = from === undefined ? 'tests the agent' : `tests your agent, once ${agentFileOf(kind)} calls it`
  for (const { file, kept } of files) print(`${kept ? 'Kept   ' : 'Created'} ${file}`)
  if (warning) print(`\n${paint.yellow(warning)}`)
  print(`\n${paint.bold('Next')}`)
  print(
    columns([
      [`  checkride audit ${pack}`, paint.dim('tests the tests')],
      [`  checkride run ${pack} --target ${startingTarget(kind)}`, paint.dim(purpose)],
    ]),
  )
  return EXIT.ok
}
