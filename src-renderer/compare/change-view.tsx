import { Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import type { RunComparison } from '../../src-shared/api/viewing.ts'
import { UNPAIRED_WORDS } from '../../src-shared/results/cells.ts'
import type { CellChange } from '../../src-shared/results/compare.ts'
import { formatP } from '../../src-shared/results/regression-gate.ts'
import { useCall } from '../api/use-call.ts'
import { reloadScreens } from '../app/engine-store.ts'
import { go } from '../app/route.ts'
import { Button } from '../ui/button.tsx'
import { Empty, Pending } from '../ui/placeholder.tsx'
import type { Entry } from './changes.ts'
import { SideBySide } from './side-by-side/side-by-side.tsx'

function chanceOf({ significant, p_value }: CellChange): string {
  return significant
    ? `More than chance explains (${formatP(p_value)})`
    : `On its own, could be chance (${formatP(p_value)})`
}

/** One cell of a comparison, by the two attempts that show its change best. */
export function ChangeView({ compared, entry }: { compared: RunComparison; entry: Entry }): ReactNode {
  const { task_id, variant } = entry.cell
  const [baseline, candidate] = [compared.baseline.run_id, compared.candidate.run_id]
  const reason = entry.kind === 'unpaired' ? entry.cell.reason : null
  const onlyIn = (reason === 'only_in_baseline' && baseline) || (reason === 'only_in_candidate' && candidate)
  const { value, problems, isStale } = useCall(
    'attempts.telltale',
    onlyIn ? null : { baseline, candidate, task_id, variant },
  )
  if (onlyIn) {
    return (
      <Empty icon={Unlink} title={`This task is ${UNPAIRED_WORDS[reason]}`}>
        <p>It counts for neither side. Make both runs with the same tasks and variants to compare it.</p>
        <Button onClick={() => go({ screen: 'run', runId: onlyIn })}>Open the run that has it</Button>
      </Empty>
    )
  }
  if (!value) return <Pending what="the attempts" problems={problems} onRetry={reloadScreens} />
  const note = entry.kind === 'unpaired' ? `Not counted: ${UNPAIRED_WORDS[entry.cell.reason]}` : chanceOf(entry.cell)
  return <SideBySide key={value.after.attempt.attempt_id} pair={value} note={isStale ? '' : note} />
}
