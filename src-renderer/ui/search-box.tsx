import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useRef } from 'react'
import { useCommand } from './commands.ts'

interface SearchBoxProps {
  label: string
  value: string
  onChange: (value: string) => void
}

/** Searches the screen's list: the down arrow or Enter goes on to it, and so does Escape, after clearing the search. */
export function SearchBox({ label, value, onChange }: SearchBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  useCommand('search', () => input.current?.select())

  function onKeyDown(event: KeyboardEvent): void {
    if (!['Escape', 'ArrowDown', 'Enter'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Escape') onChange('')
    input.current?.closest('main')?.querySelector<HTMLElement>('[role=listbox]')?.focus()
  }

  return (
    <div className="search">
      <Search />
      <input
        ref={input}
        className="input"
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {value === '' && <kbd aria-hidden>/</kbd>}
    </div>
  )
}
