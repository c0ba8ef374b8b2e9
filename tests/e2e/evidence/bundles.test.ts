import { spawnSync } from 'node:child_process'
import { generateKeyPairSync } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { load } from 'cheerio'
import { expect, test } from 'vitest'
import { linesOf, unzip } from '../../support/bundle.ts'
import { cli, startWarmCli } from '../../support/cli.ts'
import { isWindows, needsUnix } from '../../support/platform.ts'
import { project, ROOT } from '../../support/project.ts'
import { runTasks, staticTask } from '../../support/run.ts'
import { serve } from '../../support/server.ts'

const TASKS = [staticTask('capital', 'Paris'), staticTask('river', 'Seine')]
const EXPORT = ['export', 'latest', '--output', 'b.checkride']
const hasOpenssl3 = /^OpenSSL [3-9]/.test(spawnSync('openssl', ['version']).stdout?.toString() ?? '')

async function exported(env = {}) {
  const agent = await serve(() => 'Paris')
  const { work, attempts } = await runTasks(TASKS, agent.url, { args: ['--name', 'first'] })
  const result = await cli(work, EXPORT, env)
  expect(result.code).toBe(0)
  return { work, attempts, agent, bundle: work.path('b.checkride'), fingerprint: /[0-9a-f]{64}/.exec(result.stdout)[0] }
}

test('a failed run verifies for its signer, and for a stranger once the key is trusted', async () => {
  const { work, attempts, bundle, fingerprint } = await exported()
  if (!isWindows) expect(statSync(work.path('.home/signing-key.pem')).mode & 0o777).toBe(0o600)
  expect(linesOf(await unzip(bundle), 'attempts.jsonl')).toEqual(attempts)
  expect(await cli(work, ['verify', bundle])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 of 2 passed; gate missed'),
  })

  const stranger = project({ 'them.pem': (await cli(work, ['keys', 'export'])).stdout.replaceAll('\n', '\r\n') })
  expect(await cli(stranger, ['verify', bundle])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(fingerprint),
  })
  expect((await cli(stranger, ['verify', bundle, '--key', 'them.pem'])).code).toBe(0)
  expect(readdirSync(stranger.folder)).toEqual(['them.pem'])

  await cli(stranger, ['keys', 'trust', 'them.pem', '--name', 'them'])
  expect((await cli(stranger, ['keys', 'list'])).stdout).toMatch(new RegExp(`trusted +${fingerprint} +them`))
  expect((await cli(stranger, ['verify', bundle])).code).toBe(0)
  await cli(stranger, ['keys', 'untrust', 'them'])
  expect((await cli(stranger, ['verify', bundle])).code).toBe(1)

  const wrongHalf = await cli(stranger, ['keys', 'trust', work.path('.home/signing-key.pem')])
  expect(wrongHalf).toMatchObject({ code: 2, stderr: expect.stringContaining('this is a private key') })
  stranger.write('cut.checkride', readFileSync(bundle).subarray(0, 2000))
  expect(await cli(stranger, ['verify', 'cut.checkride'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not a whole zip'),
  })
})

test.skipIf(!hasOpenssl3)('the commands in the report and the docs check a bundle with openssl alone', async () => {
  needsUnix('a Unix shell')
  const { privateKey } = generateKeyPairSync('ed25519')
  const CHECKRIDE_SIGNING_KEY = privateKey.export({ type: 'pkcs8', format: 'pem' }).replaceAll('\n', '\\n')
  const { work, bundle, fingerprint } = await exported({ CHECKRIDE_SIGNING_KEY })
  expect(existsSync(work.path('.home/signing-key.pem'))).toBe(false)

  const files = Object.fromEntries(await unzip(bundle))
  const report = load(String(files['report.html']))
  const commands = report('pre:contains("openssl pkeyutl")').text()
  expect(report.text()).toContain(fingerprint)
  expect(readFileSync(`${ROOT}/docs/reference/bundles.md`, 'utf8')).toContain(commands)

  const check = (changes) =>
    spawnSync('sh', ['-ec', commands], { cwd: project({ ...files, ...changes }).folder, encoding: 'utf8' })
  const good = check({})
  expect(good.status).toBe(0)
  expect(good.stdout).toMatch(new RegExp(`Signature Verified Successfully\n.*${fingerprint}\n`))
  expect(good.stdout.match(/: OK$/gm)).toHaveLength(Object.keys(files).length - 1)
  expect(check({ 'summary.json': '{}' })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('summary.json: FAILED'),
  })
  const otherKey = generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' })
  expect(check({ 'key.pem': otherKey })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Verification Failure'),
  })
})

