import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli } from '../support/cli.ts'
import { project, ROOT } from '../support/project.ts'
import { deadUrl, serve } from '../support/server.ts'

const suggestedIn = ({ stdout }) => [...stdout.matchAll(/^ +checkride (.+)/gm)].map(([, line]) => line.split(' '))

test.each([
  { kind: 'answer', agent: 'agent.mjs', verdict: 'wrong_value' },
  { kind: 'tools', agent: 'tools-agent.mjs', verdict: 'unexpected_tool' },
  { kind: 'outcome', agent: 'outcome-agent.mjs', verdict: 'wrong_state' },
])('the steps of init --kind $kind lead to a gate that catches the broken agent', async ({ kind, agent, verdict }) => {
  const work = project()
  const [audit, ...runs] = suggestedIn(await cli(work, ['init', '--kind', kind]))
  const [baseline, gate] = runs.map((words) => [...words, '--concurrency', '1'])
  for (const result of await Promise.all([['lint', '.', '--strict'], audit, baseline].map((args) => cli(work, args))))
    expect(result.code, result.output).toBe(0)

  const broken = work.read(agent).replace(/To break it, take out.*\n.*/, '')
  work.write(
    agent,
    broken.replace('costs $19', () => 'costs $29'),
  )
  expect(await cli(work, gate)).toMatchObject({ code: 1, stdout: expect.stringContaining(verdict) })
})

test('init never overwrites', async () => {
  const work = project()
  await cli(work, ['init', 'shop'])
  work.write('agent.mjs', '// mine')
  expect((await cli(work, ['init', 'shop'])).code).toBe(2)
  expect((await cli(work, ['init', 'second'])).code).toBe(0)
  expect(work.read('agent.mjs')).toBe('// mine')
})

test('doctor tries the target and the oracles, and says what to mend', async () => {
  const site = await serve(() => ({ n: 1 }))
  const agent = await serve(() => '1')
  const packAt = (url) => [{ id: 'a', question: 'How many?', ground_truth: { method: 'http_json', url, field: 'n' } }]
  const dead = await deadUrl()
  const work = project({ 'good.json': packAt(site.url), 'bad.json': packAt(dead) })

  const sound = await cli(work, ['doctor', 'good.json', '--target', agent.url, '--check-ground-truth'])
  expect([sound.code, agent.requests.length, site.requests.length > 0]).toEqual([0, 1, true])
  const unsound = await cli(work, ['doctor', 'bad.json', '--target', dead, '--check-ground-truth'])
  expect([unsound.code, unsound.stdout.match(/^MEND/gm).length]).toEqual([2, 2])
})

test("the pack about our dependencies follows npm's own settings, and catches an agent with old data", async () => {
  const pack = join(ROOT, 'task-packs/npm-dependencies.yaml')
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const registry = await serve(({ path }) => {
    const name = path.slice(1)
    return {
      name,
      'dist-tags': { latest: '99.1.0' },
      versions: { '99.1.0': { name, version: '99.1.0', license: 'MIT' } },
    }
  })
  const work = project()
  const env = {
    npm_config_registry: registry.url,
    npm_config_cache: work.path('cache'),
    npm_config_update_notifier: 'false',
  }
  const agent = join(ROOT, 'examples/npm-agent.js')
  const run = (name, ...args) =>
    cli(work, ['run', pack, '--target', `${agent}:${name}`, '--concurrency', '1', ...args], env)

  expect((await cli(work, ['lint', pack, '--strict'])).code).toBe(0)
  expect((await run('live', '--output', 'out.jsonl')).code).toBe(0)
  expect(work.lines('out.jsonl')).toHaveLength(6)
  expect((await run('fromMemory', '--only', 'zod-version')).code).toBe(1)
  const asked = new Set(registry.requests.map(({ path }) => path.slice(1)))
  expect([...asked].filter((name) => name in dependencies || name in devDependencies)).toHaveLength(3)
})
