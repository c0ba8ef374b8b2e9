// Fits the weights that say which of a reply's values, if any, it gives as its answer.
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { read } from '../src-shared/checks/answer/claim/find-claim.ts'
import { searchFor } from '../src-shared/checks/answer/search.ts'
import { pinnedCases, writtenCases } from './grader/cases.ts'
import { type Example, fit } from './grader/regression.ts'
import { type Case, isHeldOut, readCases, taskOf } from './grader-accuracy.ts'

const USAGE = 'Usage: node scripts/fit-grader.ts FILE.jsonl…'
const MISLEADING = fileURLToPath(new URL('../tests/fixtures/answers.jsonl', import.meta.url))
const OUTPUT = new URL('../src-shared/checks/answer/claim/weights.json', import.meta.url)
const CREDIT = `Written by scripts/fit-grader.ts. Fitted to this project's model-labelled replies, to people's labels of \
EVOUNA's Natural Questions (Wang et al., 2023; Apache-2.0) and NQ301 (Kamalloo et al., 2023; MIT), and to replies from \
Agent Royale (MIT). Each weight is a twentieth of a log odds.`

/** How many freely worded replies one counts as, if it is plain, if it is real, and if the tests require its verdict. */
const [PLAIN, REAL, PINNED] = [3, 12, 48]

/** A false pass is the worse mistake, and a short reply has the least to tell it by. */
const costOf = ({ label, answer }: Case): number => (label === 'match' ? 1 : answer.length < 60 ? 4 : 1.5)

/** A reply that lacks the truth, or claims it outright, is not decided by weights, and so teaches nothing. */
function examplesOf(one: Case, count: number): Example[] {
  const { candidates } = read(one.answer, searchFor(taskOf(one), one.expected, one.accept))
  const mentions = candidates.map(({ isTrue, signs }) => ({ isTrue, signs: [...signs.keys()] }))
  const isRight = one.label === 'match'
  return mentions.some(({ isTrue, signs }) => isTrue && signs.length > 0)
    ? [{ question: one.question, mentions, isRight, count }]
    : []
}

/** What a test requires of a near miss is the readers' doing, and no fault of the words around it. */
const isExact = ({ mentions }: Example): boolean =>
  mentions.some(({ isTrue, signs }) => isTrue && !signs.some((sign) => sign.startsWith('caveat')))

function write(files: string[]): void {
  if (files.length === 0) throw new Error(USAGE)
  const real = files.flatMap(readCases).filter((one) => !isHeldOut(one))
  const { plain, others } = writtenCases()
  const examples = [
    ...others.flatMap((one) => examplesOf(one, costOf(one))),
    ...plain.flatMap((one) => examplesOf(one, PLAIN)),
    ...real.flatMap((one) => examplesOf(one, REAL)),
    ...pinnedCases()
      .flatMap((one) => examplesOf(one, PINNED))
      .filter(isExact),
    ...readCases(MISLEADING).flatMap((one) => examplesOf(one, 6 * costOf(one))),
  ]
  const weights = [...fit(examples)].filter(([, weight]) => weight !== 0).sort((a, b) => a[1] - b[1])
  const lines = [...Map.groupBy(weights, ([, weight]) => weight)].map(
    ([weight, signs]) => `"${weight}": ${JSON.stringify(signs.map(([sign]) => sign))}`,
  )
  writeFileSync(OUTPUT, `{"credit": ${JSON.stringify(CREDIT)}, "signs": {\n${lines.join(',\n')}\n}}\n`)
  console.log(`Fitted ${weights.length} weights to ${examples.length} replies.`)
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    write(process.argv.slice(2))
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    process.exitCode = 2
  }
}
