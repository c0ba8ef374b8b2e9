const IS_MAC = navigator.platform.startsWith('Mac')

const SHOWN: Record<string, string> = IS_MAC
  ? { Mod: '⌘', Shift: '⇧', Escape: 'Esc', Enter: '↵' }
  : { Mod: 'Ctrl', Escape: 'Esc' }

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>

/** Whether a key press is the one that `keys` names, such as `Mod+Shift+O`. */
export function isPress(press: Press, keys: string | undefined): boolean {
  const parts = keys?.split('+') ?? []
  const key = parts.at(-1)
  if (key === undefined || press.altKey) return false
  if (parts.includes('Mod') ? !(IS_MAC ? press.metaKey : press.ctrlKey) : press.ctrlKey || press.metaKey) return false
  // Layouts differ in whether a sign or a digit needs Shift.
  if (/^\W$/.test(key)) return press.key === key
  if (/^\d$/.test(key)) return press.key === key || press.code === `Digit${key}`
  return press.key.toLowerCase() === key.toLowerCase() && press.shiftKey === parts.includes('Shift')
}

export function keysLabel(keys: string): string {
  return keys
    .split('+')
    .map((part) => SHOWN[part] ?? part)
    .join(IS_MAC ? '' : '+')
}

/** For `aria-keyshortcuts`. */
export function spokenKeys(keys: string | undefined): string | undefined {
  return keys?.replace('Mod', IS_MAC ? 'Meta' : 'Control')
}
