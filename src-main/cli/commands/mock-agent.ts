import { once } from 'node:events'
import { messageOf, UserError } from '../../../src-shared/problem.ts'
import { closeServer, listenOnLoopback } from '../../net/serve.ts'
import { mockAgent } from '../../tools/mock-agent.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { interruptible } from '../interrupt.ts'
import { paint, print } from '../terminal.ts'

export function serveMockAgent({ port }: { port: number }): Promise<ExitCode> {
  return interruptible(async (signal) => {
    const stopped = once(signal, 'abort')
    const server = mockAgent()
    const origin = await listenOnLoopback(server, port).catch((error: unknown) => {
      const message = `the mock agent cannot listen on port ${port}: ${messageOf(error)}`
      throw new UserError({ message, fix: 'choose another with --port, or --port 0 for any free one' })
    })
    print(`The mock agent is at ${origin}/run`)
    print(
      paint.dim('It calls search_flights, then book_ticket. "loop", "wrong" or "fail" in a task makes it misbehave.'),
    )
    print(paint.dim('Ctrl+C stops it.'))
    await stopped
    await closeServer(server)
    return EXIT.ok
  })
}
