import { execFile, execFileSync } from 'node:child_process'
import { createPublicKey, generateKeyPairSync } from 'node:crypto'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { npmScript } from '../../setup/npm.js'
import { isolatedEnv } from '../support/cli.ts'
import { needsUnix } from '../support/platform.ts'
import { project, ROOT } from '../support/project.ts'
import { OFFICE, UNSURE_REPLY } from '../support/review.ts'
import { staticTask } from '../support/run.ts'
import { serve } from '../support/server.ts'

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc')
const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
const place = mkdtempSync(join(tmpdir(), 'checkride-installed-'))
const installed = join(place, 'node_modules/checkride')

/** By npm's own rules and code. `npm pack --dry-run` would also compress them all. */
async function packedFiles() {
  const fromNpm = createRequire(npmScript(process.execPath))
  const Arborist = fromNpm('@npmcli/arborist')
  return fromNpm('npm-packlist')(await new Arborist({ path: ROOT }).loadActual())
}

// As npm would install it, but with the dependencies linked from here, so that no registry is needed.
beforeAll(async () => {
  execFileSync(process.execPath, [TSC, '--project', 'tsconfig.library.json', '--checkers', '1'], { cwd: ROOT })
  for (const path of await packedFiles()) cpSync(join(ROOT, path), join(installed, path))
  for (const name of [...Object.keys(dependencies), '@types/node']) {
    mkdirSync(dirname(join(place, 'node_modules', name)), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules', name), join(place, 'node_modules', name))
  }
}, 120_000)
afterAll(() => rmSync(place, { recursive: true, force: true }))

function userProject(files) {
  const work = project(files)
  symlinkSync(join(place, 'node_modules'), work.path('node_modules'))
  const node = (args, env = {}) =>
    new Promise((resolve) => {
      const options = {
        cwd: work.folder,
        env: isolatedEnv(work.folder, { XDG_CACHE_HOME: work.path('cache'), ...env }),
      }
      execFile(process.execPath, args, options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr }),
      )
    })
  return { ...work, node, checkride: (args, env) => node([join(installed, 'bin/checkride.js'), ...args], env) }
}

test('the package is well under 100 MB with its dependencies', () => {
  const folders = [installed, ...Object.keys(dependencies).map((name) => join(ROOT, 'node_modules', name))]
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  expect(files.reduce((bytes, file) => bytes + statSync(file).size, 0)).toBeLessThan(80e6)
})

test('installed, "doctor --fix" leaves the package alone', async () => {
  const { checkride } = userProject()
  expect(await checkride(['doctor', '--fix'])).toMatchObject({ code: 0, output: expect.stringMatching(/OK +Browser/) })
  expect(readdirSync(installed)).not.toContain('.tools')
})

test('with no browser and no program on PATH, the demo tells the rest, and leaves runs to work with', async () => {
  const { checkride, ...work } = userProject()
  const env = { CHECKRIDE_BROWSER: 'gone', PATH: '' }
  const { code, output } = await checkride(['demo'], env)
  expect(code).toBe(0)
  expect(output).toMatch(/expected 35, got 155.+Turn 2 +It was order A-1002.+I have refunded \$35/s)
  expect(output).toMatch(
    /UNSURE hosting.+No browser was found.+doctor --fix.+Gate missed\..+fewer than --repeat 5.+Verified\./s,
  )
  expect(work.read('.checkride/demo/report.html')).toContain('<title>Worse')

  const clerk = '.checkride/demo/clerk.mjs'
  work.write(clerk, work.read(clerk).replace(/order\.refunded \+= Object.*/, 'order.refunded += price'))
  const [review, show] = [...output.matchAll(/^ {2}checkride (.+?) {2}/gm)].map(([, command]) => command.split(' '))
  const after = await Promise.all(
    [review, show, ['replay', 'demo-outcome', '--live']].map((args) => checkride(args, env)),
  )
  expect(after).toMatchObject([
    { code: 0, output: expect.stringContaining('1 unsure attempt') },
    { code: 0, output: expect.stringContaining('FAIL no-flights  loop') },
    { code: 0, output: expect.stringContaining('1 of 1 passed') },
  ])
})

