import type { ReactNode } from 'react'

interface RowActionProps {
  className: string
  title: string
  tone?: string
  onPress: () => void
  children?: ReactNode
}

/** For the pointer alone, since a list's row may hold no control. The keyboard must have another way to the same end. */
export function RowAction({ className, title, tone, onPress, children }: RowActionProps): ReactNode {
  return (
    <span
      aria-hidden
      className={`row-action ${className}`}
      title={title}
      data-tone={tone}
      onClick={(event) => {
        event.stopPropagation()
        onPress()
      }}
    >
      {children}
    </span>
  )
}
