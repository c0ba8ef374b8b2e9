import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useMemo, useRef } from 'react'

interface VirtualListProps<T> {
  label: string
  className: string
  items: readonly T[]
  rowHeight: number
  /** The cells of the header, and of a row. Both are laid out by the `--columns` of `className`. */
  header?: ReactNode
  row: (item: T) => ReactNode
  keyOf: (item: T) => string
  /** The key of the row that the keyboard is on. Null is the first row. */
  selectedKey: string | null
  onSelect: (item: T) => void
  onOpen: (item: T) => void
  onSpace?: (item: T) => void
  /** A heading is drawn as a row, but cannot be chosen. */
  isHeading?: (item: T) => boolean
}

function indexAfter(key: string, index: number, page: number): number | undefined {
  const moves: Record<string, number> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + page,
    PageUp: index - page,
    Home: 0,
    End: Number.POSITIVE_INFINITY,
  }
  return moves[key]
}

/** Draws only the rows in view. One tab stop: the arrows, Page Up, Page Down, Home and End move, and Enter opens. */
export function VirtualList<T>(props: VirtualListProps<T>): ReactNode {
  const { label, className, items, rowHeight, header, row, keyOf, selectedKey, onSelect, onOpen, onSpace, isHeading } =
    props
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const openedAt = useRef(selectedKey)
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
  })
  const height = virtualizer.scrollRect?.height ?? 0
  const inView = virtualizer.getVirtualItems()
  const selected = useMemo(
    () => (selectedKey === null ? 0 : items.findIndex((item) => keyOf(item) === selectedKey)),
    [items, keyOf, selectedKey],
  )

  useEffect(() => {
    // Takes the focus that the last screen's element lost, but never from a control that is in use.
    if (document.activeElement?.closest('main') === null) scroller.current?.focus({ preventScroll: true })
  }, [])

  // Follows the key and not the index, so that rows which arrive above it do not pull the list from under the user.
  const keyToShow = selected >= 0 && height > 0 ? selectedKey : null
  const showSelected = useEffectEvent(() => {
    // A list that opens at a row also shows what follows it.
    virtualizer.scrollToIndex(selected, { align: selectedKey === openedAt.current ? 'center' : 'auto' })
    openedAt.current = null
  })
  useEffect(() => {
    if (keyToShow !== null) showSelected()
  }, [keyToShow])

  function onKeyDown(event: KeyboardEvent): void {
    const press = { Enter: onOpen, ' ': onSpace }[event.key]
    const wanted = press ? selected : indexAfter(event.key, selected, Math.floor(height / rowHeight))
    if (wanted === undefined) return
    const index = Math.max(0, Math.min(wanted, items.length - 1))
    const beyond = wanted < selected ? items.slice(0, index + 1).reverse() : []
    const item = isHeading ? [...beyond, ...items.slice(index)].find((one) => !isHeading(one)) : items[index]
    if (item === undefined) return
    event.preventDefault()
    onSelect(item)
    press?.(item)
  }

  return (
    <div className={`list ${className}`} data-scrolls={virtualizer.getTotalSize() > height}>
      {header && (
        <div className="list-header" aria-hidden>
          {header}
        </div>
      )}
      <div
        ref={scroller}
        className="list-scroller"
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={inView.some(({ index }) => index === selected) ? `${id}-${selected}` : undefined}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtualizer.getTotalSize() }}>
          {inView.map(({ index, start }) => {
            const item = items[index] as T
            if (isHeading?.(item)) {
              return (
                <div key={keyOf(item)} className="list-heading" aria-hidden style={{ top: start, height: rowHeight }}>
                  {row(item)}
                </div>
              )
            }
            return (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list box holds the focus and takes the keys
              <div
                key={keyOf(item)}
                id={`${id}-${index}`}
                className="list-row"
                role="option"
                aria-selected={index === selected}
                aria-posinset={index + 1}
                aria-setsize={items.length}
                style={{ top: start, height: rowHeight }}
                onClick={() => {
                  onSelect(item)
                  onOpen(item)
                }}
              >
                {row(item)}
              </div>
            )
          })}
        </div>
      </div>
    </div>
  )
}
