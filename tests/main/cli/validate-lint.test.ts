import { stripVTControlCharacters } from 'node:util'
import { expect, test, vi } from 'vitest'
import { lint } from '../../../src-main/cli/commands/lint.ts'
import { validate } from '../../../src-main/cli/commands/validate.ts'
import { project } from '../../support/project.ts'

const CLEAN = 'version: 1\ntasks: [{id: a, question: q, expect: {contains: x}}]'
const FRAGILE = 'version: 1\ntasks: [{id: "a\\e[2J", question: q, stability: volatile, expect: {contains: x}}]'

async function runIn(files, command) {
  const { folder } = project(files)
  vi.spyOn(process, 'cwd').mockReturnValue(folder)
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true)
  try {
    const code = await command()
    return { code, output: stripVTControlCharacters(write.mock.calls.map(([text]) => text).join('')) }
  } finally {
    vi.restoreAllMocks()
  }
}

test('validate lists what it read and what it left out', async () => {
  expect(await runIn({ 'p.yaml': CLEAN, 'data.json': { a: 1 } }, () => validate(['.']))).toEqual({
    code: 0,
    output: 'ok  p.yaml  1 task\n--  data.json  left out: not a pack\n1 pack with 1 task: valid.\n',
  })
})

test('validate checks a settings file that is named', async () => {
  const check = (text) => runIn({ 'checkride.yaml': text }, () => validate(['checkride.yaml']))
  expect((await check('targets: {a: x}')).output).toBe('ok  checkride.yaml  1 target\n')
  await expect(check('targets: {a: {}}')).rejects.toThrow('has no "use"')
})

test.each([
  [CLEAN, true, 0, 'no warnings'],
  [FRAGILE, false, 0, 'p.yaml:2:37: warning: a\\u001b[2J: a volatile task'],
  [FRAGILE, true, 1, '1 warning.'],
])('lint of %j with strict %s exits %i', async (text, strict, code, words) => {
  expect(await runIn({ 'p.yaml': text }, () => lint(['p.yaml'], { strict }))).toEqual({
    code,
    output: expect.stringContaining(words),
  })
})

test('lint refuses an invalid pack', async () => {
  await expect(runIn({ 'p.yaml': 'tasks: []' }, () => lint(['p.yaml'], {}))).rejects.toThrow('has no tasks')
})
