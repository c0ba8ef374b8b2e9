import './editing.css'
import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <button type="button" className="button icon-only" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  )
}

export interface MenuItem {
  label: string
  hint?: string | undefined
  disabled?: boolean
  run: () => void
}

interface MenuProps {
  label: string
  icon: LucideIcon
  /** What the button says. Without it, the button is its icon. */
  children?: ReactNode
  items: MenuItem[]
}

const EDGE = 8

function place(menu: HTMLElement, { left, top, bottom }: DOMRect): void {
  const { offsetWidth, offsetHeight } = menu
  const fitsBelow = bottom + offsetHeight + EDGE < innerHeight
  menu.style.left = `${Math.min(left, innerWidth - offsetWidth - EDGE)}px`
  menu.style.top = `${fitsBelow ? bottom + 2 : Math.max(EDGE, top - offsetHeight - 2)}px`
}

export function Menu({ label, icon: Icon, children, items }: MenuProps): ReactNode {
  const id = useId()
  const [open, setOpen] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  const menu = useRef<HTMLDivElement>(null)
  const choices = (): HTMLElement[] => [...(menu.current?.querySelectorAll<HTMLElement>('button:enabled') ?? [])]

  function toggled(isOpen: boolean): void {
    flushSync(() => setOpen(isOpen))
    if (!isOpen || !menu.current || !button.current) return
    place(menu.current, button.current.getBoundingClientRect())
    choices()[0]?.focus()
  }

  function close(): void {
    menu.current?.hidePopover()
    button.current?.focus()
  }

  function onKeyDown(event: KeyboardEvent): void {
    const all = choices()
    const at = all.indexOf(document.activeElement as HTMLElement)
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key]
    if (event.key === 'Escape' || event.key === 'Tab') close()
    if (next !== undefined) all.at(next)?.focus()
    if (next !== undefined || event.key === 'Escape') event.preventDefault()
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        className={children ? 'button quiet' : 'button icon-only'}
        aria-label={label}
        title={children ? undefined : label}
        aria-haspopup="menu"
        aria-expanded={open}
        popoverTarget={id}
      >
        <Icon />
        {children}
      </button>
      <div
        ref={menu}
        id={id}
        className="choice-menu"
        popover="auto"
        role="menu"
        aria-label={label}
        data-open={open}
        onToggle={({ newState }) => toggled(newState === 'open')}
        onKeyDown={onKeyDown}
      >
        {open &&
          items.map(({ label: name, hint, disabled, run }) => (
            <button
              key={name}
              type="button"
              role="menuitem"
              disabled={disabled}
              onClick={() => {
                close()
                run()
              }}
            >
              {name} {hint && <span className="muted small">{hint}</span>}
            </button>
          ))}
      </div>
    </>
  )
}
