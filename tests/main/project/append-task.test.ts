import { expect, test } from 'vitest'
import { withTask } from '../../../src-main/project/append-task.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'

const TASK = {
  id: 'new',
  question: 'Type "007": then\nstop # here',
  browser: { fixture: 'shop', checkpoints: [{ id: 'code', find: { label: 'Code, in {full}' }, value: '007' }] },
}
const OLD = '{id: old, question: Why?, expect: {contains: because}}'
const OLD_JSON = JSON.stringify({ id: 'old', question: 'Why?', expect: { contains: 'because' } })

test.each([
  ['p.yaml', `# Top\nname: x   # spaced\ntasks:\n    # First\n    - ${OLD} # beside\n`],
  ['p.yaml', `tasks:\n- ${OLD}\n\n# After\nversion: 1.10\n`],
  ['p.yaml', '- id: old\n  question: Why?\n  expect:\n    contains: |\n      because\n# End'],
  ['p.yaml', `tasks:\r\n  - ${OLD}\r\n  # - id: parked\r\n`],
  ['p.yaml', `tasks:\n  - ${OLD}`],
])('adds only lines to a block list: %#', (file, text) => {
  const grown = withTask(file, text, TASK)
  expect(parsePack(grown, file).tasks).toMatchObject([{ id: 'old' }, TASK])
  const lines = grown.split('\n')
  let next = 0
  for (const line of text.split('\n').filter(Boolean)) {
    next = lines.indexOf(line, next) + 1
    expect(next, line).toBeGreaterThan(0)
  }
})

test.each([
  ['p.yaml', `# Kept\ntasks: [${OLD}]\n`],
  ['p.yaml', '# Top\nid: old # Kept\nquestion: Why?\nexpect: {contains: because}\n'],
  ['p.json', `{"tasks": [${OLD_JSON}]}`],
  ['p.json', `[${OLD_JSON}]`],
  ['p.json', OLD_JSON],
])('grows any other shape of pack: %#', (file, text) => {
  const grown = withTask(file, text, TASK)
  expect(parsePack(grown, file).tasks).toMatchObject([{ id: 'old' }, TASK])
  expect(grown.includes('# Kept')).toBe(file === 'p.yaml')
})

test.each(['shop.yaml', 'shop.json'])('starts %s', (file) => {
  expect(parsePack(withTask(file, null, TASK), file)).toMatchObject({ name: 'shop', version: '0.1.0', tasks: [TASK] })
})
