import { terminalSafe } from '../../../src-shared/text/terminal-safe.ts'

/** HTML that is safe to put into a page. Anything else that is put into a template becomes text. */
export class Markup {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[]

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' }

function render(content: Content): string {
  if (content instanceof Markup) return content.text
  if (Array.isArray(content)) return content.map(render).join('')
  if (content === false || content === null || content === undefined) return ''
  return terminalSafe(String(content).toWellFormed()).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '')
}

/** A template's own indentation is dropped. Attribute values must stand in quotes. */
export function html(strings: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(strings.map((part, index) => part.replace(/\n\s+/g, '\n') + render(contents[index])).join(''))
}