test('the library loads, runs, compares and verifies, and its types hold under strict checking', async () => {
  const { node, checkride, write } = userProject({
    'package.json': { type: 'module' },
    'tsconfig.json': { compilerOptions: { module: 'nodenext', strict: true, noEmit: true, types: ['node'] } },
    'pack.json': [staticTask('colour', 'blue')],
    'agent.js': "export const old = () => 'blue'\nexport const changed = () => 'red'",
    'use.ts': `
      import { compare, loadPack, run, UserError } from 'checkride'
      const before = await run({ packs: ['pack.json'], target: 'agent.js:old' })
      const after = await run({ packs: ['pack.json'], target: 'agent.js:changed' })
      const { passed, regressions } = await compare(before, after)
      // @ts-expect-error: a misspelt option
      const refused = await run({ packs: ['pack.json'], target: 'agent.js:old', repeats: 2 }).catch((error) => error)
      const seen = [loadPack('pack.json').tasks[0]?.id, before.passed, after.attempts[0]?.verdict, passed, regressions.length]
      console.log(JSON.stringify([...seen, refused instanceof UserError]))`,
  })
  expect(await node([TSC])).toEqual({ code: 0, output: '' })
  expect((await node(['--experimental-strip-types', '--no-warnings', 'use.ts'])).output).toBe(
    '["colour",true,"wrong_value",false,1,true]\n',
  )

  await checkride(['export', 'latest', '--output', 'run.checkride'])
  write('check.js', "import { verify } from 'checkride'\nconsole.log(String((await verify('run.checkride')).verified))")
  expect((await node(['check.js'])).output).toBe('true\n')
  expect((await node(['check.js'], { CHECKRIDE_HOME: join(place, 'stranger') })).output).toBe('false\n')
})

test('the action gates on the cached baseline, writes the summary, and keeps the key from the agent', async () => {
  needsUnix('a Unix shell')
  cpSync(join(ROOT, 'scripts/action.js'), join(installed, 'scripts/action.js'))
  const replies = { a: 'yes', b: 'no' }
  const agent = await serve(({ json }) => replies[json.task.id])
  const busy = await serve(({ json }, response) =>
    json.task.id === 'a' ? 'yes' : response.writeHead(429, { 'retry-after': '9999' }).end(),
  )
  const work = userProject({ 'my packs/pack.json': [staticTask('a', 'yes'), staticTask('b', 'yes')] })
  const INPUT_SIGNING_KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })
  const job = async (INPUT_TARGET = agent.url, more = {}) => {
    for (const file of ['outputs', 'summary']) work.write(file, '')
    const runner = {
      RUNNER_TEMP: work.path('temp'),
      GITHUB_OUTPUT: work.path('outputs'),
      GITHUB_STEP_SUMMARY: work.path('summary'),
    }
    const { code } = await work.node([join(installed, 'scripts/action.js')], {
      ...runner,
      INPUT_PACKS: 'my packs\n',
      INPUT_TARGET,
      INPUT_SIGNING_KEY,
      INPUT_ARGS: '--max-unpaired 0',
      ...more,
    })
    return [code, ...work.read('outputs').match(/^(result|measured).*/gm)]
  }
  expect(await job()).toEqual([1, 'result=missed', 'measured=true'])
  expect(work.read('summary')).toContain('no results to compare with')
  expect(await job(agent.url, { INPUT_ARGS: '--only a' })).toEqual([0, 'result=met'])
  expect(await job(busy.url, { INPUT_ACCEPT: 'true' })).toEqual([2, 'result=inconclusive'])
  expect(work.read('summary')).toContain('not kept as the baseline')
  const worse = 'cmd:printenv INPUT_SIGNING_KEY CHECKRIDE_SIGNING_KEY > seen; echo no'
  expect(await job(worse)).toEqual([1, 'result=missed'])
  expect([work.read('seen'), work.read('summary')]).toEqual(['', expect.stringMatching(/worse|regress/i)])
  work.write('key.pem', createPublicKey(INPUT_SIGNING_KEY).export({ type: 'spki', format: 'pem' }))
  expect(await work.checkride(['verify', 'temp/checkride/run.checkride', '--key', 'key.pem'])).toMatchObject({
    code: 0,
  })
  Object.assign(replies, { a: 'no', b: 'yes' })
  expect(await job(agent.url, { INPUT_ACCEPT: 'true' })).toEqual([1, 'result=missed', 'measured=true'])
  expect(await job()).toEqual([0, 'result=met', 'measured=true'])
  work.write('my packs/office.json', [OFFICE])
  replies.office = UNSURE_REPLY
  expect(await job()).toEqual([2, 'result=inconclusive'])
  expect([work.read('outputs'), work.read('summary')]).toEqual([
    expect.stringContaining('unsure=1'),
    expect.stringContaining('review results.jsonl'),
  ])
  await work.checkride(['review', 'temp/checkride/results.jsonl', 'office', '--pass'])
  expect(await job()).toEqual([0, 'result=met', 'measured=true'])
  expect(await job('missing.py:answer')).toEqual([2, 'result=inconclusive'])
}, 180_000)
