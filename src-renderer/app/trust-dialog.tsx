import type { ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { useWorkspace } from './workspace-store.ts'

export function TrustDialog(): ReactNode {
  const { workspace, answerTrust } = useWorkspace()
  if (!answerTrust) return null
  return (
    <Dialog
      title="Do you trust this folder?"
      onCancel={() => answerTrust(false)}
      actions={
        <>
          <Button onClick={() => answerTrust(false)}>Cancel</Button>
          <Button tone="primary" onClick={() => answerTrust(true)}>
            Trust and run
          </Button>
        </>
      }
    >
      <code className="code-block">{workspace?.folder}</code>
      <p>
        Its packs and targets can run commands on this computer and read your environment variables, keys included. Go
        on only if you wrote them or trust whoever did.
      </p>
      <p className="muted">You are asked once for each folder.</p>
    </Dialog>
  )
}
