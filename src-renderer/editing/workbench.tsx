import './editing.css'
import { type ReactNode, useId } from 'react'
import { useModal } from '../ui/dialog.tsx'

interface WorkbenchProps {
  title: string
  actions: ReactNode
  onCancel: () => void
  children: ReactNode
}

/** A dialog that fills most of the window. */
export function Workbench({ title, actions, onCancel, children }: WorkbenchProps): ReactNode {
  const dialog = useModal()
  const titleId = useId()
  return (
    <dialog
      ref={dialog}
      className="dialog workbench"
      aria-labelledby={titleId}
      // A second Escape closes a dialog whatever is done about the first.
      onClose={({ currentTarget }) => currentTarget.isConnected && !currentTarget.open && currentTarget.showModal()}
      onCancel={(event) => {
        event.preventDefault()
        onCancel()
      }}
    >
      <div className="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer className="inline">{actions}</footer>
      </div>
    </dialog>
  )
}
