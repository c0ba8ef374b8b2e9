export const DAY_MS = 86_400_000
const CLOCK = String.raw`([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?`
const TIME = new RegExp(`^${CLOCK}$`)
const DATE = new RegExp(String.raw`^(\d{4}-\d\d-\d\d)(?:[T ]${CLOCK} ?(Z|[+-]\d\d(?::?\d\d)?)?)?$`, 'i')

/** An ISO date, time of day, or both. */
export interface Moment {
  kind: 'date' | 'time' | 'both'
  /** What the clock read, counted as if it hung in UTC. */
  wall: number
  /** Null where no offset was written. */
  instant: number | null
}

function clockMs([hours = '0', minutes = '0', seconds = '0', fraction = '0']: (string | undefined)[]): number {
  return ((Number(hours) * 60 + Number(minutes)) * 60 + Number(`${seconds}.${fraction}`)) * 1000
}

function offsetMs(offset: string): number {
  const [, sign = '+', hours = '0', minutes = '0'] = /^([+-])(\d\d):?(\d\d)?$/.exec(offset) ?? []
  return Number(`${sign}1`) * clockMs([hours, minutes])
}

export function momentOf(value: unknown): Moment | null {
  if (typeof value !== 'string') return null
  const time = TIME.exec(value)
  if (time) return { kind: 'time', wall: clockMs(time.slice(1)), instant: null }
  const [, day, ...rest] = DATE.exec(value) ?? []
  const midnight = Date.parse(`${day}T00:00Z`)
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(midnight) || dayText(midnight) !== day) return null
  const wall = midnight + clockMs(rest)
  return { kind: rest[0] ? 'both' : 'date', wall, instant: rest[4] ? wall - offsetMs(rest[4]) : null }
}

/** Seconds or milliseconds since 1970, from 2001 on. It is a moment only where one is expected. */
export function epochMomentOf(value: unknown): Moment | null {
  const [, digits] = (typeof value !== 'object' && /^([1-9]\d{9}(?:\d{3})?)(?:\.\d+)?$/.exec(String(value))) || []
  const instant = Math.round(Number(value) * (digits?.length === 10 ? 1000 : 1))
  return digits ? { kind: 'both', wall: instant, instant } : null
}

export const dayText = (wall: number): string => new Date(wall).toISOString().slice(0, 10)

const zones = new Map<string, Intl.DateTimeFormat>()

/** What clocks in that zone read at that instant. Throws for a zone that does not exist. */
export function wallIn(timezone: string | undefined, instant: number): number {
  if (timezone === undefined) return instant
  const zone = zones.get(timezone) ?? new Intl.DateTimeFormat('en', { timeZone: timezone, timeZoneName: 'longOffset' })
  zones.set(timezone, zone)
  return instant + offsetMs(/[+-]\d\d:\d\d/.exec(zone.format(instant))?.[0] ?? '')
}

export function dayAfter(start: string, days: number, timezone: string | undefined): string {
  return dayText(wallIn(timezone, Date.parse(start)) + days * DAY_MS)
}

/** Negative if `value` is before `bound`; null if they cannot be compared. A day as a bound covers all of that day. */
export function compareMoments(value: Moment, bound: Moment, timezone: string | undefined): number | null {
  if (value.instant !== null && bound.instant !== null) return value.instant - bound.instant
  const local = ({ wall, instant }: Moment): number => (instant === null ? wall : wallIn(timezone, instant))
  const midnight = Math.floor(local(value) / DAY_MS) * DAY_MS
  if (bound.kind === 'time') return value.kind === 'date' ? null : local(value) - midnight - bound.wall
  if (value.kind === 'time') return null
  return (bound.kind === 'date' ? midnight : local(value)) - local(bound)
}
