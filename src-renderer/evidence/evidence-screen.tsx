import './evidence.css'
import type { ReactNode } from 'react'
import type { RouteOf } from '../app/route.ts'
import { ExportPanel } from './export-panel.tsx'
import { KeysPanel } from './keys-panel.tsx'
import { VerifyPanel } from './verify-panel.tsx'

export function EvidenceScreen({ route: { run, baseline, bundle } }: { route: RouteOf<'evidence'> }): ReactNode {
  return (
    <>
      <header className="screen-header evidence-header">
        <h1>Evidence</h1>
        <p className="muted truncate">A bundle is a signed run that anyone can grade again, offline.</p>
      </header>
      <div className="evidence">
        <ExportPanel run={run} baseline={baseline} />
        <div className="stack">
          <VerifyPanel key={bundle} fileId={bundle} />
          <KeysPanel />
        </div>
      </div>
    </>
  )
}
