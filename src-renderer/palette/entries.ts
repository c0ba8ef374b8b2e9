import { Bot, ChevronRight, FileText, Folder, ListChecks, type LucideIcon, SquareCheck } from 'lucide-react'
import type { Workspace } from '../../src-shared/api.ts'
import { COMMANDS, type CommandId } from '../../src-shared/commands.ts'
import type { Run } from '../../src-shared/results/run.ts'
import { desktop } from '../api/client.ts'
import { go } from '../app/route.ts'
import { setTheme, THEMES } from '../app/theme.ts'
import { leadOf } from '../run/grid.ts'
import { useRun } from '../run/store.ts'
import { runCommand, useOffers } from '../ui/commands.ts'
import { baseName, runTitle, timeAgo } from '../ui/format.ts'

export interface Entry {
  key: string
  kind: string
  icon: LucideIcon
  title: string
  note?: string
  /** Searched, but not shown. */
  words?: string
  command?: CommandId
  run(): void
}

function commandEntries(): Entry[] {
  const offered = new Set(useOffers.getState().offers.map(({ id }) => id))
  const isGeneral = (id: CommandId): number => Number(COMMANDS[id].place === 'Anywhere')
  return (Object.keys(COMMANDS) as CommandId[])
    .filter((id) => offered.has(id) && id !== 'palette')
    .sort((a, b) => isGeneral(a) - isGeneral(b))
    .map((id) => {
      const { title } = COMMANDS[id]
      return { key: id, kind: 'Command', icon: ChevronRight, title, command: id, run: () => runCommand(id) }
    })
}

function taskEntries(): Entry[] {
  const { detail, tasks } = useRun.getState()
  if (!detail) return []
  return tasks.map((task) => ({
    key: task.task_id,
    kind: 'Task',
    icon: SquareCheck,
    title: task.task_id,
    note: 'In this run',
    run() {
      const lead = leadOf(task, 'all')
      if (lead) go({ screen: 'attempt', runId: detail.run.run_id, attemptId: lead.attempt_id })
    },
  }))
}

function runEntry(run: Run): Entry {
  return {
    key: run.run_id,
    kind: 'Run',
    icon: ListChecks,
    title: runTitle(run),
    note: `${run.target.name} · ${timeAgo(run.created_at, Date.now())}`,
    words: [run.run_id, run.git?.commit, run.git?.branch].join(' '),
    run: () => go({ screen: 'run', runId: run.run_id }),
  }
}

function authoredEntries({ packs, targets }: Workspace): Entry[] {
  return [
    ...packs.map(({ file, name }) => {
      const run = (): void => go({ screen: 'pack', file })
      return { key: file, kind: 'Pack', icon: FileText, title: name, note: file, run }
    }),
    ...targets.map(({ name, use }) => {
      const run = (): void => go({ screen: 'targets', name })
      return { key: name, kind: 'Target', icon: Bot, title: name, note: use, run }
    }),
  ]
}

function folderEntry(folder: string): Entry {
  const run = (): void => void desktop?.openFolder(folder)
  return { key: folder, kind: 'Folder', icon: Folder, title: baseName(folder), note: folder, run }
}

/** All that the palette reaches, what is nearest to hand first. */
export function entriesOf(runs: Run[], workspace: Workspace | null, folders: string[]): Entry[] {
  return [
    ...commandEntries(),
    ...runs.map(runEntry),
    ...(workspace && !workspace.read_only ? authoredEntries(workspace) : []),
    ...folders.map(folderEntry),
    ...THEMES.map(({ value, label, icon }) => {
      return { key: value, kind: 'Setting', icon, title: label, run: () => setTheme(value) }
    }),
    ...taskEntries(),
  ]
}
