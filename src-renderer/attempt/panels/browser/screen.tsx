import type { ReactNode } from 'react'
import { LongText } from '../../../ui/text.tsx'
import type { Capture } from './story.ts'
import { useBlob } from './use-blob.ts'

export function Screenshot({ capture, label }: { capture: Capture | undefined; label: string }): ReactNode {
  const jpeg = useBlob('attempts.image', capture?.screenshot ?? null)
  if (jpeg) return <img src={`data:image/jpeg;base64,${jpeg}`} alt={label} draggable={false} />
  return jpeg === null && label && <p className="muted">There is no screenshot of this moment.</p>
}

/** The page as an agent's tools would have listed it. */
export function Outline({ capture }: { capture: Capture | undefined }): ReactNode {
  const text = useBlob('attempts.document', capture?.snapshot ?? null)
  if (text) return <LongText text={text} mono />
  return text === null && <p className="muted">There is no outline of this moment.</p>
}
