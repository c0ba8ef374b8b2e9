import { type ReactNode, type RefObject, useId, useLayoutEffect, useRef } from 'react'

interface DialogProps {
  title: string
  /** The first takes the focus, so it should be the safe one. */
  actions: ReactNode
  onCancel: () => void
  children: ReactNode
}

/** Keeps a dialog open for as long as it is rendered. The browser traps the focus, and gives it back afterwards. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    return () => element?.close()
  }, [])
  return dialog
}

export function Dialog({ title, actions, onCancel, children }: DialogProps): ReactNode {
  const dialog = useModal()
  const titleId = useId()
  return (
    <dialog ref={dialog} className="dialog" aria-labelledby={titleId} onCancel={onCancel}>
      <div className="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer className="inline">{actions}</footer>
      </div>
    </dialog>
  )
}
