import { crc32 } from 'node:zlib'
import type { Forest, Tree } from '../../src-shared/checks/answer/claim/belief.ts'
import type { Measures } from '../../src-shared/checks/answer/claim/measures.ts'

const [TREES, DEPTH, STEP, SCALE] = [500, 6, 0.1, 100]
/** Each tree sees one measure in this many, cut into at most this many ranges. */
const [ONE_IN, RANGES] = [5, 48]
/** How hard a leaf is pulled to zero, and the least that a split must gain. */
const [SHRINKAGE, LEAST_GAIN] = [5, 0.3]
/** A measure is kept if this many replies have it. */
const FEWEST_REPLIES = 30
/** Bounds count only in the later trees, so that they bend the fit no more than they must. */
const [FIRST_BOUNDED, PUSH] = [300, 15]

export interface Sample {
  measures: Measures
  /** How it pulls a belief: to its label, with the weight of so many replies, or only back within bounds. */
  aim: { isRight: boolean; count: number } | { least: number; most: number }
}

/** One measure of all samples. Most values are zero, so `rows` lists the others, and `ranges` where each falls. */
function columnOf(values: Int32Array, place: number) {
  const rows = Int32Array.from(values.keys()).filter((row) => values[row] !== 0)
  const sorted = rows.map((row) => values[row] as number).sort()
  const cuts = Array.from({ length: RANGES - 2 }, (_, at) =>
    sorted.at(-1 - Math.floor((at * rows.length) / (RANGES - 2))),
  )
  const tops = [...new Set([-1, 0, ...(cuts as number[])])].sort((a, b) => a - b)
  const ranges = rows.map((row) => tops.findIndex((top) => (values[row] as number) <= top))
  return { place, values, rows, ranges, tops }
}
type Column = ReturnType<typeof columnOf>

/** The first and second derivatives of the loss, with the first turned to point downhill. */
type Pull = [slope: number, curve: number]

function pullOf({ aim }: Sample, belief: number, isBounded: boolean): Pull {
  if ('least' in aim) return [isBounded ? PUSH * (Number(belief < aim.least) - Number(belief > aim.most)) : 0, 0]
  const chance = 1 / (1 + Math.exp(-belief / SCALE))
  return [aim.count * (Number(aim.isRight) - chance), aim.count * chance * (1 - chance)]
}

const worthOf = (slope: number, curve: number): number => slope ** 2 / (curve + SHRINKAGE)

/** Adds a row's pull, kept as two numbers in a row, to one of many sums. */
function addPull(sums: Float64Array, to: number, pulls: Float64Array, row: number): void {
  sums[2 * to] = (sums[2 * to] as number) + (pulls[2 * row] as number)
  sums[2 * to + 1] = (sums[2 * to + 1] as number) + (pulls[2 * row + 1] as number)
}
const pullAt = (sums: Float64Array, at: number): Pull => [sums[2 * at] as number, sums[2 * at + 1] as number]

/** The best split of a node by one measure, given the sums of its ranges. Zero's range has what the others leave. */
function splitOf(column: Column, sums: Float64Array, [slope, curve]: Pull) {
  const rest = (total: number, side: number): number =>
    sums.reduce((left, one, at) => left - (at % 2 === side ? one : 0), total)
  let [low, lowCurve, best] = [0, 0, { gain: 0, most: 0, column }]
  for (const [range, most] of column.tops.entries()) {
    const [moreSlope, moreCurve] = most === 0 ? [rest(slope, 0), rest(curve, 1)] : pullAt(sums, range)
    low += moreSlope
    lowCurve += moreCurve
    const gain = worthOf(low, lowCurve) + worthOf(slope - low, curve - lowCurve) - worthOf(slope, curve)
    if (gain > best.gain) best = { gain, most, column }
  }
  return best
}

/** Grows a tree a level at a time, and adds its leaves to the beliefs. Node n has the children 2n and 2n + 1. */
function grow(columns: Column[], pulls: Float64Array, beliefs: Float64Array): Tree {
  const nodes = new Int32Array(beliefs.length).fill(1)
  const totals = new Float64Array(4 << DEPTH)
  const splits = new Map<number, ReturnType<typeof splitOf>>()
  for (const row of nodes.keys()) addPull(totals, 1, pulls, row)
  for (let first = 1; first < 1 << DEPTH; first *= 2) {
    for (const column of columns) {
      const [{ rows, ranges }, sums] = [column, new Float64Array(4 * first * RANGES)]
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at] as number
        addPull(sums, (nodes[row] as number) * RANGES + (ranges[at] as number), pulls, row)
      }
      for (let node = first; node < 2 * first; node++) {
        const split = splitOf(column, sums.subarray(2 * node * RANGES, 2 * (node + 1) * RANGES), pullAt(totals, node))
        if (split.gain > (splits.get(node)?.gain ?? LEAST_GAIN)) splits.set(node, split)
      }
    }
    nodes.forEach((node, row) => {
      const split = splits.get(node)
      if (!split) return
      nodes[row] = 2 * node + Number((split.column.values[row] as number) > split.most)
      addPull(totals, nodes[row], pulls, row)
    })
  }
  const leafAt = (node: number): number => {
    const [slope, curve] = pullAt(totals, node)
    return Math.round((SCALE * STEP * slope) / (curve + SHRINKAGE))
  }
  const treeAt = (node: number): Tree => {
    const split = splits.get(node)
    if (!split) return leafAt(node)
    const [low, high] = [treeAt(2 * node), treeAt(2 * node + 1)]
    return low === high ? low : [split.column.place, split.most, low, high]
  }
  beliefs.set(beliefs.map((belief, row) => belief + leafAt(nodes[row] as number)))
  return treeAt(1)
}

/** Gradient boosting of the log loss. The same samples give the same trees. */
export function fitTrees(samples: Sample[]): Forest {
  const table = new Map<string, Int32Array>()
  for (const [row, { measures }] of samples.entries()) {
    for (const [name, value] of measures) {
      const values = table.get(name) ?? new Int32Array(samples.length)
      table.set(name, values.fill(value, row, row + 1))
    }
  }
  const common = [...table].filter(([, values]) => values.filter(Boolean).length >= FEWEST_REPLIES)
  const columns = common.map(([, values], place) => columnOf(values, place))
  const [beliefs, pulls] = [new Float64Array(samples.length), new Float64Array(2 * samples.length)]
  const trees = Array.from({ length: TREES }, (_, round) => {
    for (const [row, one] of samples.entries())
      pulls.set(pullOf(one, beliefs[row] ?? 0, round >= FIRST_BOUNDED), 2 * row)
    return grow(
      columns.filter(({ place }) => crc32(`${round} ${place}`) % ONE_IN === 0),
      pulls,
      beliefs,
    )
  })
  return { measures: common.map(([name]) => name), trees }
}
