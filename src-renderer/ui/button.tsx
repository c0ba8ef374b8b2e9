import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { useShortcut } from './use-shortcut.ts'

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  tone?: 'plain' | 'primary' | 'quiet'
  icon?: LucideIcon
  /** A key that presses the button from anywhere on the screen. The button shows it. */
  shortcut?: string
  onClick?: () => void
}

export function Button({ tone = 'plain', icon: Icon, shortcut, children, onClick, ...rest }: ButtonProps): ReactNode {
  useShortcut(shortcut, rest.disabled ? undefined : onClick)
  return (
    <button type="button" className={`button ${tone}`} aria-keyshortcuts={shortcut} onClick={onClick} {...rest}>
      {Icon && <Icon />}
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  )
}
