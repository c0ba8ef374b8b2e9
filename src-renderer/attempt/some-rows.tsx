import { Fragment, type ReactNode, useState } from 'react'
import { Button } from '../ui/button.tsx'
import { whole } from '../ui/format.ts'

const FIRST_ROWS = 20
const MORE_ROWS = 200

interface SomeRowsProps<T> {
  items: readonly T[]
  children: (item: T, index: number) => ReactNode
}

/** The first rows of a list whose length is up to the agent, and a button for more. */
export function SomeRows<T>({ items, children }: SomeRowsProps<T>): ReactNode {
  const [shown, setShown] = useState(FIRST_ROWS)
  return (
    <>
      {items.slice(0, shown).map((item, index) => (
        <Fragment key={index}>{children(item, index)}</Fragment>
      ))}
      {items.length > shown && (
        <div>
          <Button onClick={() => setShown(shown + MORE_ROWS)}>Show more ({whole(items.length - shown)} hidden)</Button>
        </div>
      )}
    </>
  )
}
