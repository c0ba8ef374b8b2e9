import { counted, excerpt } from '../../text/excerpt.ts'
import { percent } from '../../text/units.ts'
import { type Cell, cellNames, cellsOf } from '../cells.ts'
import type { Comparison, SideFacts } from '../compare.ts'
import { ifUnsurePassed } from '../finding.ts'
import { isFinished, type Side } from '../side.ts'
import { ratedRows, supportedRate } from '../summary.ts'
import { withUnsureAs } from '../unsure.ts'
import { regressionRemarks } from './regression.ts'
import type { Gate, GateOutcome, GateRules, Remark } from './rules.ts'
import { OUTAGE_ALLOWANCE, skipRemarks } from './skips.ts'
import { resultOf, sortRemarks, workedOutTwice } from './twice.ts'

const HOW_TO_ACCEPT =
  "To accept this, run once without --baseline, and let that run take the baseline's name or file (in the Action, accept: true)."

const sum = (cells: readonly Cell[], count: (cell: Cell) => number): number =>
  cells.reduce((total, cell) => total + count(cell), 0)

const attemptsIn = ({ rows, skips }: Cell): Cell['rows'] => [...rows, ...skips]

type Standing = Pick<SideFacts, 'run_id' | 'attempts' | 'planned' | 'untrusted_signer'>

/** Why a run cannot be gated, whatever its attempts say. */
function sideRemarks({ run_id, attempts, planned, untrusted_signer }: Standing): Remark[] {
  const texts = [
    untrusted_signer !== undefined &&
      `Run ${run_id} came in a bundle whose signer is not trusted. If its maker's key is ${untrusted_signer}, give that with --key, or use "checkride keys trust".`,
    attempts < planned &&
      `Only ${attempts} of the ${counted(planned, 'attempt')} of run ${run_id} are here: it has not finished, or its file is cut short.`,
  ]
  return texts.flatMap((text) => (text ? { kind: 'obstacle', text } : []))
}

function criticalRemarks(cells: readonly Cell[]): Remark[] {
  const failed = cells.filter(({ critical, passed, graded }) => critical && passed < graded)
  if (failed.length === 0) return []
  const names = cellNames(failed, ({ passed, graded }) => `${passed}/${graded} passed`)
  return [{ kind: 'miss', text: `${counted(failed.length, 'critical cell')} failed: ${names}.` }]
}

function passRateRemarks(cells: readonly Cell[], rules: GateRules, scope: string): Remark[] {
  const [passed, graded] = [sum(cells, (cell) => cell.passed), sum(cells, (cell) => cell.graded)]
  const skipped = sum(cells, (cell) => cell.skips.length)
  const text = `${percent(passed / graded)} ${scope}passed, and ${percent(rules.fail_under)} must.`
  if (passed / graded >= rules.fail_under)
    return rules.baseline && rules.fail_under === 0 ? [] : [{ kind: 'met', text }]
  // A rate of too few attempts says nothing of the agent, unless no outcome of the others could have lifted it.
  const isThin = skipped / (graded + skipped) > (rules.max_skipped ?? OUTAGE_ALLOWANCE)
  const couldBeMet = (passed + skipped) / (graded + skipped) >= rules.fail_under
  return [{ kind: isThin && couldBeMet ? 'note' : 'miss', text }]
}

function supportRemarks(cells: readonly Cell[], least: number | null): Remark[] {
  if (!least) return []
  const rate = supportedRate(cells.flatMap(({ rows }) => rows))
  if (rate === null) return [{ kind: 'doubt', text: 'No citation could be judged, so the supported rate is unknown.' }]
  const text = `${percent(rate)} were right and supported by a citation, and ${percent(least)} must be.`
  return [{ kind: rate < least ? 'miss' : 'met', text }]
}

function quarantineRemarks(cells: readonly Cell[]): Remark[] {
  const passes = ({ passed, graded, skips }: Cell): boolean => passed === graded && skips.length === 0
  const [mended, others] = [cells.filter(passes), cells.filter((cell) => !passes(cell))]
  const texts = [
    others.length > 0 &&
      `Quarantined, and not counted: ${cellNames(others, ({ quarantine }) => excerpt(quarantine ?? '', 80))}.`,
    mended.length > 0 && `Quarantined, and passes again: ${cellNames(mended)}.`,
  ]
  return texts.flatMap((text) => (text ? { kind: 'note', text } : []))
}

/** An agent that fails everything is no worse than one that did the same, which shows nothing. */
function noPassRemarks(cells: readonly Cell[], isWhole: boolean, comparison: Comparison | undefined): Remark[] {
  if (cells.some(({ passed }) => passed > 0)) return []
  if (comparison?.baseline_passes === 0)
    return [{ kind: 'obstacle', text: 'Neither run has a single pass, so no drop could show.' }]
  // With --fail-under 0, one more broken task must not be what makes a run of unjudged ones green.
  return comparison || !isWhole ? [{ kind: 'doubt', text: 'There is no pass among the attempts that count.' }] : []
}

