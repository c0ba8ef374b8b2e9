import type { Declare, Handle } from './evidence-commands.ts'
import { portNumber } from './flags.ts'

export function declareServerCommands(command: Declare, handledBy: Handle): void {
  command('studio', 'open the desktop app, or where there is none, the same in a web browser', 'studio --web')
    .argument('[FOLDER]', 'the folder that holds your packs', '.')
    .option('--web', 'serve it on this machine, behind a token in the address that is printed')
    .option('--port <N>', 'the port for --web (default: any that is free)', portNumber)
    .action(handledBy(async () => (await import('./commands/studio.ts')).studio))
}
