import { Download, PackageOpen } from 'lucide-react'
import { type ReactNode, useId, useLayoutEffect } from 'react'
import type { BundlePreview } from '../../src-shared/api/evidence.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { fileSize } from '../../src-shared/text/units.ts'
import { useCall } from '../api/use-call.ts'
import { reloadScreens } from '../app/engine-store.ts'
import { go } from '../app/route.ts'
import { useRuns, watchRuns } from '../runs/store.ts'
import { Button } from '../ui/button.tsx'
import { dateAndTime, runTitle } from '../ui/format.ts'
import { Notice, Problems } from '../ui/notice.tsx'
import { Facts, Panel } from '../ui/panel.tsx'
import { Empty, Pending } from '../ui/placeholder.tsx'
import { choose, exportBundle, useEvidence } from './store.ts'

interface RunChoiceProps {
  label: string
  runs: Run[]
  value: string
  onChange(runId: string): void
  none?: string
}

function RunChoice({ label, runs, value, onChange, none }: RunChoiceProps): ReactNode {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} className="input" value={value} onChange={(event) => onChange(event.target.value)}>
        {none && <option value="">{none}</option>}
        {runs.map((run) => (
          <option key={run.run_id} value={run.run_id}>
            {runTitle(run)} · {run.target.name} · {dateAndTime(run.created_at)}
          </option>
        ))}
      </select>
    </div>
  )
}

function Contents({ preview, isPair }: { preview: BundlePreview; isPair: boolean }): ReactNode {
  const { attempts, tasks, documents, screenshots, fingerprint } = preview
  return (
    <Facts
      facts={{
        Report: isPair ? 'The comparison, as a page that opens in any browser' : 'A page that opens in any browser',
        Attempts: `${counted(attempts, 'attempt')}, with replies, tool calls and page actions`,
        Tasks: `${counted(tasks, 'task')}, with expected values and fixtures`,
        Sources: documents > 0 && `${counted(documents, 'document')}, as read at the time`,
        Pictures: screenshots > 0 && counted(screenshots, 'screenshot'),
        'Left out': 'Known secrets, credential fields and this computer’s paths',
        'Signed by': <code>{fingerprint}</code>,
      }}
    />
  )
}

export function ExportPanel(asked: { run: string | undefined; baseline: string | undefined }): ReactNode {
  const { runs, problems } = useRuns()
  const { choice, exporting, exported, exportProblems } = useEvidence()
  const { runId, baselineId, screenshots } = choice
  useLayoutEffect(() => {
    if (asked.run) choose({ runId: asked.run, baselineId: asked.baseline })
  }, [asked.run, asked.baseline])
  useLayoutEffect(watchRuns, [])

  const finished = runs?.filter(({ status }) => status === 'finished') ?? []
  // Never another than the one asked for, which the list may not have yet.
  const run = runId === undefined ? finished[0] : finished.find(({ run_id }) => run_id === runId)
  const others = finished.filter((other) => other !== run)
  const baseline = others.find(({ run_id }) => run_id === baselineId)
  const chosen = run ? { runs: [baseline, run].flatMap((one) => one?.run_id ?? []), screenshots } : null
  const preview = useCall('bundles.preview', chosen)

  if (finished.length === 0) {
    return (
      <Panel title="Export">
        {runs ? (
          <Empty icon={PackageOpen} title="No finished run to export">
            <p>A bundle vouches for a whole run. Start one, or resume one that was stopped.</p>
            <Button onClick={() => go({ screen: 'runs' })}>Go to the runs</Button>
          </Empty>
        ) : (
          <Pending what="the runs" problems={problems} onRetry={reloadScreens} />
        )}
      </Panel>
    )
  }
  return (
    <Panel title="Export">
      <div className="stack">
        <RunChoice
          label="Run"
          runs={finished}
          value={run?.run_id ?? ''}
          onChange={(id) => choose({ runId: id })}
          none={run ? undefined : 'Choose a run'}
        />
        <RunChoice
          label="Baseline"
          runs={others}
          value={baseline?.run_id ?? ''}
          onChange={(id) => choose({ baselineId: id })}
          none="None: this run alone"
        />
        <label className="inline">
          <input
            type="checkbox"
            checked={screenshots}
            onChange={(event) => choose({ screenshots: event.target.checked })}
          />
          Include screenshots
        </label>
      </div>
      <section className="stack" aria-label="Contents" aria-busy={preview.isStale}>
        <h3>The bundle will hold</h3>
        {preview.value && <Contents preview={preview.value} isPair={baseline !== undefined} />}
        {!preview.value && preview.isStale && <p className="muted">{run ? 'Counting…' : 'Choose a run to see.'}</p>}
        <Problems problems={preview.problems} />
      </section>
      <div className="stack">
        <div className="inline">
          <Button
            tone="primary"
            icon={Download}
            command="export"
            disabled={exporting || !run}
            onClick={() => run && chosen && exportBundle(chosen, runTitle(run))}
          >
            {exporting ? 'Signing…' : 'Export signed bundle'}
          </Button>
        </div>
        <Problems problems={exportProblems} />
        {exported && (
          <div role="status">
            <Notice tone="good" title={`Exported, ${fileSize(exported.bytes)}`}>
              <code>{exported.where}</code>
            </Notice>
          </div>
        )}
      </div>
    </Panel>
  )
}
