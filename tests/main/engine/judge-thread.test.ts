import { expect, onTestFinished, test, vi } from 'vitest'
import { CORPUS, readCorpus } from '../../../scripts/verdicts/corpus.ts'
import { Judge } from '../../../src-main/engine/attempt/judge-thread.ts'
import { LENT } from '../../../src-main/system/lent.ts'
import { judge } from '../../../src-shared/checks/grade.ts'

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 2 }))
vi.mock('../../../src-shared/checks/grade.ts', { spy: true })

const CASES = readCorpus(CORPUS)
const HERE = CASES.map(({ task, evidence }) => judge(task, evidence, LENT))

async function ofLargeRun() {
  const large = new Judge(100_000)
  onTestFinished(() => large.close())
  await large.started
  judge.mockClear()
  return large
}

const judgeAll = (large, cases = CASES) => Promise.all(cases.map(({ task, evidence }) => large.judge(task, evidence)))

test('the other thread judges every case of the corpus as this one does', async () => {
  expect(await judgeAll(await ofLargeRun())).toEqual(HERE)
  expect(judge).not.toHaveBeenCalled()
})

test('cases that are under way when the thread ends are judged here', async () => {
  const large = await ofLargeRun()
  const [judged] = await Promise.all([judgeAll(large, CASES.slice(0, 100)), large.close()])
  expect(judged).toEqual(HERE.slice(0, 100))
  expect(judge).toHaveBeenCalled()
})

test('a case on which grading throws fails alone', async () => {
  const large = await ofLargeRun()
  const [{ task, evidence }] = CASES
  const ends = await Promise.allSettled([large.judge(task, { ...evidence, turns: null }), large.judge(task, evidence)])
  expect(ends).toMatchObject([{ reason: expect.any(TypeError) }, { value: HERE[0] }])
})
