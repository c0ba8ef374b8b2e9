import { entryAt, pathAt } from '../../../src-shared/pack/editing/source.ts'
import type { Path } from '../../../src-shared/pack/syntax/tree.ts'
import type { DocumentState } from '../document.ts'
import type { Form } from './spot.ts'

/** What was found in the entry at `path`, each with its own path. Only that entry is parsed for it. */
export function findingsIn(checked: DocumentState['checked'], path: Path): Form['findings'] {
  const entry = checked && entryAt(checked.source, path)
  if (!checked || !entry) return []
  const inside = checked.findings.filter(({ offset }) => offset >= entry.at && offset <= entry.value.end)
  return inside.map((finding) => {
    const found = pathAt(checked.source, finding.offset)
    // An item stands where its first key does. A finding there is about the key only if it names it.
    const isOfItem =
      typeof found.at(-2) === 'number' && entryAt(checked.source, found.slice(0, -1))?.value.start === finding.offset
    return {
      ...finding,
      path:
        isOfItem && !new RegExp(`\\b${String(found.at(-1)).replace(/\W/g, '.')}\\b`).test(finding.message)
          ? found.slice(0, -1)
          : found,
    }
  })
}
