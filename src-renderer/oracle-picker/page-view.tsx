import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react'
import type { PagePart } from '../../src-shared/api/authoring.ts'
import { searchFor } from '../../src-shared/text/search.ts'
import { Phrase } from '../ui/text.tsx'

/** Only text and the names of tags reach the window, so nothing of the page can run or load. */
const Parts = memo(function Parts({ parts }: { parts: PagePart[] }): ReactNode {
  return parts.map((part, index) =>
    'text' in part ? (
      <button key={part.element} type="button" tabIndex={part.element === 0 ? 0 : -1} value={part.element}>
        <Phrase text={part.text} limit={2000} />
      </button>
    ) : (
      <div key={`tag ${index}`} data-tag={part.tag}>
        <Parts parts={part.parts} />
      </div>
    ),
  )
})

interface PageViewProps {
  parts: PagePart[]
  picked: number | null
  search: string
  onPick: (element: number) => void
}

/** One tab stop: the arrows move between pieces of text. Marks are set in place, since a page has thousands. */
export function PageView({ parts, picked, search, onPick }: PageViewProps): ReactNode {
  const page = useRef<HTMLFieldSetElement>(null)

  useEffect(() => {
    const matches = searchFor(search)
    const pieces = [...(page.current?.querySelectorAll('button') ?? [])]
    for (const piece of pieces) piece.toggleAttribute('data-found', search.trim() !== '' && matches(piece.textContent))
    const first = pieces.find((piece) => piece.hasAttribute('data-found')) ?? pieces[0]
    for (const piece of pieces) piece.tabIndex = piece === first ? 0 : -1
    first?.scrollIntoView({ block: 'center' })
  }, [search])

  useEffect(() => {
    const piece = page.current?.querySelector(`[value="${picked}"]`)
    piece?.setAttribute('aria-current', 'true')
    return () => piece?.removeAttribute('aria-current')
  }, [picked])

  function move(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key]
    const from = event.target as HTMLButtonElement
    const found = [...(page.current?.querySelectorAll<HTMLElement>('[data-found]') ?? [])]
    const pieces =
      found.includes(from) && found.length > 1 ? found : [...(page.current?.querySelectorAll('button') ?? [])]
    const next = step && pieces[pieces.indexOf(from) + step]
    if (!next) return
    event.preventDefault()
    from.tabIndex = -1
    next.tabIndex = 0
    next.focus()
  }

  return (
    <fieldset
      ref={page}
      className="page-view"
      aria-label="The page"
      onKeyDown={move}
      onClick={({ target }) => {
        const piece = (target as Element).closest('button')
        if (piece) onPick(Number(piece.value))
      }}
    >
      <Parts parts={parts} />
    </fieldset>
  )
}
