/** A part of a file that is YAML on its own. An offset in `text`, plus `shift`, is an offset in the file. */
export interface Piece {
  text: string
  shift: number
}

/** Small enough that a parser's working memory for one piece is soon collected. */
export const PIECE_LENGTH = 32_768

const TASKS_LINE = /(?<![^\n])tasks:[ \t]*(?:[ \t]#[^\n]*|\r)?\n/
const CONTENT_LINE = /(?<![^\n])(?!---[ \t]*\r?\n)( *)([^\s#])(\s?)/g

/**
 * Cuts a long list of tasks between its items, so that memory does not grow with the parser's view of the
 * whole file. Whatever belongs to an item is indented more than its dash, so a cut never falls inside one.
 */
export function cutIntoPieces(text: string, pieceLength: number): Piece[] {
  const whole = [{ text, shift: 0 }]
  if (text.length <= pieceLength) return whole
  const tasks = TASKS_LINE.exec(text)
  // A repeated key must be reported against the real first one, not a piece's heading.
  if (tasks && text.includes('\ntasks:', tasks.index)) return whole
  CONTENT_LINE.lastIndex = tasks ? tasks.index + tasks[0].length : 0
  const first = CONTENT_LINE.exec(text)
  if (first?.[2] !== '-' || !first[3]) return whole

  const indent = first[1] ?? ''
  const heading = tasks ? 'tasks:\n' : ''
  const outermostLine = new RegExp(`\\n( {0,${indent.length}})([^\\s#])(\\s?)`, 'g')
  const starts = [0]
  let last = first.index
  for (let from = first.index; ; ) {
    outermostLine.lastIndex = from
    const line = outermostLine.exec(text)
    if (line?.[1] !== indent || line[2] !== '-' || !line[3]) break
    from = line.index + 1
    if (from - last < pieceLength) continue
    starts.push(from)
    last = from
  }
  return starts.map((start, index) => {
    const prefix = index === 0 ? '' : heading
    return { text: prefix + text.slice(start, starts[index + 1]), shift: start - prefix.length }
  })
}
