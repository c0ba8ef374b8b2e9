// Answers with the line of handbook.txt that shares most words with the question.
import { readFileSync } from 'node:fs'

type Reply = string | { answer: string; citations: { url: string; quote: string }[] }

const LINES = readFileSync(new URL('handbook.txt', import.meta.url), 'utf8').split(/\r?\n/)

function words(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[a-z]{4,}/g))
}

export function answer(question: string): Reply {
  const shared = (line: string): number => words(line).intersection(words(question)).size
  const line = LINES.reduce((best, next) => (shared(next) > shared(best) ? next : best))
  if (shared(line) === 0) return 'The handbook does not say.'
  return { answer: line, citations: [{ url: 'https://library.example.com/handbook', quote: line }] }
}
