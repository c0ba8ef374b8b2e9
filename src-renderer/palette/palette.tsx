import './palette.css'
import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import { searchFor } from '../../src-shared/text/search.ts'
import { useOtherFolders } from '../app/folder-menu.tsx'
import { useWorkspace } from '../app/workspace-store.ts'
import { refreshRuns, useRuns } from '../runs/store.ts'
import { Keys } from '../ui/button.tsx'
import { useCommand } from '../ui/commands.ts'
import { useModal } from '../ui/dialog.tsx'
import { type Entry, entriesOf } from './entries.ts'

const MOST_SHOWN = 50

/** Titles that begin with the search come first, then those that hold it, then matches elsewhere. */
function search(entries: Entry[], typed: string): Entry[] {
  const matches = searchFor(typed)
  const start = typed.trim().toLowerCase()
  const rank = ({ title }: Entry): number => (title.toLowerCase().startsWith(start) ? 0 : matches(title) ? 1 : 2)
  const found = entries.filter(({ title, kind, note = '', words = '' }) => matches(`${title} ${kind} ${note} ${words}`))
  const ranks = Map.groupBy(found, rank)
  return [0, 1, 2].flatMap((one) => ranks.get(one)?.slice(0, MOST_SHOWN) ?? []).slice(0, MOST_SHOWN)
}

const scrollIntoView = (option: HTMLElement | null): void => option?.scrollIntoView({ block: 'nearest' })

function OpenPalette({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId()
  const dialog = useModal()
  const runs = useRuns((state) => state.runs)
  const workspace = useWorkspace((state) => state.workspace)
  const folders = useOtherFolders()
  const [typed, setTyped] = useState('')
  const [place, setPlace] = useState(0)
  const entries = useMemo(() => entriesOf(runs ?? [], workspace, folders), [runs, workspace, folders])
  const found = useMemo(() => search(entries, typed), [entries, typed])
  useEffect(refreshRuns, [])

  function choose(entry: Entry | undefined): void {
    if (!entry) return
    // Closed first, so that the entry can move the focus.
    flushSync(onClose)
    entry.run()
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key]
    if (step === undefined || found.length === 0) return
    event.preventDefault()
    if (step === 0) choose(found[place])
    else setPlace((place + step + found.length) % found.length)
  }

  return (
    <dialog ref={dialog} className="dialog palette" aria-label="Go to anything" closedby="any" onCancel={onClose}>
      <div className="inline">
        <Search />
        <input
          role="combobox"
          aria-label="Go to anything"
          aria-expanded={found.length > 0}
          aria-controls={id}
          aria-activedescendant={found[place] && `${id}-${place}`}
          placeholder="Search commands, runs, tasks, packs and targets"
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value)
            setPlace(0)
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div id={id} role="listbox" aria-label="Matches" hidden={found.length === 0}>
        {found.map((entry, index) => (
          // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the input holds the focus and takes the keys
          <div
            key={`${entry.kind} ${entry.key}`}
            id={`${id}-${index}`}
            ref={index === place ? scrollIntoView : undefined}
            className="inline"
            role="option"
            aria-selected={index === place}
            onPointerMove={() => setPlace(index)}
            onClick={() => choose(entry)}
          >
            <entry.icon />
            <span className="truncate">{entry.title}</span>
            <span className="palette-note muted small truncate">{entry.note}</span>
            {entry.command ? <Keys command={entry.command} /> : <span className="tag">{entry.kind}</span>}
          </div>
        ))}
      </div>
      {found.length === 0 && <p className="muted">Nothing matches. Try fewer words.</p>}
    </dialog>
  )
}

export function Palette(): ReactNode {
  const [isOpen, setOpen] = useState(false)
  useCommand('palette', () => setOpen(true))
  return isOpen && <OpenPalette onClose={() => setOpen(false)} />
}
