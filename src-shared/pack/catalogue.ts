import { counted } from '../text/excerpt.ts'
import type { Pack } from './pack.ts'

/** A pack that ships with Checkride as a starting point. */
export interface CatalogueEntry {
  name: string
  description: string
  tasks: number
  /** Tasks that were written without seeing the page that they read. */
  templates: number
}

export function entryOf({ name, description, tasks }: Pack): CatalogueEntry {
  const templates = tasks.filter(({ labels }) => labels.includes('template')).length
  return { name, description: description ?? '', tasks: tasks.length, templates }
}

export function templateWarning({ tasks, templates }: CatalogueEntry): string | null {
  if (templates === 0) return null
  const which = templates === tasks ? `All ${tasks} tasks are` : `Of its ${counted(tasks, 'task')}, ${templates} are`
  return `${which} templates, written without seeing the page. Their ids begin with "template-". Audit each, and compare its value with the page, before you trust a verdict.`
}
