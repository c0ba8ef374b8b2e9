import { type ReactNode, useState } from 'react'
import type { Problem } from '../../src-shared/problem.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Field } from '../ui/field.tsx'
import { Problems } from '../ui/notice.tsx'
import { changeKeys } from './store.ts'

/** Without a `fingerprint`, the user pastes the key. */
export function TrustKeyDialog({ fingerprint, onClose }: { fingerprint?: string; onClose(): void }): ReactNode {
  const [key, setKey] = useState(fingerprint ?? '')
  const [name, setName] = useState('')
  const [problems, setProblems] = useState<Problem[]>([])

  async function trust(): Promise<void> {
    const refused = await changeKeys('keys.trust', { key, name })
    if (refused.length === 0) onClose()
    else setProblems(refused)
  }

  return (
    <Dialog
      title="Trust a key"
      onCancel={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="primary" onClick={trust}>
            Trust
          </Button>
        </>
      }
    >
      {fingerprint ? (
        <>
          <p>Ask the bundle’s maker for their fingerprint, by another way than the bundle came. Go on only if it is:</p>
          <code className="code-block">{fingerprint}</code>
        </>
      ) : (
        <Field
          label="Public key or fingerprint"
          hint="As its owner’s Evidence screen shows it"
          value={key}
          onChange={setKey}
        />
      )}
      <Field label="Whose it is" placeholder="Optional" value={name} onChange={setName} />
      <Problems problems={problems} />
    </Dialog>
  )
}
