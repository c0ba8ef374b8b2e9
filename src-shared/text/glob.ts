/** Whether all of `path` matches. `*` stands for anything within one segment, and `**` for anything at all. */
export function matchesGlob(glob: string, path: string): boolean {
  // The positions in `path` that the glob so far can end at. Unlike a regular expression, this never backtracks.
  let ends = [0]
  for (const piece of glob.match(/\*+|[^*]+/g) ?? []) {
    if (!piece.startsWith('*')) {
      ends = ends.filter((at) => path.startsWith(piece, at)).map((at) => at + piece.length)
      continue
    }
    const starts = new Set(ends)
    ends = []
    for (let at = 0, open = false; at <= path.length; at++) {
      open ||= starts.has(at)
      if (open) ends.push(at)
      if (piece === '*' && path[at] === '/') open = false
    }
  }
  return ends.includes(path.length)
}
