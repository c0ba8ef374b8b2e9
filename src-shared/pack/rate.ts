const UNITS: [RegExp, number][] = [
  [/^(?:s|secs?|seconds?)$/, 1],
  [/^(?:m|mins?|minutes?)$/, 60],
  [/^(?:h|hrs?|hours?)$/, 3600],
  [/^(?:d|days?)$/, 86_400],
]

/** Requests a second, from `5`, `5/s`, `30/min` or `100 per hour`. Null when the text is no rate above zero. */
export function parseRate(text: string): number | null {
  const [, count, unit = 's'] =
    /^(\d+(?:\.\d+)?|\.\d+)(?:\s*(?:\/|per\s)\s*([a-z]+))?$/.exec(text.trim().toLowerCase()) ?? []
  const seconds = UNITS.find(([names]) => names.test(unit))?.[1]
  const rate = seconds ? Number(count) / seconds : 0
  return rate > 0 && Number.isFinite(rate) ? rate : null
}
