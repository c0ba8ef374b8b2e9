import { Play, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../src-shared/text/excerpt.ts'
import { go } from '../app/route.ts'
import { useWorkspace } from '../app/workspace-store.ts'
import { Button } from '../ui/button.tsx'
import { Problems } from '../ui/notice.tsx'
import { startDemo, useRuns } from './store.ts'

export function Welcome(): ReactNode {
  const packs = useWorkspace((state) => state.workspace?.packs.length ?? 0)
  const { startingDemo, demoProblems } = useRuns()
  return (
    <div className="welcome">
      <header>
        <h1>No runs in this folder yet</h1>
        <p className="muted">
          A run puts questions to your agent, reads the true answers from their sources, and shows which replies were
          wrong and why.
        </p>
      </header>
      <section>
        <h2>See how it works</h2>
        <p className="muted">
          The demo tests an example agent that has three bugs, then its mended twin. It needs no network and no keys.
        </p>
        <Button tone={packs === 0 ? 'primary' : 'plain'} icon={Play} disabled={startingDemo} onClick={startDemo}>
          Run the demo
        </Button>
      </section>
      <section>
        <h2>Test your own agent</h2>
        {packs === 0 ? (
          <>
            <p className="muted">
              Questions live in a pack, a YAML or CSV file. To make a starter pack, run this in the folder:
            </p>
            <code className="code-block">checkride init</code>
          </>
        ) : (
          <>
            <p className="muted">This folder has {counted(packs, 'pack')} of questions. Choose an agent to ask.</p>
            <Button tone="primary" icon={Plus} shortcut="N" onClick={() => go({ screen: 'new-run' })}>
              New run
            </Button>
          </>
        )}
      </section>
      <Problems problems={demoProblems} />
    </div>
  )
}
