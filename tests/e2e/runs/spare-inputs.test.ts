import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'

const PACK = 'id,question,ground_truth.method,ground_truth.value\nprice,How much?,static,20\n'

test.each([
  [['run', 'tasks.csv', '--target', 'builtin:reference']],
  [['import', 'chat.json', '--pack', 'tasks.csv']],
  [['regrade', 'latest', '--pack', 'tasks.csv']],
])('%j does not write its output over the pack', async (args) => {
  const work = project({ 'tasks.csv': PACK })
  const { code, stderr } = await cli(work, [...args, '--csv', './tasks.csv'])
  expect(stderr).toContain('--csv would replace it')
  expect(code).toBe(2)
  expect(work.read('tasks.csv')).toBe(PACK)
})