test('a bundle holds no path of this machine and no credential, and still verifies', async () => {
  const site = await serve(() => ({ n: 3 }))
  const agent = `export function ask(question, task) {
    console.log('working in', process.cwd(), process.env.CHECKRIDE_SIGNING_KEY)
    if (task.id === 'crash') throw new Error('cannot read ' + process.cwd() + '/notes.txt')
    const parameters = { user: 'pat', password: 'typed-by-the-agent' }
    return { answer: '3', tool_calls: [{ tool_name: 'sign_in', parameters: JSON.stringify(parameters), response: { token: 'given-by-the-tool' } }] }
  }`
  const truth = {
    method: 'http_json',
    url: `${site.url}/?api_key=written-in-the-pack`,
    field: 'n',
    headers: { Authorization: 'Bearer ${SITE_TOKEN}' },
  }
  const work = project({
    'agent.mjs': agent,
    'pack.json': [
      { id: 'count', question: 'How many?', ground_truth: truth },
      {
        id: 'sign-in',
        question: 'Sign in.',
        expected_tools: [{ name: 'sign_in', args: { password: 'typed-by-the-agent' } }],
      },
      staticTask('crash', '3'),
    ],
  })
  const CHECKRIDE_SIGNING_KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })
  const env = { SITE_TOKEN: 'from-the-environment', CHECKRIDE_SIGNING_KEY }
  await cli(
    work,
    ['run', work.path('pack.json'), '--target', `${work.path('agent.mjs')}:ask`, '--meta', 'token=in-the-meta'],
    env,
  )
  await cli(work, EXPORT, env)

  const files = await unzip(work.path('b.checkride'))
  expect(linesOf(files, 'attempts.jsonl').map(({ verdict }) => verdict)).toEqual(['correct', 'correct', 'agent_error'])
  const everything = [...files.values()].join('\n')
  const secrets = [
    'typed-by-the-agent',
    'given-by-the-tool',
    'written-in-the-pack',
    'from-the-environment',
    'in-the-meta',
  ]
  for (const hidden of [work.folder, ROOT, CHECKRIDE_SIGNING_KEY.split('\n')[1], ...secrets])
    expect(everything).not.toContain(hidden)
  expect(everything).toContain('cannot read ./notes.txt')
  expect((await cli(work, ['verify', 'b.checkride'], env)).code).toBe(0)
})

test('a bundle is a run to every command, and importing it twice makes one', async () => {
  const { work, attempts, agent } = await exported()
  const worse = await serve(() => 'Rome')
  await cli(work, ['run', 'pack.json', '--target', worse.url])
  await cli(work, ['export', 'b.checkride', 'latest', '--output', 'two.checkride'])
  const there = project({ 'two.checkride': readFileSync(work.path('two.checkride')) })

  const [shown] = JSON.parse((await cli(there, ['show', 'two.checkride#baseline', 'river', '--json'])).stdout)
  expect(shown).toMatchObject({ attempt: attempts[1], evidence: { turns: [{ reply: { answer: 'Paris' } }] } })
  const compared = await cli(there, ['compare', 'two.checkride#baseline', 'two.checkride', '--fail-on-regression'])
  expect(compared).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('capital'),
    stderr: expect.stringContaining('signer is unknown'),
  })
  expect(existsSync(there.path('.checkride'))).toBe(false)

  expect((await cli(there, ['import', 'two.checkride', '--output', 'all.jsonl'])).code).toBe(0)
  expect(there.lines('all.jsonl')).toHaveLength(4)
  expect((await cli(there, ['import', 'two.checkride', work.path('b.checkride')])).stdout).toContain(
    'already in the store',
  )
  const runs = JSON.parse((await cli(there, ['runs', '--json'])).stdout)
  expect(runs.map(({ name, passed, origin }) => [name, passed, origin.signer.length])).toEqual([
    [null, 0, 64],
    ['first', 1, 64],
  ])

  await cli(work, ['run', 'pack.json', '--target', worse.url, '--name', 'first'])
  await cli(work, ['export', 'first', '--output', 'namesake.checkride'])
  expect((await cli(there, ['import', work.path('namesake.checkride')])).output).toMatch(
    /Another run here is called "first".*signer is unknown/s,
  )

  const live = await cli(there, ['replay', 'first', '--live'])
  expect(live).toMatchObject({ code: 2, stderr: expect.stringContaining('nothing that was imported is ever executed') })
  expect(agent.requests).toHaveLength(2)
})

test('a refused bundle is not imported, nor is anything beside it', async () => {
  const { work, bundle } = await exported()
  const bytes = readFileSync(bundle)
  bytes[bytes.indexOf('attempts.jsonl') + 60] ^= 1
  const there = project({ 'bad.checkride': bytes })
  const result = await cli(there, ['import', work.path('b.checkride'), 'bad.checkride'])
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('bad.checkride: attempts.jsonl') })
  expect(existsSync(there.path('.checkride'))).toBe(false)
})

test('an unfinished run and a results file are not exported, and what was there stays', async () => {
  const agent = await serve(({ count }) => (count === 1 ? 'Paris' : undefined))
  const work = project({ 'pack.json': TASKS, 'b.checkride': 'earlier', 'out.jsonl': '' })
  const { kill, done } = startWarmCli(work, ['run', 'pack.json', '--target', agent.url, '--concurrency', '1'])
  await expect.poll(() => agent.requests.length, { timeout: 50_000 }).toBe(2)
  kill('SIGINT')
  await done
  expect(await cli(work, EXPORT)).toMatchObject({ code: 2, stderr: expect.stringContaining('checkride resume') })
  const fromFile = await cli(work, ['export', 'out.jsonl', '--output', 'b.checkride'])
  expect(fromFile).toMatchObject({ code: 2, stderr: expect.stringContaining('needs the evidence') })
  expect(work.read('b.checkride')).toBe('earlier')
})
