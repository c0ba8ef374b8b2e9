#!/usr/bin/env node
// This file and what it imports before the build keep to Node 12's syntax, so an old Node can still say what to do.
import { existsSync } from 'node:fs'
import nodeModule from 'node:module'
import { isSupportedNode, MINIMUM_NODE } from '../scripts/setup/node-version.js'

const CLI = new URL('../out/main/cli.js', import.meta.url)

/**
 * @param {string} message
 * @param {string} fix
 */
function refuse(message, fix) {
  console.error(`${message}\n  Fix: ${fix}`)
  process.exitCode = 2
}

async function rerunOnNewerNode() {
  const { fileURLToPath } = await import('node:url')
  const { fetchedNode, withNodeFirst } = await import('../scripts/setup/paths.js')
  const { handOver } = await import('../scripts/setup/hand-over.js')
  const node = process.env.CHECKRIDE_WRAPPED ? null : fetchedNode()
  if (!node) {
    return refuse(
      `Checkride needs Node ${MINIMUM_NODE} or newer, and this is ${process.version}.`,
      'install a newer Node, or run "npm run setup" in Checkride\'s folder to fetch one.',
    )
  }
  const env = { ...withNodeFirst(node), CHECKRIDE_WRAPPED: '1' }
  await handOver(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], { env, lifeline: true })
}

/** The channel closes when the wrapper is killed outright, which leaves it no chance to pass a signal on. */
function endWithWrapper() {
  delete process.env.CHECKRIDE_WRAPPED
  const end = () => process.kill(process.pid, 'SIGTERM')
  if (process.connected === false) end()
  process.once('disconnect', end)
  if (process.channel) process.channel.unref()
}

async function main() {
  if (process.env.CHECKRIDE_WRAPPED && isSupportedNode(process.version)) endWithWrapper()
  if (!isSupportedNode(process.version)) return rerunOnNewerNode()
  if (!existsSync(CLI)) return refuse('Checkride is not built yet.', 'run "npm run setup" in Checkride\'s folder.')
  nodeModule.enableCompileCache()
  await import(CLI.href)
}

main().catch((error) => {
  refuse(`Checkride could not start: ${error.message}`, 'run "npm run setup" in Checkride\'s folder.')
})
