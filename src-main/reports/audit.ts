import type { TaskAudit } from '../../src-shared/results/audit.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { type Cell, csvRow, markdownTable } from './tables.ts'

const COLUMNS = ['task_id', 'ok', 'status', 'value', 'problem', 'repair', 'fallback'] as const

function flattened(audit: TaskAudit): TaskAudit & { problem: string | null; repair: string | null } {
  const joined = (part: 'problem' | 'repair'): string | null => audit.problems.map((one) => one[part]).join(' ') || null
  return { ...audit, problem: joined('problem'), repair: joined('repair') }
}

function cellsOf(audit: TaskAudit): Cell[] {
  const flat = flattened(audit)
  return COLUMNS.map((column) => flat[column])
}

export function auditVerdict(audits: readonly TaskAudit[]): string {
  return `${audits.filter(({ ok }) => ok).length} of ${counted(audits.length, 'task')} sound.`
}

export const AUDIT_FORMATS = {
  output: (audits) => audits.map((audit) => `${JSON.stringify(flattened(audit))}\n`).join(''),
  csv: (audits) => [COLUMNS, ...audits.map(cellsOf)].map(csvRow).join(''),
  markdown: (audits) => `# Audit\n\n${auditVerdict(audits)}\n\n${markdownTable(COLUMNS, audits.map(cellsOf))}`,
} satisfies Record<string, (audits: readonly TaskAudit[]) => string>
