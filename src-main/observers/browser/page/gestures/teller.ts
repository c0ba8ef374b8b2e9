import type { Find } from '../../../../../src-shared/checks/browser/schema.ts'
import type { Action, ActionEvent } from '../../../../../src-shared/evidence/browser.ts'
import { INJECTED } from '../../../../../src-shared/pack/variants.ts'
import { whereShown } from '../copied.ts'
import { lineOf } from '../dom.ts'
import { locate } from '../locate.ts'
import { Look } from '../look.ts'
import { Masks } from '../masks.ts'
import type { Point, Report } from '../messages.ts'

/** An action that has been reported, and can still be corrected. */
export interface Told {
  serial: number
  find: Find
}

interface Telling {
  source?: ActionEvent['source']
  /** Spares looking for it again. */
  find?: Find | undefined
  position?: Point | undefined
  /** When it was done, if that was not just now. */
  began?: number
}

/** Reports actions. A press is told at once, since the page may go with it, and corrected when it turns out to be more. */
export class Teller {
  readonly #mask: readonly Find[]
  readonly #report: (report: Report) => void
  #serial = 0

  constructor(mask: readonly Find[], report: (report: Report) => void) {
    this.#mask = mask
    this.#report = report
  }

  findOf(element: Element): Find {
    return locate(element, new Look(document, { withInjected: true }))
  }

  isMasked(element: Element): boolean {
    return new Masks(this.#mask, new Look(document, { withInjected: true })).covers(element)
  }

  isLast(told: Told | undefined): told is Told {
    return told?.serial === this.#serial
  }

  tell(element: Element, actionFor: (find: Find) => Action, telling: Telling = {}): Told {
    const look = new Look(document, { withInjected: true })
    const { source = 'input', find = locate(element, look), position, began } = telling
    const injected = lineOf(element).some((outer) => outer.hasAttribute(INJECTED.attribute)) || undefined
    const masked = new Masks(this.#mask, look).covers(element)
    const serial = ++this.#serial
    const action = actionFor(find)
    const copied = masked && 'fill' in action ? whereShown(action.with, look) : undefined
    const url = location.href
    this.#report({ type: 'action', serial, action, source, injected, position, copied, began, url, masked })
    return { serial, find }
  }

  /** Without an action, it is taken back. */
  correct({ serial }: Told, action?: Action): void {
    this.#report({ type: 'correction', serial, action })
  }

  /** The files follow, since reading them takes time. */
  async attach({ serial }: Told, files: readonly File[], maxBytes: number): Promise<void> {
    const fits = files.reduce((sum, { size }) => sum + size, 0) <= maxBytes
    const read = async (file: File): Promise<{ name: string; base64?: string }> => {
      const bytes = fits ? await file.arrayBuffer().catch(() => null) : null
      const text = bytes && Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join('')
      return { name: file.name, ...(text !== null && { base64: btoa(text) }) }
    }
    this.#report({ type: 'files', serial, files: await Promise.all(files.map(read)) })
  }
}
