import { expect, test } from 'vitest'
import { setQuarantine } from '../../../src-main/service/viewing/quarantine.ts'
import { project } from '../../support/project.ts'

const line = (id, more = '') => `{"id": "${id}", "question": "Why?", "expect": {"contains": "so"}${more}}\n`

test.each([
  ['p.jsonl', line('a') + line('b'), line('a') + line('b', ', "quarantine": "Down; \\"soon\\""'), null],
  [
    'p.csv',
    '\ufeffOur tasks\r\nId;Question;expect.contains\r\na;"Why,\r\nthen?";="007"\r\n\r\n# Note\r\nb;Why?;so\r\n',
    '\ufeffOur tasks\r\nId;Question;expect.contains;quarantine\r\na;"Why,\r\nthen?";="007";\r\n\r\n# Note\r\nb;Why?;so;"Down; ""soon"""\r\n',
    '\ufeffOur tasks\r\nId;Question;expect.contains;quarantine\r\na;"Why,\r\nthen?";="007";\r\n\r\n# Note\r\nb;Why?;so;\r\n',
  ],
  [
    'p.tsv',
    'Quarantine\tid\tquestion\texpect.contains\nOld\ta\tb\tso\n\tb\tWhy?\tso',
    'Quarantine\tid\tquestion\texpect.contains\nOld\ta\tb\tso\n"Down; ""soon"""\tb\tWhy?\tso',
    null,
  ],
  [
    'p.csv',
    'id,question,expect.contains,notes,quarantine\nb,Why?,so\n',
    'id,question,expect.contains,notes,quarantine\nb,Why?,so,,"Down; ""soon"""\n',
    'id,question,expect.contains,notes,quarantine\nb,Why?,so,,\n',
  ],
])('a task is quarantined in %s, and nothing else is touched (%#)', async (file, before, during, after) => {
  const work = project({ [file]: before })
  await setQuarantine(work.folder, file, 'b', 'Down; "soon"')
  expect(work.read(file)).toBe(during)
  await setQuarantine(work.folder, file, 'b', null)
  expect(work.read(file)).toBe(after ?? before)
})