function remarksOn(rules: GateRules, candidate: Side, comparison: Comparison | undefined): Remark[] {
  const { run_id, attempts } = candidate.summary
  const unfit = [{ ...candidate, run_id, attempts }, ...(comparison ? [comparison.baseline] : [])].flatMap(sideRemarks)
  if (unfit.length > 0) return unfit

  const all = [...cellsOf(candidate.rows).values()]
  const cells = all.filter(({ quarantine }) => quarantine === null)
  const quarantined = quarantineRemarks(all.filter(({ quarantine }) => quarantine !== null))
  const skips = skipRemarks(cells, rules.max_skipped)
  if (!cells.some(({ graded }) => graded > 0)) {
    const text =
      cells.length === 0 && all.length > 0 ? 'Every task is quarantined, so nothing was gated.' : 'Nothing was graded.'
    return [{ kind: 'obstacle', text }, ...skips, ...quarantined]
  }
  const firsts = candidate.auto && [...cellsOf(ratedRows(cells.flatMap(attemptsIn), candidate.auto)).values()]
  // However an attempt was chosen, its failure shows that not all of them pass.
  const rated = (rules.fail_under < 1 && firsts) || cells
  const scope = `${rated === firsts ? 'first tries' : 'attempts'}${cells.length < all.length ? ' outside quarantine' : ''}`
  return [
    ...criticalRemarks(cells),
    ...(comparison && rules.baseline ? regressionRemarks(comparison, rules.baseline) : []),
    ...noPassRemarks(cells, skips.length + quarantined.length === 0, comparison),
    ...passRateRemarks(rated, rules, scope === 'attempts' ? '' : `of the ${scope} `),
    ...supportRemarks(firsts ?? cells, rules.fail_under_supported),
    ...skips,
    ...quarantined,
  ]
}

/** Unsure attempts decide nothing by themselves: the gate must come out the same whether they all fail or all pass. */
function remarksEitherWay(rules: GateRules, candidate: Side, comparison: Comparison | undefined): Remark[] {
  const { rows } = candidate
  if (!rows.some(({ status }) => status === 'unsure')) return remarksOn(rules, candidate, comparison)
  const failing = remarksOn(rules, { ...candidate, rows: withUnsureAs('failed', rows) }, comparison)
  const hoped = comparison && ifUnsurePassed(comparison)
  const passing = remarksOn(rules, { ...candidate, rows: withUnsureAs('passed', rows) }, hoped)
  return workedOutTwice(failing, passing, candidate)
}

/**
 * The one place where a gate is decided. `met` means that every selected task was judged, and the reason leaves out
 * nothing that was not counted. Rules that have a baseline need the `comparison` with it.
 */
export function decideGate(rules: GateRules, candidate: Side, comparison?: Comparison): GateOutcome {
  const remarks = remarksEitherWay(rules, candidate, comparison)
  if (rules.baseline && !comparison) {
    remarks.push({
      kind: 'doubt',
      text: 'The run has not been compared with its baseline; "checkride resume" does that.',
    })
  }
  if (rules.baseline?.passed_over) remarks.push({ kind: 'note', text: rules.baseline.passed_over })
  const result = resultOf(remarks)
  const lines = sortRemarks(remarks)
    .filter(({ kind }) => kind !== 'met' || result === 'met')
    .map(({ text }) => text)
  const isAcceptable =
    comparison && (result === 'missed' || comparison.unpaired_rate > (rules.baseline?.max_unpaired ?? 1))
  const hasCritical = candidate.rows.some(({ critical, status }) => critical && status === 'failed')
  if (isAcceptable) lines.push(HOW_TO_ACCEPT + (hasCritical ? ' A critical task must pass even then.' : ''))
  return { result, reason: lines.join('\n') }
}

/** A run's own gate. One with a baseline was decided when it finished, since the baseline may be gone by now. */
export function ownGate(side: Side & { run: { settings: { gate: Gate | null } } }): GateOutcome {
  const { gate } = side.run.settings
  if (gate === null) return { result: 'none', reason: 'None was asked for.' }
  const { baseline, ...alone } = gate
  const kept = baseline?.outcome
  if (!kept || !isFinished(side) || side.untrusted_signer !== undefined) return decideGate(gate, side)
  // What was kept is its signer's word, so it cannot be better than the attempts that are here allow.
  const own = kept.result === 'met' ? decideGate(alone, side) : kept
  return own.result === 'met' ? kept : own
}

const BEST_FIRST: GateOutcome['result'][] = ['none', 'met', 'missed', 'inconclusive']

export function worstOf(outcomes: readonly GateOutcome[]): GateOutcome | undefined {
  return outcomes.toSorted((a, b) => BEST_FIRST.indexOf(b.result) - BEST_FIRST.indexOf(a.result))[0]
}
