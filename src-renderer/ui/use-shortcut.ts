import { useEffect } from 'react'

const OWNS_ITS_KEYS = 'dialog, textarea, input:not([type=radio], [type=checkbox])'

/** Acts on a plain key press, unless the user is typing or in a dialog. */
export function useShortcut(key: string | undefined, action: (() => void) | undefined): void {
  useEffect(() => {
    if (!key || !action) return undefined
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key.toLowerCase() !== key.toLowerCase() || event.ctrlKey || event.metaKey || event.altKey) return
      if (event.target instanceof Element && event.target.closest(OWNS_ITS_KEYS)) return
      event.preventDefault()
      action()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [key, action])
}
