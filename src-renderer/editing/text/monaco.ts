// Monaco, with only the features that a pack needs.
import 'monaco-editor/features/bracketMatching/register.js'
import 'monaco-editor/features/clipboard/register.js'
import 'monaco-editor/features/codicon/register.js'
import 'monaco-editor/features/comment/register.js'
import 'monaco-editor/features/find/register.js'
import 'monaco-editor/features/gotoError/register.js'
import 'monaco-editor/features/hover/register.js'
import 'monaco-editor/features/linesOperations/register.js'
import 'monaco-editor/features/multicursor/register.js'
import 'monaco-editor/features/snippet/register.js'
import 'monaco-editor/editor/contrib/suggest/browser/suggestController.js'
import 'monaco-editor/features/toggleTabFocusMode/register.js'
import 'monaco-editor/features/wordOperations/register.js'
import 'monaco-editor/languages/definitions/yaml/register.js'
import { editor, type IRange, languages } from 'monaco-editor/editor/editor.api.js'
import { hoverAt, type Suggestion, suggestionsAt } from '../../../src-shared/pack/editing/hints.ts'
import type { Source } from '../../../src-shared/pack/editing/source.ts'

export { editor, MarkerSeverity, Range } from 'monaco-editor/editor/editor.api.js'

/** How each open model's text is read. */
export const sources = new WeakMap<editor.ITextModel, () => Source | null>()

const OPENINGS = { value: ': ', map: ':\n\t', list: ':\n\t- ' }

function itemOf({ label, opens, description }: Suggestion, range: IRange, isBare: boolean): languages.CompletionItem {
  const { Property, EnumMember } = languages.CompletionItemKind
  return {
    label,
    range,
    kind: opens ? Property : EnumMember,
    detail: description,
    insertText: label + (opens && !isBare ? OPENINGS[opens] : ''),
    insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
  }
}

languages.registerCompletionItemProvider('yaml', {
  provideCompletionItems(model, position) {
    const source = sources.get(model)?.()
    if (!source) return { suggestions: [] }
    const { lineNumber, column } = position
    const line = model.getLineContent(lineNumber)
    const typed = /(?:\w[\w-]*)?$/.exec(line.slice(0, column - 1))?.[0].length ?? 0
    const rest = /^[\w-]*/.exec(line.slice(column - 1))?.[0].length ?? 0
    const range = {
      startLineNumber: lineNumber,
      endLineNumber: lineNumber,
      startColumn: column - typed,
      endColumn: column + rest,
    }
    const offset = model.getOffsetAt(position)
    const after = line.slice(column - 1 + rest)
    const isBare = source.syntax === 'json' || after.startsWith(':')
    const found = suggestionsAt(source, offset - typed, offset + rest)
    // Inside braces nothing opens a new line.
    const fitted = found.map((one): Suggestion => (one.opens && after.includes('}') ? { ...one, opens: 'value' } : one))
    return { suggestions: fitted.map((suggestion) => itemOf(suggestion, range, isBare)) }
  },
})

languages.registerHoverProvider('yaml', {
  provideHover(model, position) {
    const source = sources.get(model)?.()
    const hint = source && hoverAt(source, model.getOffsetAt(position))
    if (!hint) return null
    const { key, description = '', choices, fallback } = hint
    const lines = [
      `**${key}** ${description.replace(/[*_<[\\]/g, '\\$&')}`,
      choices.length > 0 && `One of ${choices.map((choice) => `\`${choice}\``).join(', ')}.`,
      fallback !== undefined && `Default: \`${JSON.stringify(fallback)}\``,
    ]
    return { contents: lines.flatMap((value) => (value ? [{ value }] : [])) }
  },
})

/** Monaco wants colours as hex digits, so the page's own are read back from an element. */
export function followTheme(probe: HTMLElement): void {
  const colour = (token: string): string => {
    probe.style.color = `var(--${token})`
    const channels = getComputedStyle(probe).color.match(/\d+/g) ?? []
    return `#${channels
      .slice(0, 3)
      .map((channel) => Number(channel).toString(16).padStart(2, '0'))
      .join('')}`
  }
  const tokens = {
    '': 'text',
    type: 'accent',
    string: 'text',
    comment: 'text-muted',
    number: 'warning',
    keyword: 'warning',
    namespace: 'passed',
  }
  const colors = {
    'editor.background': 'surface',
    'editor.foreground': 'text',
    'editorLineNumber.foreground': 'text-muted',
    'editorLineNumber.activeForeground': 'text',
    'editorLineNumber.dimmedForeground': 'text-muted',
    'editorIndentGuide.background1': 'line',
    'editorWidget.background': 'raised',
    'editorError.foreground': 'failed-fill',
    'editorWarning.foreground': 'warning-fill',
    focusBorder: 'accent',
    ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, 'text-muted'])),
  }
  editor.defineTheme('checkride', {
    base: colour('surface') === '#ffffff' ? 'vs' : 'vs-dark',
    inherit: true,
    rules: Object.entries(tokens).flatMap(([token, name]) =>
      [token, `${token}.yaml`].map((scope) => ({ token: scope, foreground: colour(name) })),
    ),
    colors: Object.fromEntries(Object.entries(colors).map(([key, name]) => [key, colour(name)])),
  })
  editor.setTheme('checkride')
  probe.style.color = ''
}
