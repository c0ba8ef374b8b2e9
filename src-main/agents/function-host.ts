// Runs in a child process: loads the user's JavaScript or TypeScript function and calls it for each request.
import { Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { inspect } from 'node:util'
import type { HostMessage } from './host-process.ts'

type AgentFunction = (question: string, task: unknown) => unknown
type Exports = Record<string, unknown> & { default?: Record<string, unknown> }

// A channel of its own leaves standard output to the user's code.
const channel = new Socket({ fd: 3 }).on('error', () => process.exit())

function send(message: HostMessage): void {
  channel.write(`${JSON.stringify(message)}\n`)
}

function summarise(error: unknown): string {
  return error instanceof Error ? `${error.name}: ${error.message}` : inspect(error)
}

async function importFile(file: string): Promise<Exports> {
  if (/\.[cm]?js$/.test(file)) return import(/* @vite-ignore */ pathToFileURL(file).href)
  // Node's own type stripping refuses enums, path aliases and imports without an extension.
  const { createJiti } = await import('jiti')
  return createJiti(file, { tsconfigPaths: true }).import<Exports>(file)
}

async function load(file: string, name: string): Promise<AgentFunction> {
  const exports = await importFile(file)
  const owner = name in exports ? exports : exports.default
  const found = owner?.[name]
  if (typeof found === 'function') return found.bind(owner) as AgentFunction
  const names = Object.entries({ ...exports.default, ...exports }).filter(([, value]) => typeof value === 'function')
  throw new TypeError(`no function "${name}" is exported (found: ${names.map(([key]) => key).join(', ') || 'none'})`)
}

function withBigInts(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' ? value.toString() : value
}

async function answer(agent: AgentFunction, line: string): Promise<HostMessage> {
  try {
    const { question, task } = JSON.parse(line) as { question: string; task: unknown }
    const result = await agent(question, task)
    return typeof result === 'string' ? { text: result } : { json: JSON.stringify(result, withBigInts) ?? 'null' }
  } catch (error) {
    console.error(error)
    return { error: summarise(error) }
  }
}

const [file = '', name = ''] = process.argv.slice(2)
// The user's code sees itself as imported, with no arguments.
process.argv.length = 2
const requests = createInterface({ input: channel }).on('close', () => process.exit())
try {
  const agent = await load(file, name)
  requests.on('line', async (line) => send(await answer(agent, line)))
  send({ ready: true })
} catch (error) {
  send({ error: summarise(error) })
}
