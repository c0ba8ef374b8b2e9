/** Remembers the last few results, since thousands of attempts share one question or one source body. */
export function remembering<T>(size: number, derive: (text: string) => T): (text: string) => T {
  const recent: { text: string; result: T }[] = []
  return (text) => {
    const index = recent.findIndex((entry) => entry.text === text)
    const entry = (index < 0 ? undefined : recent.splice(index, 1)[0]) ?? { text, result: derive(text) }
    if (recent.unshift(entry) > size) recent.pop()
    return entry.result
  }
}
