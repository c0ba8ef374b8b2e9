import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../support/project.ts'
import { addPrograms, checkout, startNode } from './support.ts'

const BUILD = `mkdir -p out/main && echo 'console.log(process.cwd(), ...process.argv.slice(2)); process.exitCode = 3' > out/main/cli.js`
const CHECKS = ['lint', 'typecheck', 'check:imports', 'check:dead-code']

/** A checkout with nothing to install, whose build, checks and Electron are stand-ins. Vitest is the real one. */
function prepared({ scripts = {}, files = {}, electron = 'echo "$PWD" "$@" "$ELECTRON_RUN_AS_NODE"' } = {}) {
  const checks = Object.fromEntries(CHECKS.map((name) => [name, `echo ran ${name}`]))
  const copy = checkout({
    'package.json': { type: 'module', scripts: { build: BUILD, ...checks, ...scripts } },
    'package-lock.json': { packages: {} },
    'work/packs/pack.yaml': '',
    ...files,
  })
  mkdirSync(copy.path('node_modules'))
  symlinkSync(join(ROOT, 'node_modules/vitest'), copy.path('node_modules/vitest'))
  addPrograms(copy, {
    '.tools/electron/electron': electron,
    'programs/chromium': '',
    'programs/python3': '',
    'programs/redis-server': '',
    'programs/initdb': '',
    'programs/fc-list': 'echo Sans',
    'programs/unshare': 'exit 1',
  })
  const defaults = {
    PATH: `${copy.path('programs')}:${process.env.PATH}`,
    DISPLAY: ':0',
    INIT_CWD: copy.path('work'),
    CHECKRIDE_BROWSER: '',
    ELECTRON_OVERRIDE_DIST_PATH: '',
  }
  const command = (name, args = [], { uid = 1000, ...env } = {}) => {
    const user = `data:text/javascript,process.getuid = () => ${uid}`
    return startNode(copy, ['--import', user, `scripts/${name}.js`, ...args], { ...defaults, ...env }).done
  }
  return { ...copy, command }
}

describe.runIf(process.platform === 'linux')('npm start', () => {
  test('with no display it points to the terminal before setting anything up', async () => {
    const { command, path } = prepared()
    const { code, stderr } = await command('start', [], { DISPLAY: '', WAYLAND_DISPLAY: '' })
    expect(code).toBe(2)
    expect(stderr).toMatch(/needs a display.*npm run demo/s)
    expect(existsSync(path('.tools/locks'))).toBe(false)
  })

  test.each([
    { why: 'the folder that npm was started in', args: [], opens: 'work' },
    { why: 'the folder that was named', args: ['packs'], opens: 'work/packs' },
    { why: 'without the sandbox only for root', args: [], uid: 0, opens: 'work --no-sandbox' },
  ])('it opens $why', async ({ args, uid, opens }) => {
    const { command, folder } = prepared()
    const { code, stdout } = await command('start', args, { uid, ELECTRON_RUN_AS_NODE: '1' })
    expect({ code, stdout }).toEqual({ code: 0, stdout: `${folder} . ${folder}/${opens} \n` })
  })

  test.each([
    { why: 'a folder that is not there', args: ['gone'], says: 'gone is not a folder' },
    { why: 'a wrong override', env: { ELECTRON_OVERRIDE_DIST_PATH: 'gone' }, says: 'is gone, which holds no electron' },
  ])('$why is refused', async ({ args, env, says }) => {
    expect(await prepared().command('start', args, env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(says),
    })
  })

  test('when the sandbox cannot start, it gives the remedy', async () => {
    const { command } = prepared({ electron: 'exit 133', files: { '.tools/electron/chrome-sandbox': '' } })
    expect((await command('start')).stderr).toMatch(/sudo chown root .* && sudo chmod 4755 '.*chrome-sandbox'/)
  })
})

describe.runIf(process.platform === 'linux')('npm run demo', () => {
  test('it builds once, needs no Electron, and passes arguments and the exit code on', async () => {
    const { command, path } = prepared()
    rmSync(path('.tools'), { recursive: true })
    const result = { code: 3, stdout: `${path('work')} demo --keep\n` }
    expect(await command('demo', ['--keep'])).toEqual({ ...result, stderr: 'setup: building\n' })
    expect(await command('demo', ['--keep'])).toEqual({ ...result, stderr: '' })
  })
})

describe.runIf(process.platform === 'linux')('npm test', () => {
  const testFile = (body) => `import { test } from 'vitest'\n${body}`
  const good = { 'good.test.js': testFile(`test('a', () => {}); test('b', () => {}); test.skip('c', () => {})`) }
  const bad = {
    'failing.test.js': testFile(`test('d', () => { throw new Error('no') })`),
    'unloadable.test.js': 'import "./gone.js"',
  }

  test.each([
    { why: 'a filter', files: { ...good, ...bad }, args: ['good'], code: 0, line: '2 passed, 0 failed, 1 skipped' },
    {
      why: 'two failed stages, a failed test and a broken file',
      files: { ...good, ...bad },
      scripts: { build: 'exit 1', lint: 'echo ran lint; exit 1' },
      code: 1,
      line: '2 passed, 4 failed, 1 skipped',
    },
  ])('with $why every stage runs, and the last line is "$line"', async ({ files, scripts, args, code, line }) => {
    const result = await prepared({ files, scripts }).command('test', args)
    expect(result.stdout.match(/(?<=^ran ).*/gm)).toEqual(CHECKS)
    expect(result.stdout.split('\n').slice(-2)).toEqual([line, ''])
    expect(result.code).toBe(code)
  })

  test('a failed set-up is a failure', async () => {
    const { code, stdout, stderr } = await prepared().command('test', [], { CHECKRIDE_BROWSER: 'gone' })
    expect(stderr).toContain('CHECKRIDE_BROWSER is gone')
    expect(stdout).toMatch(/\n0 passed, 1 failed\n$/)
    expect(code).toBe(1)
  })
})
