import { expect, test } from 'vitest'
import { isPress } from '../../src-renderer/ui/keys.ts'
import { COMMANDS } from '../../src-shared/commands.ts'

const mod = process.platform === 'darwin' ? 'metaKey' : 'ctrlKey'
const press = (key, held = {}) => ({
  key,
  code: '',
  ctrlKey: false,
  metaKey: false,
  shiftKey: false,
  altKey: false,
  ...held,
})

test.each([
  ['R', press('r'), true],
  ['R', press('R'), true],
  ['R', press('R', { shiftKey: true }), false],
  ['R', press('r', { [mod]: true }), false],
  ['Shift+R', press('R', { shiftKey: true }), true],
  ['Mod+O', press('O', { [mod]: true, shiftKey: true }), false],
  ['Mod+K', press('k'), false],
  ['Mod+K', press('k', { [mod]: true, altKey: true }), false],
  ['/', press('/', { shiftKey: true }), true],
  ['Mod+1', press('&', { [mod]: true, code: 'Digit1' }), true],
])('%s is pressed by %j: %s', (keys, event, expected) => {
  expect(isPress(event, keys)).toBe(expected)
})

test('no two commands of one screen share their keys', () => {
  const all = Object.values(COMMANDS)
  for (const place of new Set(all.map((command) => command.place))) {
    const keys = all.filter((command) => [place, 'Anywhere'].includes(command.place)).flatMap(({ keys }) => keys ?? [])
    expect(keys).toEqual([...new Set(keys)])
  }
})
