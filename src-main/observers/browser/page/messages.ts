import type { Find } from '../../../../src-shared/checks/browser/schema.ts'
import type { ActionEvent, SnapshotEvent, StateEvent } from '../../../../src-shared/evidence/browser.ts'

/** The function by which the probe reaches the harness. It exists only in the probe's isolated world. */
export const BINDING = 'reportToHarness'

export interface ProbeSettings {
  finds: Find[]
  mask: Find[]
  /** The names of those that checkpoints ask about. */
  attributes: string[]
  /** What the finds of checkpoints and steps look `within`. */
  scopes: Find[]
  takesSnapshots?: boolean | undefined
}

/** How a frame stands in the page around it. */
export interface Placement {
  isVisible: boolean
  /** The scopes and masks that hold it, as JSON. */
  inside: string[]
}

/** A snapshot's nodes with the texts that were masked in them, or why there is none. */
export interface Taken extends Pick<SnapshotEvent, 'note' | 'with_state' | 'direct'> {
  text?: string
  masked?: string[]
  typed?: string[]
}

export type Report =
  | ({ type: 'snapshot' } & Taken)
  | { type: 'hello'; isForeign: boolean }
  /** The placement of a frame in this document has changed. */
  | { type: 'frames' }
  /** The page changed in some way, so it is not quiet. */
  | { type: 'stir' }
  | ({ type: 'state' } & Pick<StateEvent, 'changes' | 'loaded' | 'direct'>)
  /** `serial` counts a document's actions. `began` is when it was done, if it was held back. */
  | ({ type: 'action'; serial: number; url: string; masked: boolean; began: number | undefined } & Pick<
      ActionEvent,
      'action' | 'source' | 'injected' | 'position' | 'copied'
    >)
  /** What an action has turned out to be. Without one, it was none. */
  | { type: 'correction'; serial: number; action: ActionEvent['action'] | undefined }
  | { type: 'files'; serial: number; files: { name: string; base64?: string }[] }
  /** Text from a password field or from under a mask, to be hidden wherever else it turns up. */
  | { type: 'conceal'; texts: string[] }

/** `at` is by the machine's clock, and `document` tells a frame's documents apart. */
export type Message = Report & { at: number; document: number }

export interface Point {
  x: number
  y: number
}

export interface Box extends Point {
  width: number
  height: number
}

/** Something lies over the element. */
export interface Cover {
  state: 'covered'
  /** It holds up the whole page, as a banner does not. */
  isPopup: boolean
  /** It has a button that sends it away. */
  isClosable: boolean
  /** The last step was done inside it, so it is likely to close by itself. */
  isInUse: boolean
}

/** How far a step has got with its element. */
export type Aim = { state: 'ready'; point: Point } | { state: 'done' } | { state: 'unfit'; problem: string } | Cover
