import { asPattern, MIN_LENGTH } from './secrets.ts'
import { encodedSpellings } from './spellings.ts'

/** Makes the function that puts `mask` in the place of each of `texts`, however it is spelt. Nothing can undo that. */
export function masker(texts: readonly string[], mask: string): (text: string) => string {
  const spellings = texts
    .filter(({ length }) => length >= MIN_LENGTH)
    .flatMap((text) => [text, ...encodedSpellings(text)])
  if (spellings.length === 0) return (text) => text
  const longestFirst = [...new Set(spellings)]
    .filter(({ length }) => length < 10_000)
    .sort((a, b) => b.length - a.length)
  const pattern = new RegExp([mask, ...longestFirst].map(asPattern).join('|'), 'g')
  return (text) => text.replace(pattern, mask)
}
