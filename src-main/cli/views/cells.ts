// Table cells that several commands show alike.
import type { Interval, Tally } from '../../../src-shared/results/statistics.ts'
import { percent } from '../../../src-shared/text/units.ts'
import { paint } from '../terminal.ts'

const BAR_WIDTH = 10

/** Swedish happens to write local time the ISO way. */
export function localTime(iso: string): string {
  return new Date(iso).toLocaleString('sv').slice(0, 16)
}

export function passedCell({ passed, graded }: Tally): string {
  return graded === 0 ? '-' : `${passed}/${graded} ${percent(passed / graded)}`
}

export function intervalCell(interval: Interval | null): string {
  return interval ? interval.map(percent).join(' to ') : '-'
}

export function rateBar(rate: number | null): string {
  const filled = Math.floor((rate ?? 0) * BAR_WIDTH)
  return rate === null ? '' : '█'.repeat(filled) + paint.dim('░'.repeat(BAR_WIDTH - filled))
}
