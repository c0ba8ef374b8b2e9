import { Option } from 'commander'
import type { Declare, Handle } from './evidence-commands.ts'
import { commaList, count, portNumber, redisFlag, storeFlag } from './flags.ts'

export function declareServerCommands(command: Declare, handledBy: Handle): void {
  command('studio', 'open the desktop app, or where there is none, the same in a web browser', 'studio --web')
    .argument('[FOLDER]', 'the folder that holds your packs', '.')
    .option('--web', 'serve it on this machine, behind a token in the address that is printed')
    .option('--port <N>', 'the port for --web (default: any that is free)', portNumber)
    .action(handledBy(async () => (await import('./commands/studio.ts')).studio))

  storeFlag(redisFlag(command('serve', 'serve the REST API, with a dashboard of its results', 'serve --port 8000')))
    .option('--port <N>', 'the port', portNumber, 8000)
    .option('--host <ADDRESS>', 'where to listen; beyond this machine it needs --token and --allow-host', '127.0.0.1')
    .addOption(
      new Option('--token <TOKEN>', 'what callers must send as "Authorization: Bearer"').env('CHECKRIDE_TOKEN'),
    )
    .option(
      '--allow-host <HOST>',
      'where agents and oracles may be: HOST, HOST:PORT or *.DOMAIN (repeatable)',
      commaList,
    )
    .option('--server-name <NAME>', 'a name by which callers reach this server (repeatable)', commaList)
    .addOption(new Option('--model <T>', 'drafts the scenarios that requests ask for').env('CHECKRIDE_MODEL'))
    .action(handledBy(async () => (await import('./commands/serve.ts')).serve))

  command('worker', 'make attempts for runs that were given --redis', 'worker --redis redis://127.0.0.1:6379')
    .requiredOption('--redis <URL>', 'the same Redis as the run or the server')
    .option('--concurrency <N>', 'how many attempts at once', count, 4)
    .option('--allow-commands', 'also take function and command targets: whoever reaches Redis can then run code here')
    .action(handledBy(async () => (await import('./commands/worker.ts')).worker))
}
