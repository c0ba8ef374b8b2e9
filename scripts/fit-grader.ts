// Fits the weights and the trees that say which of a reply's values, if any, it gives as its answer.
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { crc32 } from 'node:zlib'
import { standingOf } from '../src-shared/checks/answer/claim/belief.ts'
import { TO_FAIL, TO_PASS, truthsOf } from '../src-shared/checks/answer/claim/decide.ts'
import { read } from '../src-shared/checks/answer/claim/find-claim.ts'
import type { Candidate, WeightOf } from '../src-shared/checks/answer/claim/weigh.ts'
import { searchFor } from '../src-shared/checks/answer/search.ts'
import { proseOf } from '../src-shared/checks/answer/text/prose.ts'
import { fitTrees, type Sample } from './grader/boosting.ts'
import { type Tested, testedCases, writtenCases } from './grader/cases.ts'
import { type Example, weightsFitter } from './grader/regression.ts'
import { type Case, isHeldOut, readCases, taskOf } from './grader-accuracy.ts'

const USAGE = 'Usage: node scripts/fit-grader.ts FILE.jsonl…'
const FOLDER = new URL('../src-shared/checks/answer/claim/', import.meta.url)
const CREDIT = `Written by scripts/fit-grader.ts. Fitted to this project's model-labelled replies, to people's labels of \
EVOUNA's Natural Questions (Wang et al., 2023; Apache-2.0) and NQ301 (Kamalloo et al., 2023; MIT), and to replies from \
Agent Royale (MIT).`

/** How many written replies one counts as, for the weights and for the trees. Real ones are few, and seldom mislead. */
const COUNTS = { written: [1, 1], tested: [2, 2], real: [3, 10] } as const
const FOLDS = 5
/** How far inside its verdict's bounds a tested reply is kept. */
const MARGIN = 20

type Sourced = Case & { source: keyof typeof COUNTS }

const from = (source: Sourced['source'], cases: Case[]): Sourced[] => cases.map((one) => ({ ...one, source }))
const foldOf = ({ question }: { question: string }): number => crc32(question) % FOLDS

function candidatesOf(one: Case, weightOf: WeightOf): Candidate[] {
  const search = searchFor(taskOf(one), one.expected, one.accept)
  return read(proseOf(one.answer, search.spellings, search.question), search, weightOf).candidates
}

/** A reply that lacks the truth, or claims it outright, is not decided by weights, and so teaches nothing. */
function examplesOf(one: Sourced): Example[] {
  const mentions = candidatesOf(one, () => 0).map(({ isTrue, signs }) => ({ isTrue, signs: [...signs.keys()] }))
  const [{ question, label }, [count]] = [one, COUNTS[one.source]]
  const teaches = mentions.some(({ isTrue, signs }) => isTrue && signs.length > 0)
  return teaches ? [{ question, mentions, isRight: label === 'match', count }] : []
}

function samplesOf(one: Case, weights: Map<string, number>, aimOf: (truth: Candidate) => Sample['aim']): Sample[] {
  const weightOf: WeightOf = (sign) => weights.get(sign) ?? 0
  const all = candidatesOf(one, weightOf)
  const truth = truthsOf(all).find(Boolean)
  return truth && truth.signs.size > 0 ? [{ measures: standingOf(truth, all, weightOf), aim: aimOf(truth) }] : []
}

/** A doubted value cannot pass, however high the belief in it. */
function boundsOf({ allowed }: Tested, { doubt, caveat }: Candidate): Sample['aim'] {
  const mayBeUnsure = allowed.includes(null)
  const least = allowed.includes(false) ? -Infinity : mayBeUnsure ? TO_FAIL : TO_PASS
  const most = allowed.includes(true) || (mayBeUnsure && (doubt || caveat)) ? Infinity : mayBeUnsure ? TO_PASS : TO_FAIL
  return { least: least + MARGIN, most: most - MARGIN }
}

function save(name: string, fields: string): void {
  writeFileSync(new URL(name, FOLDER), `{"credit": ${JSON.stringify(CREDIT)}, ${fields}}\n`)
}

function write(files: string[]): void {
  if (files.length === 0) throw new Error(USAGE)
  const real = files.flatMap(readCases).filter((one) => !isHeldOut(one))
  const tested = testedCases()
  const labelled = tested.filter(({ allowed }) => allowed[0] !== null)
  const cases = [...from('written', writtenCases()), ...from('real', real), ...from('tested', labelled)]
  const examples = cases.flatMap(examplesOf)
  const fit = weightsFitter(examples)
  const weights = fit(() => true)
  // The trees must learn how far to trust the weights on a question that those have not seen.
  const unseen = [...Map.groupBy(cases, foldOf)].flatMap(([fold, own]) => {
    const others = fit((one) => foldOf(one) !== fold)
    return own.flatMap((one) =>
      samplesOf(one, others, () => ({ isRight: one.label === 'match', count: COUNTS[one.source][1] })),
    )
  })
  const samples = [...unseen, ...tested.flatMap((one) => samplesOf(one, weights, (truth) => boundsOf(one, truth)))]
  const { measures, trees } = fitTrees(samples)

  const byWeight = [...Map.groupBy(weights.keys(), (sign) => weights.get(sign) ?? 0)].sort((a, b) => a[0] - b[0])
  const lines = byWeight.map(([weight, signs]) => `"${weight}": ${JSON.stringify(signs)}`)
  save('weights.json', `"signs": {\n${lines.join(',\n')}\n}`)
  const rows = trees.map((tree) => JSON.stringify(tree))
  save('trees.json', `"measures": ${JSON.stringify(measures)}, "trees": [\n${rows.join(',\n')}\n]`)
  console.log(`Fitted ${weights.size} weights and ${trees.length} trees to ${examples.length} replies.`)
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    write(process.argv.slice(2))
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    process.exitCode = 2
  }
}
