/**
 * Raise it whenever the same attempts could give another gate, summary, comparison or verdict card. A bundle is held
 * to those only by the rules that it was written under.
 */
export const RULES_VERSION = 3

/** `inconclusive` keeps a broken harness apart from a worse agent. */
export interface GateOutcome {
  result: 'met' | 'missed' | 'inconclusive' | 'none'
  /** One finding on each line, the deciding one first. */
  reason: string
}

/** What a candidate must keep to, against its baseline. */
export interface RegressionRules {
  /** Null fails on any drop. With a number, the comparison must have been made at that alpha. */
  alpha: number | null
  /** The largest share of the baseline's cells that may be gone. */
  max_unpaired: number
  /** The largest rise in the mean cost of an attempt, as a share of the baseline's. */
  max_cost_increase?: number | undefined
  /** Why the baseline is not the newest run of its name. */
  passed_over?: string | undefined
}

export interface GateRules {
  /** The least pass rate, of the attempts that were graded. */
  fail_under: number
  fail_under_supported: number | null
  /** The share of attempts that the user allows to be skipped, for any cause. Null allows only a few outages. */
  max_skipped: number | null
  baseline?: RegressionRules
}

/** `run --baseline` */
export interface BaselineGate extends RegressionRules {
  run_id: string
  /** Null for a run in the same store. */
  file: string | null
  /** The fingerprints that `--key` gave. */
  keys?: string[]
  /** Kept once the run has been compared, since the baseline may not be at hand later. */
  outcome: GateOutcome | null
  /** The version of the rules that gave the outcome. The first release kept none. */
  rules?: number
}

/** A run's own gate. */
export interface Gate extends GateRules {
  baseline?: BaselineGate
}

export const DEFAULT_GATE: Gate = { fail_under: 1, fail_under_supported: null, max_skipped: null }

/** The limits as a user gives them, by their flags' names. */
export type Limits = Partial<
  Record<
    'fail_under' | 'fail_under_supported' | 'max_skipped' | 'alpha' | 'max_unpaired' | 'max_cost_increase',
    number | undefined
  >
>

const DEFAULT_MAX_UNPAIRED = 0.2

/** `failUnder` stands where no pass rate was given. */
export function gateOf(limits: Limits, failUnder: number): Gate {
  const { fail_under = failUnder, fail_under_supported = null, max_skipped = null } = limits
  return { fail_under, fail_under_supported, max_skipped }
}

export function regressionRulesOf({ alpha, max_unpaired, max_cost_increase }: Limits): RegressionRules {
  return { alpha: alpha ?? null, max_unpaired: max_unpaired ?? DEFAULT_MAX_UNPAIRED, max_cost_increase }
}

/** The gate of a comparison, in which the pass rate counts only if it was given. */
export function comparisonRulesOf(limits: Limits, passed_over?: string): GateRules {
  return { ...gateOf(limits, 0), baseline: { ...regressionRulesOf(limits), passed_over } }
}

/** What one rule makes of a run. An obstacle decides before a miss, and a miss before a doubt. */
export interface Remark {
  kind: 'obstacle' | 'miss' | 'doubt' | 'met' | 'note'
  text: string
}
