import type { ToolHost } from '../tools/host.ts'
import { Toolbox } from '../tools/toolbox.ts'
import type { Rigging } from './rig.ts'

/** Hosts the `tools` of each attempt that has any. */
export function toolRigging(): Rigging {
  let host: Promise<ToolHost> | undefined
  return {
    async open(job, _signal, report) {
      if (!job.task.tools) return null
      // Loading node:http alone is a sixth of the command line's start-up.
      host ??= import('../tools/host.ts').then((module) => new module.ToolHost())
      const box = new Toolbox(job, (call, step) => report({ type: 'attempt.call', step, call }))
      const { access, withdraw } = await (await host).publish(box)
      return {
        context: { tools: access },
        touched: () => box.log.calls.length > 0,
        setClock: (ms) => box.setClock(ms),
        beginTurn(index) {
          box.turn = index
        },
        async finish() {
          withdraw()
          return { tool_log: box.log }
        },
      }
    },
    close: async () => (await host)?.close(),
  }
}
