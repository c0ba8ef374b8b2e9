import { existsSync, readFileSync } from 'node:fs'
import { UserError } from '../../../src-shared/problem.ts'
import { loadProject } from '../../project/config.ts'
import { shippedFile } from '../../system/places.ts'
import { writeWhole } from '../../system/write-whole.ts'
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

/** Never overwrites: a second pack joins the files that are already there. */
export async function init(name: string, { kind }: { kind: string }): Promise<ExitCode> {
  if (!/^[\p{L}\d][\p{L}\d._-]*$/u.test(name)) {
    throw new UserError({
      message: `"${name}" cannot name a pack`,
      fix: 'use letters, digits, dots, dashes and underscores, as in support-bot',
    })
  }
  const pack = `task-packs/${name}.yaml`
  if (existsSync(pack)) {
    throw new UserError({ at: { file: pack }, message: 'this pack already exists', fix: 'choose another name' })
  }
  const files = [
    { file: pack, template: 'pack.yaml' },
    { file: agentFileOf(kind), template: agentFileOf(kind) },
    { file: existsSync('checkride.yml') ? 'checkride.yml' : 'checkride.yaml', template: 'checkride.yaml' },
  ]
  for (const { file, template } of files) {
    if (existsSync(file)) {
      print(`Kept    ${file}`)
      continue
    }
    const text = readFileSync(shippedFile('resources', 'templates', kind, `${template}.template`), 'utf8')
    await writeWhole(file, text.replaceAll('{{name}}', name))
    print(`Created ${file}`)
  }
  print(`\n${paint.bold('Next')}`)
  print(
    columns([
      [`  checkride audit ${pack}`, paint.dim('tests the tests')],
      [`  checkride run ${pack} --target ${startingTarget(kind)}`, paint.dim('tests the agent')],
    ]),
  )
  return EXIT.ok
}
