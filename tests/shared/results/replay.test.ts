import { describe, expect, it } from 'vitest'
import { judgeReplay, judgeReplays } from '../../../src-shared/results/replay.ts'
import { attemptLine } from '../../support/attempts.ts'

const failingAt = (id) => attemptLine('task', { verdict: 'checkpoint_missed', first_failed_checkpoint: id })

describe('judging a replay', () => {
  it.each([
    ['the same checkpoint', failingAt('paid'), {}, true, 'met'],
    ['the same checkpoint, despite a guess', failingAt('paid'), { guessed: 'Masked.' }, true, 'met'],
    ['the same checkpoint, after stopping early', failingAt('paid'), { stopped: 'Stuck.' }, null, 'inconclusive'],
    ['another checkpoint', failingAt('named'), {}, false, 'missed'],
    ['another checkpoint, after a guess', failingAt('named'), { guessed: 'Masked.' }, null, 'inconclusive'],
    ['nothing done again', null, { stopped: 'No page.' }, null, 'inconclusive'],
  ])('%s', (_, again, shortfall, reproduced, result) => {
    const replayed = judgeReplay(failingAt('paid'), again, shortfall)
    expect([replayed.reproduced, judgeReplays([replayed]).result]).toEqual([reproduced, result])
  })
})
