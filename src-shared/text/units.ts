/** Never rounds to 0% or 100% what is not exactly that: one failure in 10,000 must stay visible. */
export function percent(rate: number): string {
  if (rate > 0 && rate < 0.001) return '<0.1%'
  if (rate < 1 && rate > 0.999) return '>99.9%'
  return `${Number((rate * 100).toFixed(1))}%`
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`
  const seconds = Math.round(ms / 1000)
  const minutes = Math.floor(seconds / 60)
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

export function dollars(usd: number): string {
  return `$${usd > 0 && usd < 0.1 ? Number(usd.toPrecision(2)).toFixed(usd < 0.001 ? 6 : 4) : usd.toFixed(2)}`
}

export function tokenCounts(used: { input_tokens: number | null; output_tokens: number | null }): string | null {
  const count = (tokens: number | null): string => tokens?.toLocaleString('en') ?? 'unknown'
  if (used.input_tokens === null && used.output_tokens === null) return null
  return `${count(used.input_tokens)} in, ${count(used.output_tokens)} out`
}

export function fileSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`
}
