import { expect, test } from 'vitest'
import { loadProject } from '../../../src-main/project/config.ts'
import { readEnvFile } from '../../../src-main/project/env-file.ts'
import { findProjectFolder } from '../../../src-main/project/project-folder.ts'
import { problemsFrom } from '../../shared/pack/support.ts'
import { project } from '../../support/project.ts'

test('the nearest settings file is used', () => {
  const settings = 'targets:\n  short: agent.py:f\n  long: {use: x, rate_limit: 5, env: {V: 1.10}, body: {n: 1.10}}'
  const { path } = project({ 'checkride.yaml': 'broken: [', 'a/checkride.yml': settings, 'a/b/c.txt': '' })
  expect(loadProject(path('a/b'))).toEqual({
    folder: path('a'),
    configFile: path('a/checkride.yml'),
    config: {
      logins: {},
      targets: {
        short: { use: 'agent.py:f' },
        long: { use: 'x', rate_limit: '5', env: { V: '1.10' }, body: { n: 1.1 } },
      },
    },
  })
})

test.each([[{}], [{ 'checkride.yaml': '# none yet' }], [{ 'checkride.yaml': 'targets:' }]])(
  '%j has no targets',
  (files) => {
    const { folder } = project(files)
    expect(loadProject(folder)).toMatchObject({ folder, config: { targets: {} } })
  },
)

test('the folder is found even when its settings are broken', () => {
  const { folder, path } = project({ 'checkride.yaml': 'a: [', 'sub/a': '' })
  expect(findProjectFolder(path('sub'))).toBe(folder)
})

test.each([
  ['target: {}', '1:1', 'did you mean "targets"?'],
  ['targets:\n  a: {timeout: 1}', '2:3', 'has no "use"'],
  ['targets:\n  a: {use: x, rate_limit: fast}', '2:15', 'not a rate'],
  ['targets:\n  a: {use: x, concurrency: 1.5}', '2:15', 'whole number'],
  ['targets:\n  a: {use: x, reply: {anser: b}}', '2:23', 'did you mean "answer"?'],
  ['targets:\n  a: {use: x, reply: {cost_usd: b}}', '2:23', 'did you mean "trace.cost_usd"?'],
  ['targets:\n  a:\n    use: x\n    body:\n      q: {{question}}', '5:11', 'in quotes'],
  ['targets:\n  a: x\n  a: y', '3:3', 'duplicate key'],
])('%j is refused at %s', (text, place, words) => {
  const problems = problemsFrom(() => loadProject(project({ 'checkride.yaml': text }).folder))
  expect(problems).toEqual([expect.stringContaining(words)])
  expect(problems[0]).toContain(`checkride.yaml:${place}: `)
})

test('two settings files in one folder are refused', () => {
  expect(() => loadProject(project({ 'checkride.yaml': '', 'checkride.yml': '' }).folder)).toThrow('merge the two')
})

test.each([
  ['absent', {}, {}],
  ['a Python environment', { '.env/pyvenv.cfg': '' }, {}],
  [
    'saved by PowerShell',
    { '.env': Buffer.from('\ufeffA=é\r\n# note\r\nexport B="x y"\r\n', 'utf16le') },
    { A: 'é', B: 'x y' },
  ],
])('.env is %s', (_, files, variables) => {
  expect(readEnvFile(project(files).folder)).toEqual(variables)
})
