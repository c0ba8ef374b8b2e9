import { Fragment, type ReactNode, useState } from 'react'
import { COMMANDS, type Command } from '../../src-shared/commands.ts'
import { Button } from '../ui/button.tsx'
import { useCommand } from '../ui/commands.ts'
import { Dialog } from '../ui/dialog.tsx'
import { keysLabel } from '../ui/keys.ts'

const WITH_KEYS = Object.values<Command>(COMMANDS).filter(({ keys }) => keys)

export function ShortcutsDialog(): ReactNode {
  const [isOpen, setOpen] = useState(false)
  useCommand('shortcuts', () => setOpen(true))
  if (!isOpen) return null
  const close = (): void => setOpen(false)
  return (
    <Dialog title="Keyboard shortcuts" onCancel={close} actions={<Button onClick={close}>Close</Button>}>
      <div className="shortcuts">
        {[...Map.groupBy(WITH_KEYS, ({ place }) => place)].map(([place, commands]) => (
          <section key={place}>
            <h3 className="muted small">{place}</h3>
            <dl>
              {commands.map(({ title, keys = '' }) => (
                <Fragment key={title}>
                  <dt>{title}</dt>
                  <dd>
                    <kbd>{keysLabel(keys)}</kbd>
                  </dd>
                </Fragment>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p className="muted">In a list, the arrows, Page Up, Page Down, Home and End move, and Enter opens.</p>
    </Dialog>
  )
}
