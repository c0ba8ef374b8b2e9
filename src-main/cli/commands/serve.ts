import { type ServeSettings, serve as startServer } from '../../server/serve.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { untilInterrupted } from '../interrupt.ts'
import { chosenStore, type StoreOption } from '../lookup.ts'
import { paint, print } from '../terminal.ts'

export async function serve(options: ServeSettings & StoreOption): Promise<ExitCode> {
  const { url, close } = await startServer(process.cwd(), { ...options, store: chosenStore(options) })
  print(`Checkride is serving at ${paint.bold(url)}`)
  print(
    paint.dim(
      `The API is under /api/v1, and /openapi.json describes it. The dashboard is at /${options.token ? '?token=TOKEN' : ''}`,
    ),
  )
  await untilInterrupted(close)
  return EXIT.ok
}
