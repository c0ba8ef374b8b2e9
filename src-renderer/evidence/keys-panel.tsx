import { Check, Copy, KeyRound, Plus, UserCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Problem } from '../../src-shared/problem.ts'
import { useCall } from '../api/use-call.ts'
import { reloadScreens } from '../app/engine-store.ts'
import { Button } from '../ui/button.tsx'
import { Problems } from '../ui/notice.tsx'
import { Panel } from '../ui/panel.tsx'
import { Pending } from '../ui/placeholder.tsx'
import { changeKeys, useEvidence } from './store.ts'
import { TrustKeyDialog } from './trust-key-dialog.tsx'

const NOT_COPIED = { message: 'the key could not be copied', fix: 'run "checkride keys export", which prints it' }

export function KeysPanel(): ReactNode {
  const version = useEvidence((state) => state.keysVersion)
  const { value: keys, problems } = useCall('keys.list', {}, version)
  const [isAdding, setAdding] = useState(false)
  const [isCopied, setCopied] = useState(false)
  const [refusals, setRefusals] = useState<Problem[]>([])

  async function copy(pem: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(pem)
      setCopied(true)
    } catch {
      setRefusals([NOT_COPIED])
    }
  }

  return (
    <>
      <Panel
        title="Keys"
        aside={
          <Button tone="quiet" icon={Plus} onClick={() => setAdding(true)}>
            Trust a key…
          </Button>
        }
        footer={keys && `The private half is in ${keys.own.source}, and never leaves this computer.`}
      >
        {keys ? (
          <div className="key">
            <KeyRound />
            <strong>Your key</strong>
            <Button icon={isCopied ? Check : Copy} onClick={() => copy(keys.own.pem)} onBlur={() => setCopied(false)}>
              {isCopied ? 'Copied' : 'Copy public key'}
            </Button>
            <code className="fingerprint">{keys.own.fingerprint}</code>
          </div>
        ) : (
          <Pending what="the keys" problems={problems} onRetry={reloadScreens} />
        )}
        {keys?.trusted.map(({ fingerprint, name }) => (
          <div key={fingerprint} className="key">
            <UserCheck />
            <strong className="truncate">{name ?? 'A trusted key'}</strong>
            <Button onClick={() => changeKeys('keys.untrust', { fingerprint }).then(setRefusals)}>Stop trusting</Button>
            <code className="fingerprint">{fingerprint}</code>
          </div>
        ))}
        <Problems problems={refusals} />
      </Panel>
      {isAdding && <TrustKeyDialog onClose={() => setAdding(false)} />}
    </>
  )
}
