import { align, type Change } from './align.ts'

/** A stretch of text that both sides have, or only one. */
export interface WordRun {
  change: Exclude<Change, 'changed'>
  text: string
}

/** A word with the space after it. A number stays whole, and scripts without spaces go by character. */
const WORD = /(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{N}+(?:[.,]\p{N}+)*|[\p{L}\p{M}]+|\S)\s*|\s+/gu

/** Whatever lies past this is compared as one word. */
const MAX_CHARACTERS = 50_000

function wordsOf(text: string): string[] {
  const words: string[] = text.slice(0, MAX_CHARACTERS).match(WORD) ?? []
  return text.length > MAX_CHARACTERS ? [...words, text.slice(MAX_CHARACTERS)] : words
}

/** But for spaces, leaving out what was added gives `before`, and leaving out what was removed gives `after`. */
export function diffWords(before: string, after: string): WordRun[] {
  const runs: WordRun[] = []
  for (const row of align(wordsOf(before), wordsOf(after), (word) => word.trim())) {
    const change = row.change === 'changed' ? 'same' : row.change
    const [text = ''] = [row.before ?? '', row.after ?? ''].sort((a, b) => b.length - a.length)
    const last = runs.at(-1)
    if (last?.change === change) last.text += text
    else runs.push({ change, text })
  }
  return runs
}
