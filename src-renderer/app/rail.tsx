import { Keyboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { keysOf } from '../../src-shared/commands.ts'
import { runCommand, useCommand } from '../ui/commands.ts'
import { keysLabel, spokenKeys } from '../ui/keys.ts'
import { go, hrefOf, type Route } from './route.ts'
import { SECTIONS, type Section, sectionOf } from './sections.ts'
import { useCanWrite } from './workspace-store.ts'

function RailLink({ section, isCurrent }: { section: Section; isCurrent: boolean }): ReactNode {
  const { label, icon: Icon, command, route } = section
  const keys = keysOf(command) ?? ''
  useCommand(command, () => go(route))
  return (
    <a
      href={hrefOf(route)}
      title={`${label} (${keysLabel(keys)})`}
      aria-keyshortcuts={spokenKeys(keys)}
      aria-current={isCurrent || undefined}
      draggable={false}
    >
      <Icon />
      {label}
    </a>
  )
}

export function Rail({ route }: { route: Route }): ReactNode {
  const canWrite = useCanWrite()
  const sections = Object.values(SECTIONS).filter(({ writes }) => canWrite || !writes)
  return (
    <nav className="rail" aria-label="Sections">
      {sections.map((section) => (
        <RailLink key={section.label} section={section} isCurrent={section === sectionOf(route)} />
      ))}
      <button
        type="button"
        title="Keyboard shortcuts (?)"
        aria-label="Keyboard shortcuts"
        onClick={() => runCommand('shortcuts')}
      >
        <Keyboard />
      </button>
    </nav>
  )
}
